// An operator's webhook.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import http from "node:http";

const KEY = Buffer.from("the webhook's key, thirty-two b.");

/** `status` is what it answers, or null to leave requests hanging. */
export async function startReceiver(t) {
  const receiver = { status: 200, attempts: [], env: { COMBATD_WEBHOOK_SECRET: `whsec_${KEY.toString("base64")}` } };
  const server = http.createServer(async (request, response) => {
    let text = "";
    for await (const part of request) text += part;
    const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature } = request.headers;
    const signed =
      signature === `v1,${createHmac("sha256", KEY).update(`${id}.${timestamp}.${text}`).digest("base64")}`;
    receiver.attempts.push({
      id,
      timestamp,
      signed,
      headers: request.headers,
      body: JSON.parse(text),
      status: receiver.status,
    });
    if (receiver.status) response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.closeAllConnections(), server.close()));
  receiver.args = ["--webhook", `http://127.0.0.1:${server.address().port}/results`];
  receiver.accepted = () => receiver.attempts.filter((attempt) => attempt.status === 200);
  return receiver;
}
