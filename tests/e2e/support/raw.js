// A connection that sends bytes exactly as given.
import { once } from "node:events";
import net from "node:net";
import { KEY, until } from "./server.js";

export async function connect(port, options) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true, ...options });
  const raw = {
    socket,
    received: Buffer.alloc(0),
    closed: new Promise((resolve) => socket.on("close", resolve)),
    write: (bytes) => socket.write(bytes),
    get text() {
      return this.received.toString("latin1");
    },
    waitFor: (pattern) => until(() => raw.text.match(pattern), `${pattern}`),
  };
  socket.on("data", (part) => (raw.received = Buffer.concat([raw.received, part])));
  socket.on("error", () => {});
  await once(socket, "connect");
  return raw;
}

export const requestHead = (line, headers = [], token = KEY) =>
  [`${line} HTTP/1.1`, "Host: 127.0.0.1", `Authorization: Bearer ${token}`, ...headers, "", ""].join("\r\n");

export function postRequest(target, command, token) {
  const body = JSON.stringify(command);
  const headers = ["Content-Type: application/json", `Content-Length: ${body.length}`];
  return requestHead(`POST ${target}`, headers, token) + body;
}

export const upgradeRequest = (target) =>
  `GET ${target} HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
  "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\nSec-WebSocket-Version: 13\r\n\r\n";

/** A frame of up to 65,535 bytes, masked with zeros. */
export function frame(payload, { opcode = 1, final = true, masked = true } = {}) {
  const bytes = Buffer.from(payload);
  const length = bytes.length < 126 ? [bytes.length] : [126, bytes.length >> 8, bytes.length & 255];
  if (masked) length[0] |= 128;
  return Buffer.concat([Buffer.from([(final ? 128 : 0) | opcode, ...length, ...(masked ? [0, 0, 0, 0] : [])]), bytes]);
}
