// How results travel to the webhook: its secret, retries, concurrency, route and TLS.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { closeSync, constants, existsSync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { Postgres } from "../support/cluster.js";
import { startReceiver } from "../support/receiver.js";
import { Server, freePort, scratchFolder, startServer, until } from "../support/server.js";

const AT_ONCE = 32;

/** Holds a look-up of receiver.invalid while the file that it makes exists, and then answers with loopback. */
const SLOW_RESOLVER = `
#include <dlfcn.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int getaddrinfo(const char *name, const char *port, const struct addrinfo *hints, struct addrinfo **found) {
    if (strcmp(name, "receiver.invalid") == 0)
        for (close(creat(getenv("LOOKUP_FILE"), 0600)); access(getenv("LOOKUP_FILE"), F_OK) == 0;)
            usleep(10000);
    return ((typeof(&getaddrinfo))dlsym(RTLD_NEXT, "getaddrinfo"))("127.0.0.1", port, hints, found);
}`;

async function endMatches(server, count = 1) {
  await Promise.all(Array.from({ length: count }, async () => server.ok("DELETE", (await server.createMatch()).path)));
}

function selfSigned(address = "127.0.0.1") {
  const file = path.join(scratchFolder(), "tls.pem");
  const request = `req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:${address}`.split(" ");
  execFileSync("openssl", [...request, "-keyout", `${file}.key`, "-out", file], { stdio: "ignore" });
  return { file, key: readFileSync(`${file}.key`), cert: readFileSync(file) };
}

async function assertRefused(options, message) {
  const starting = new Server(options).start();
  await assert.rejects(
    starting.then((server) => server.stop()),
    message,
  );
}

