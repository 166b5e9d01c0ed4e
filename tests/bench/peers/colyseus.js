// node colyseus.js HTTP_PORT WEBSOCKET_PORT
import { createServer } from "node:http";
import { Room, Server, matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { eventsFor } from "./relay.js";

class Relay extends Room {
  seatReservationTimeout = 120;

  onCreate() {
    this.onMessage("c", (client, text) => this.relay(text));
  }

  relay(text) {
    const events = eventsFor(this.roomId, JSON.parse(text));
    this.broadcast("events", events);
    return events;
  }
}

const [httpPort, socketPort] = process.argv.slice(2).map(Number);
const game = new Server({ transport: new WebSocketTransport({ server: createServer() }), greet: false });
game.define("relay", Relay);
await game.listen(socketPort, "127.0.0.1");

const rooms = new Map();

async function reserveSeat(match) {
  if (!rooms.has(match))
    rooms.set(match, matchMaker.getLocalRoomById((await matchMaker.createRoom("relay", {})).roomId));
  const { processId, roomId, sessionId } = await matchMaker.joinById(rooms.get(match).roomId, {});
  return `/${processId}/${roomId}?sessionId=${sessionId}`;
}

createServer({ keepAliveTimeout: 60000 }, async (request, response) => {
  const [, route, match] = request.url.split("/");
  if (route === "seat") return response.end(await reserveSeat(match));
  let text = "";
  request.on("data", (part) => (text += part));
  request.on("end", () => {
    const events = rooms.get(match).relay(text);
    response.writeHead(200, { "content-type": "application/json", "content-length": events.length }).end(events);
  });
}).listen(httpPort, "127.0.0.1");
