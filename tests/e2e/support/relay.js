// A network between a client and a server, that can be made to fail.
import { once } from "node:events";
import net from "node:net";

export class Relay {
  /** How many connections have been made. */
  connections = 0;
  /** Each way. */
  delayMs = 0;
  #links = new Set();
  #losingAnswer = false;
  #heldBack = null;

  constructor(target) {
    this.listener = net.createServer({ noDelay: true }, (near) => {
      const far = net.connect({ host: "127.0.0.1", port: target.port, noDelay: true });
      const link = { silent: false, cut: () => (near.destroy(), far.destroy(), this.#links.delete(link)) };
      const later = (action) =>
        this.#heldBack ? this.#heldBack.push(action) : this.delayMs ? setTimeout(action, this.delayMs) : action();
      this.connections++;
      this.#links.add(link);
      near.on("data", (bytes) => link.silent || later(() => far.write(bytes)));
      far.on("data", (bytes) => {
        if (this.#losingAnswer) link.cut();
        else if (!link.silent) later(() => near.write(bytes));
        this.#losingAnswer = false;
      });
      near.on("error", () => {}).on("close", link.cut);
      far.on("error", () => {}).on("close", () => later(() => near.end()));
    });
  }

  get port() {
    return this.listener.address().port;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  cut() {
    for (const link of this.#links) link.cut();
  }

  /** The present connections stay up, and carry nothing. */
  silence() {
    for (const link of this.#links) link.silent = true;
  }

  /** Until `mend`, no connection, old or new, carries anything. None is told. */
  partition() {
    this.#heldBack = [];
  }

  mend() {
    for (const action of this.#heldBack) action();
    this.#heldBack = null;
  }

  /** The next thing that the server says is lost, with its connection. */
  loseAnswer() {
    this.#losingAnswer = true;
  }
}

/** Relays to whatever port `target` has at the time, until the test `t` ends. */
export async function startRelay(t, target) {
  const relay = new Relay(target);
  await once(relay.listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => (relay.listener.close(), relay.cut()));
  return relay;
}
