// Everything that follows from proto/definitions.
import { cFiles } from "./c.js";
import { readDefinitions, resolveDefinitions } from "./definitions.js";
import { referenceFiles } from "./reference.js";
import { schemaFiles } from "./schemas.js";
import { typescriptFiles } from "./typescript.js";

export function protocolFiles() {
  const protocol = resolveDefinitions(readDefinitions());
  return [cFiles, schemaFiles, typescriptFiles, referenceFiles].flatMap((generate) => generate(protocol));
}
