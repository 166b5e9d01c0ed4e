// bun bun.js PORT
/* global Bun */
import { eventsFor } from "./relay.js";

function relay(match, command) {
  const events = eventsFor(match, command);
  server.publish(match, events);
  return events;
}

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: process.argv[2],
  idleTimeout: 120,
  routes: {
    "/seat/:match": ({ params }) => new Response(`/stream/${params.match}`),
    "/stream/:match": (request) => void server.upgrade(request, { data: request.params.match }),
    "/commands/:match": async (request) =>
      new Response(relay(request.params.match, await request.json()), {
        headers: { "content-type": "application/json" },
      }),
  },
  websocket: {
    open: (socket) => socket.subscribe(socket.data),
    message: (socket, text) => relay(socket.data, JSON.parse(text)),
  },
});
