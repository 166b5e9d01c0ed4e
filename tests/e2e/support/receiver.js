// An operator's webhook.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";

const KEY = Buffer.from("the webhook's key, thirty-two b.");

/** It answers with its `status` and `headers`; a status of null leaves requests hanging. `tls` is a key and a `cert`. */
export async function startReceiver(t, { key = KEY, tls } = {}) {
  const receiver = { status: 200, attempts: [], env: { COMBATD_WEBHOOK_SECRET: `whsec_${key.toString("base64")}` } };
  const server = (tls ? https : http).createServer({ ...tls }, async (request, response) => {
    let text = "";
    for await (const part of request) text += part;
    const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature } = request.headers;
    const signed =
      signature === `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${text}`).digest("base64")}`;
    receiver.attempts.push({
      id,
      timestamp,
      receivedMs: Date.now(),
      signed,
      headers: request.headers,
      body: JSON.parse(text),
      status: receiver.status,
    });
    if (receiver.status) response.writeHead(receiver.status, { location: "/elsewhere", ...receiver.headers }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.closeAllConnections(), server.close()));
  receiver.url = `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}/results`;
  receiver.args = ["--webhook", receiver.url];
  receiver.accepted = () => receiver.attempts.filter((attempt) => attempt.status === 200);
  return receiver;
}