describe("the webhook", { concurrency: true }, () => {
  test("a secret gives the same key with or without its padding, or wrapped in lines", async (t) => {
    const unpadded = (text) => text.replace(/=+$/, "");
    const wrapped = (text) => text.replace(/.{64}/, "$&\n");
    for (const [bytes, write] of [...[24, 25, 32].map((bytes) => [bytes, unpadded]), [64, wrapped]]) {
      const key = Buffer.alloc(bytes, "\xfb\xff\xbf key", "latin1");
      const receiver = await startReceiver(t, { key });
      const env = { COMBATD_WEBHOOK_SECRET: `whsec_${write(key.toString("base64"))}` };
      await endMatches(await startServer(t, { args: receiver.args, env }));
      assert.ok((await until(() => receiver.attempts[0])).signed, `${bytes} bytes`);
    }
  });

  test("a secret that is not base64 is refused at the start", async (t) => {
    const { args } = await startReceiver(t);
    const whole = "abcd".repeat(10);
    for (const text of [`${whole}-_ab`, `${whole}a`, `ab==${whole}`, `"${whole}"`, `${whole}é`, whole.slice(9)])
      await assertRefused(
        { args, env: { COMBATD_WEBHOOK_SECRET: `whsec_${text}` } },
        /WEBHOOK_SECRET must be .*base64/,
      );
  });

  for (const [form, write, waitMs] of [
    ["seconds", () => "4", 4000],
    ["a date", () => new Date(Date.now() + 6000).toUTCString(), 4000],
    ["a date that has passed", () => new Date(0).toUTCString(), 700],
    ["nonsense", () => "soon", 700],
  ])
    test(`Retry-After may be ${form}`, async (t) => {
      const receiver = await startReceiver(t);
      receiver.status = 429;
      receiver.headers = {
        get "retry-after"() {
          return write();
        },
      };
      await endMatches(await startServer(t, receiver));
      const [first, second] = await until(() => receiver.attempts.length > 1 && receiver.attempts);
      assert.ok(second.receivedMs - first.receivedMs >= waitMs, `after ${second.receivedMs - first.receivedMs} ms`);
    });

  test("no proxy in the environment reroutes it", async (t) => {
    const proxy = await startReceiver(t);
    const tls = selfSigned();
    for (const name of ["http_proxy", "https_proxy", "ALL_PROXY"]) {
      const receiver = await startReceiver(t, { tls: name === "https_proxy" && tls });
      const env = { ...receiver.env, [name]: new URL(proxy.url).origin, no_proxy: "", NO_PROXY: "" };
      await endMatches(await startServer(t, { args: [...receiver.args, "--webhook-ca", tls.file], env }));
      await until(() => receiver.attempts.length + proxy.attempts.length > 0);
      assert.deepEqual(proxy.attempts, [], name);
    }
  });

  test("a receiver's certificate must be trusted, and must name it", async (t) => {
    const [own, misnamed] = [selfSigned(), selfSigned("127.0.0.2")];
    for (const [tls, trusted] of [[own], [own, misnamed], [misnamed, misnamed]]) {
      const receiver = await startReceiver(t, { tls });
      const env = { ...receiver.env, COMBATD_WEBHOOK_CA: trusted?.file };
      const server = await startServer(t, { args: receiver.args, env });
      await endMatches(server);
      assert.match(
        (await until(() => server.log.find(({ event }) => event === "webhook_failed"))).cause,
        /certificate/,
      );
      assert.deepEqual(receiver.attempts, []);
    }
    const { args } = await startReceiver(t, { tls: own });
    for (const file of [`${own.file}.missing`, path.dirname(own.file)])
      await assertRefused({ args: [...args, "--webhook-ca", file] }, /--webhook-ca: .* is not a file that can be read/);
  });

  test("the certificate authorities are read once, while matches carry on", { timeout: 60000 }, async (t) => {
    const tls = selfSigned();
    const receiver = await startReceiver(t, { tls });
    receiver.headers = { connection: "close" };
    // Whoever reads a pipe waits until it has been written and closed, which happens only once.
    const pipe = path.join(scratchFolder(), "ca.pem");
    execFileSync("mkfifo", [pipe]);
    const server = await new Server({ args: [...receiver.args, "--webhook-ca", pipe], env: receiver.env }).start();
    t.after(() => server.kill());
    await endMatches(server);
    const writer = await until(() => {
      try {
        return openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
      } catch (error) {
        assert.equal(error.code, "ENXIO", "nothing is reading yet");
      }
    });
    await (await server.createMatch()).apply("Fire");
    await endMatches(server, AT_ONCE);
    writeSync(writer, tls.cert);
    closeSync(writer);
    await until(() => new Set(receiver.accepted().map(({ id }) => id)).size === 1 + AT_ONCE);
    assert.ok(receiver.attempts.every(({ signed }) => signed));
  });

  test("a slow name look-up holds up neither matches nor a stop", { timeout: 60000 }, async (t) => {
    const [library, lookup] = ["resolver.so", "lookup"].map((name) => path.join(scratchFolder(), name));
    execFileSync(process.env.CC ?? "cc", ["-shared", "-fPIC", "-xc", "-", "-o", library], { input: SLOW_RESOLVER });
    const answerLookup = () => rmSync(lookup, { force: true });
    t.after(answerLookup);
    const receiver = await startReceiver(t);
    const env = {
      ...receiver.env,
      LD_PRELOAD: library,
      LOOKUP_FILE: lookup,
      ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
    };
    const server = await startServer(t, {
      args: ["--webhook", receiver.url.replace("127.0.0.1", "receiver.invalid")],
      env,
    });
    assert.ok(readFileSync(`/proc/${server.child.pid}/maps`, "utf8").includes(library));
    await endMatches(server);
    await until(() => existsSync(lookup));
    await (await server.createMatch()).apply("Fire");
    await server.stop();
    await server.start();
    await until(() => (answerLookup(), receiver.accepted()[0]));
  });

  test("no more than 32 results are posted at once, however PostgreSQL plans the claim", async (t) => {
    const postgres = await new Postgres().start();
    const receiver = await startReceiver(t);
    const port = await freePort();
    const args = [...receiver.args, "--store", postgres.uri(), "--advertise", `127.0.0.1:${port}`];
    const node = await new Server({ port, args, env: receiver.env }).start();
    t.after(async () => (await node.stop(), postgres.stop()));
    Object.assign(receiver, { status: 503, headers: { "retry-after": "9".repeat(18) } });
    await endMatches(node, 80);
    const count = (condition) => Number(postgres.query(`SELECT count(*) FROM combatd_notices WHERE ${condition}`));
    const hours = "(due / 1000.0 - extract(epoch FROM now())) / 3600";
    await until(() => count(`${hours} > 0.5`) === 80, "every result to be put off", 60000);
    assert.equal(count(`${hours} BETWEEN 0.9 AND 1.21`), 80, "Retry-After counts for an hour at most");
    await node.stop();

    // This leaves the nested loop that the planner picks when it takes the table to be nearly empty.
    for (const plan of ["hashjoin", "mergejoin", "hashagg", "material", "sort"])
      postgres.query(`ALTER DATABASE postgres SET enable_${plan} = off`);
    postgres.query("UPDATE combatd_notices SET due = 0");
    Object.assign(receiver, { status: null, attempts: [] });
    await node.start();
    await until(() => receiver.attempts.length >= AT_ONCE);
    assert.equal(count("node > 0"), AT_ONCE);
  });
});
