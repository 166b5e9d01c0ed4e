// Players who keep playing and watching through any fault, and afterwards check all that they were shown.
import assert from "node:assert/strict";
import { seededRandom, sleep, until } from "./server.js";

const ELEMENTS = ["Fire", "Water", "Electric", "Ice"];

class Player {
  answers = new Map();
  events = [];
  connections = 0;
  closeCodes = [];

  constructor(match, random) {
    Object.assign(this, { match, random });
    this.playing = this.#play();
    this.watching = this.#watch();
  }

  async #play() {
    while (!this.resting) {
      const element = `Element.${ELEMENTS[Math.floor(this.random() * ELEMENTS.length)]}`;
      const command = { type: "element", id: `c${this.answers.size}`, target: "p2", element };
      const answer = await until(
        async () => {
          const attempt = await Promise.race([this.match.send(command, "p1").catch(() => {}), sleep(2000)]);
          assert.ok(!attempt || [200, 502, 503, 504].includes(attempt.status), attempt?.text);
          return attempt?.status === 200 && attempt;
        },
        "a command to be accepted",
        60000,
      );
      this.answers.set(command, answer.body);
      await sleep(this.random() * 40);
    }
  }

  async #watch() {
    while (!this.finished) {
      this.stream = await this.match
        .stream({ after: this.events.at(-1)?.seq ?? 0, handshakeTimeout: 2000 })
        .catch(() => sleep(50));
      if (!this.stream) continue;
      this.connections++;
      if (this.finished) this.stream.close();
      this.closeCodes.push((await this.stream.closed).code);
      assert.deepEqual(this.stream.snapshots, []);
      this.events = this.events.concat(this.stream.events);
      this.stream = undefined;
    }
  }

  get seq() {
    return this.stream?.events.at(-1)?.seq ?? this.events.at(-1)?.seq;
  }

  async verify(api) {
    const match = this.match.via(api);
    const [command, answer] = [...this.answers].at(-1);
    assert.deepEqual(await match.do(command, "p1"), answer);
    await api.ok("DELETE", match.path);
    const history = await match.history();
    await until(() => this.seq === history.length, "a stream to reach the end");
    this.finished = true;
    this.stream?.close();
    await this.watching;
    assert.deepEqual(this.events, history);
    assert.equal(history.at(-1).cause, "deleted");
    const caused = [...this.answers.values()].flatMap(({ events }) => events);
    assert.deepEqual(
      history.filter((event) => event.command),
      caused,
      "each command took effect once, as answered",
    );
    assert.ok(history.every((event, n) => event.seq === n + 1 && event.time >= (history[n - 1]?.time ?? 0)));
  }
}

export class Load {
  constructor(matches, seed = 1) {
    this.players = matches.map((match, n) => new Player(match, seededRandom(seed + n)));
  }

  /** Waits until every player has had a few more commands accepted. */
  async progress() {
    const before = this.players.map((player) => player.answers.size);
    const failure = Promise.race(this.players.map((player) => player.playing));
    await Promise.race([
      failure,
      until(() => this.players.every((player, n) => player.answers.size > before[n] + 3), "play", 60000),
    ]);
  }

  /** Ends the matches, and compares every answer and stream with the stored history. */
  async verify(api) {
    for (const player of this.players) player.resting = true;
    await Promise.all(this.players.map((player) => player.playing));
    await Promise.all(this.players.map((player) => player.verify(api)));
  }
}

let started = 0;

/** Its ids are the same in each run, and so is where a hashing balancer sends them. */
export async function startLoad(api, count, through = () => api) {
  const matches = [];
  for (let n = 0; n < count; n++)
    matches.push((await api.createMatch({ clock: "real_time" }, `load-${started++}`)).via(through(n)));
  const load = new Load(matches);
  await load.progress();
  return load;
}
