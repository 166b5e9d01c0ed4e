// A request's line and headers: their size, the query, and the WebSocket handshake.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { connect, requestHead, upgradeRequest } from "../support/raw.js";
import { KEY, Server, assertProblem } from "../support/server.js";

const HEAD_BYTES = 8192;
const HEAD_FIELDS = 200;

/** A head of exactly `bytes`, most of them in `cookies` cookies. */
function headWithCookies(line, bytes, cookies, headers = []) {
  const small = Array.from({ length: cookies - 1 }, (_, n) => `c${n}=1; `).join("");
  const head = (padding) => requestHead(line, [...headers, `Cookie: ${small}last=${padding}`]);
  return head("x".repeat(bytes - head("").length));
}

describe("a request's head", () => {
  const server = new Server();
  let match;
  before(async () => (match = await (await server.start()).createMatch()));
  after(() => server.stop());

  /** What has come once there is a whole answer, or a stream's first message, or the connection has closed. */
  async function answerTo(request) {
    const raw = await connect(server.port);
    raw.socket.on("data", () => /\}$|<\/html>|"snapshot"/.test(raw.text) && raw.socket.destroy());
    raw.write(request);
    await raw.closed;
    return raw.text;
  }

  test("8 KiB fits, whatever share of it is cookies", async () => {
    const upgrade = upgradeRequest("/").split("\r\n").slice(2, -2);
    for (const cookies of [1, 40, HEAD_FIELDS - 7])
      for (const bytes of [5000, HEAD_BYTES]) {
        assert.match(await answerTo(headWithCookies(`GET ${match.path}`, bytes, cookies)), /^HTTP\/1.1 200/);
        const handshake = headWithCookies(`GET ${match.path}/stream`, bytes, cookies, upgrade);
        assert.match(await answerTo(handshake), /^HTTP\/1.1 101/);
      }
  });

  test("8 KiB of cookies fits with a body close behind it", async () => {
    for (const cookies of [1, 116])
      for (const bodyBytes of [100, 8000, 16000]) {
        const head = headWithCookies(`POST ${match.path}/commands`, HEAD_BYTES, cookies, [
          `Content-Length: ${bodyBytes}`,
        ]);
        assert.match(
          await answerTo(head + '{"type":"ping"}'.padEnd(bodyBytes)),
          /^HTTP\/1.1 200/,
          `${cookies} ${bodyBytes}`,
        );
      }
  });

  test("past a limit, the answer is 431 and names it", async () => {
    const tooLong = /^HTTP\/1.1 431[^]*problem\+json[^]*head_too_large.*limit of 8192 bytes/;
    assert.match(await answerTo(headWithCookies("GET /healthz", HEAD_BYTES + 1, 1)), tooLong);
    assert.match(await answerTo(headWithCookies("GET /healthz", 15000, 1)), tooLong);
    assert.match(await answerTo(requestHead(`GET /healthz?${"x".repeat(20000)}`)), tooLong);
    assert.match(await answerTo(headWithCookies("GET /healthz", 4000, HEAD_FIELDS - 2)), /431[^]*limit of 200 fields/);
  });

  test("a head far past the limits is answered too", async () => {
    const sizes = Array.from({ length: 60 }, (_, n) => HEAD_BYTES + 1 + 400 * n);
    for (const bytes of [...sizes, 32600, 40000, 1 << 20]) {
      assert.match(await answerTo(headWithCookies("GET /healthz", bytes, 30)), /^HTTP\/1.1 431/, `${bytes} of cookies`);
      const padded = requestHead("GET /healthz", [`Padding: ${"x".repeat(bytes)}`]);
      assert.match(await answerTo(padded), /^HTTP\/1.1 431/, `${bytes} in a header`);
      const long = requestHead(`GET /healthz?${"x".repeat(bytes)}`);
      assert.match(await answerTo(long), /^HTTP\/1.1 (414|431)/, `${bytes} in the URL`);
    }
    for (let fields = HEAD_FIELDS + 1; fields < 900; fields += 23) {
      assert.match(
        await answerTo(headWithCookies("GET /healthz", HEAD_BYTES, fields)),
        /^HTTP\/1.1 431/,
        `${fields} cookies`,
      );
      assert.match(
        await answerTo(requestHead("GET /healthz", Array(fields).fill("a: b"))),
        /^HTTP\/1.1 431/,
        `${fields} headers`,
      );
      assert.match(
        await answerTo(requestHead(`GET /healthz?${"a=b&".repeat(fields)}`)),
        /^HTTP\/1.1 431/,
        `${fields} parameters`,
      );
    }
  });

  test("a repeated query parameter is refused by name", async () => {
    const repeats = [
      ["target", `GET ${match.path}/reaction?target=p2&element=Element.Fire&target=p1`],
      ["element", `GET ${match.path}/reaction?target=p2&element=Element.Fire&Element=Element.Fire`],
      ["after", `GET ${match.path}/events?after=1&%61fter=2`],
      ["after", `GET ${match.path}/stream?after=&after=2`],
      ["token", `GET ${match.path}/stream?token=${KEY}&token=${KEY}`],
      ["limit", "GET /v1/matches?limit=1&after=a&limit=2"],
      ["merged", "GET /v1/rules/arena?merged=true&merged=true"],
      ["purge", `DELETE ${match.path}?purge=false&purge=true`],
    ];
    for (const [name, line] of repeats)
      assertProblem(
        await server.request(...line.split(" ")),
        400,
        "invalid_field",
        RegExp(`^${name}: .*more than once`),
      );
    assert.equal((await match.snapshot()).phase, "running");
  });

  test("no query is blamed on a body", async () => {
    for (const value of ["%ff", "%22", "%5c", "%0a", "%00", "%ed%a0%80"]) {
      const answer = await server.request("GET", `${match.path}/reaction?element=Element.Fire&target=${value}`);
      assertProblem(answer, 400, "invalid_field", /^target: /);
    }
  });

  test("426 names the protocol to upgrade to", async () => {
    const answer = await server.request("GET", `${match.path}/stream`);
    assertProblem(answer, 426, "upgrade_required");
    assert.equal(answer.headers.upgrade, "websocket");
    assert.match(answer.headers.connection, /\bupgrade\b/i);
  });

  test("a token in a subprotocol opens a stream, and is neither echoed nor logged", async () => {
    const token = match.tokens.p1;
    const offer = (lists, target = `${match.path}/stream`) => {
      const headers = lists.map((list) => `Sec-WebSocket-Protocol: ${list}\r\n`).join("");
      return answerTo(upgradeRequest(target).replace("\r\n", `\r\n${headers}`));
    };
    const offers = [
      [[`combatd, combatd.token.${token}`], "combatd"],
      [[`combatd.token.${token},other`], "other"],
      [[`combatd.token.${token}`, "combatd"], "combatd"],
      [[`combatd.token.${KEY}, combatd.token.${KEY}, combatd`], "combatd"],
      [[`combatd.token.${KEY}`], undefined],
    ];
    for (const [lists, echo] of offers) {
      const answer = await offer(lists);
      assert.match(answer, /^HTTP\/1.1 101/);
      assert.equal(answer.match(/Sec-WebSocket-Protocol: (.*)/i)?.[1], echo);
    }
    for (const wrong of ["", `${token}x`, `${token}%`, `${token}%00`]) {
      const answer = await offer([`combatd, combatd.token.${wrong}`]);
      assert.ok(answer.startsWith("HTTP/1.1 401") && !answer.includes(token), answer);
    }
    assert.match(await offer([`combatd.token.${token}`], match.path), /^HTTP\/1.1 401/);
    assert.ok(!server.output.includes(token) && !server.output.includes(KEY));
  });
});
