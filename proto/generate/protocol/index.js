// Everything that follows from proto/definitions.
import { cFiles } from "./c.js";
import { readDefinitions, resolveDefinitions } from "./definitions.js";

export function protocolFiles() {
  const protocol = resolveDefinitions(readDefinitions());
  return [cFiles].flatMap((generate) => generate(protocol));
}
