// A real PgBouncer on loopback.
import { once } from "node:events";
import { spawnSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT, freePort, launch, scratchFolder, until } from "./server.js";

/** Stands before `postgres` until the test `t` ends. `settings` are PgBouncer's own. Gives its port. */
export async function startPooler(t, postgres, settings) {
  const port = await freePort();
  const file = path.join(scratchFolder(), "pgbouncer.ini");
  const lines = [
    "[databases]",
    `* = host=127.0.0.1 port=${postgres.port} user=combatd password=${postgres.password}`,
    "[pgbouncer]",
    ...Object.entries({
      listen_addr: "127.0.0.1",
      listen_port: port,
      unix_socket_dir: "",
      auth_type: "any",
      ...settings,
    }).map((setting) => setting.join(" = ")),
  ];
  writeFileSync(file, `${lines.join("\n")}\n`);
  chmodSync(path.dirname(file), 0o711);
  // It refuses to run as root.
  const user = process.getuid() === 0 ? ["--user", "nobody"] : [];
  const env = { PATH: `${path.join(ROOT, "build/tools/usr/sbin")}:/usr/sbin` };
  const child = launch("pgbouncer", [...user, file], { env, stdio: "ignore" });
  const exited = once(child, "exit");
  t.after(() => (child.kill("SIGKILL"), exited));
  await until(() => spawnSync("psql", ["-Xc", "SELECT 1", postgres.uri("postgres", port)]).status === 0, "PgBouncer");
  return port;
}
