// The playground in Chromium, used as a person would, against the real server.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";
import { ESLint } from "eslint";
import { chromium } from "playwright-core";
import MINIMAL from "../../unit/minimal.json" with { type: "json" };
import { KEY, ROOT, Server, until } from "../support/server.js";

const MARKUP = `<img src=x onerror="document.title='run'"><b id="injected">it's $(echo run)</b>`;

test("the linter refuses an import that skips a folder's index.js or goes the wrong way", async () => {
  const eslint = new ESLint({ cwd: ROOT, overrideConfigFile: "tests/eslint.config.js" });
  for (const [file, code, expected] of [
    ["play/new.js", 'import "./aim.js"; import "../ui/index.js"; import "../../client/index.js";', []],
    ["play/new.js", 'import "../ui/dom.js";', ["entry"]],
    ["play/new.js", 'export * from "../../client/retry.js";', ["entry"]],
    ["play/new.js", '/** @import { Vec2 } from "../pack/ground.js" */', ["entry"]],
    ["new.js", 'await import("./play/aim.js");', ["entry"]],
    ["ui/new.js", 'import "../play/index.js";', ["direction"]],
    ["ui/new.js", '/** @typedef {import("../pack/index.js").Kit} Kit */', ["direction"]],
    ["play/new.js", 'import "../main.js";', ["direction"]],
    ["unlisted/new.js", 'import "../ui/index.js";', ["direction"]],
  ]) {
    const [{ messages }] = await eslint.lintText(code, { filePath: `api/playground/${file}` });
    assert.deepEqual(
      messages.map(({ messageId }) => messageId),
      expected,
      `${file}: ${code}`,
    );
  }
});

describe("the playground", () => {
  const server = new Server();
  let browser;
  before(async () => {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    [browser] = await Promise.all([chromium.launch({ executablePath }), server.start()]);
    await server.ok("PUT", "/v1/rules/minimal", { body: MINIMAL });
    const modes = { elimination: { countdown: 0 }, boss: { countdown: 0 } };
    // A slow page needs longer to report a shot.
    const characters = { stormbow: { skills: { Deadeye: { duration: 3, cooldown: 9 } } } };
    const body = { name: "no-countdown", extends: "arena", modes, characters };
    await server.ok("PUT", "/v1/rules/no-countdown", { body });
  });
  after(() => Promise.all([browser.close(), server.stop()]));

  /** Opens the page, and fails the test on any script error, Content-Security-Policy violation or request to another origin. */
  async function visit(t, fragment = `#key=${KEY}`) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 } });
    const problems = [];
    const checkAddress = (url) => {
      if (new URL(url).host !== `127.0.0.1:${server.port}` || url.includes(KEY) || url.includes("token="))
        problems.push(url);
    };
    context.on("request", (request) => checkAddress(request.url().split("#")[0]));
    context.on("page", (page) => page.on("websocket", (socket) => checkAddress(socket.url())));
    context.on("weberror", (failure) => problems.push(failure.error().stack));
    // Refusals are logged as failed loads, and some tests ask for them.
    context.on(
      "console",
      (line) =>
        /Failed to load resource|WebSocket connection/.test(line.text()) ||
        line.type() !== "error" ||
        problems.push(line.text()),
    );
    t.after(async () => {
      await context.close();
      assert.deepEqual(problems, []);
    });
    const page = await context.newPage();
    await page.goto(`${server.url}/${fragment}`);
    return page;
  }

  const button = (page, name) => page.getByRole("button", { name, exact: true });
  const openTab = (page, name) => page.getByRole("tab", { name }).click();
  const health = (page, id) => page.locator(`[data-entity="${id}"] .health`);

  async function choosePack(page, name) {
    await page.locator(".character").first().waitFor();
    await page.selectOption("#pack", name);
    await until(async () => (await page.inputValue("#editor-text")).includes(`"name": "${name}"`));
  }

  /** Starts a match. Returns a function that reads an entity from the server; its `match` is the match's path. */
  async function start(page, name = "Start match") {
    const created = page.waitForResponse((answer) => answer.status() === 201 && answer.url().includes("/v1/matches/"));
    await button(page, name).click();
    const match = new URL((await created).url()).pathname;
    await page.locator("#connection.open").waitFor();
    return Object.assign(async (id) => (await server.ok("GET", match)).entities.find((one) => one.id === id), {
      match,
    });
  }

  async function holdUntil(page, key, condition) {
    await page.keyboard.down(key);
    await until(condition);
    await page.keyboard.up(key);
  }

  test("grants nothing without the key, and takes the key out of the address", async (t) => {
    const page = await visit(t, "");
    await page.getByLabel("Backend key").fill("not-the-key");
    await button(page, "Sign in").click();
    await page.getByText("That is not this server's backend key.").waitFor();
    assert.equal(await page.locator("#lobby").isVisible(), false);
    await page.goto(`${server.url}/#key=${KEY}`);
    await button(page, "Start match").waitFor();
    assert.equal(page.url(), `${server.url}/`);
    await page.reload();
    await button(page, "Start match").waitFor();
    await page.goto(`${server.url}/#token=cut-short`);
    await page.getByText("This invitation is incomplete.").waitFor();
  });

  test("fights bots by keyboard and mouse, explains a hit, and replays the match", async (t) => {
    const page = await visit(t);
    await choosePack(page, "no-countdown");
    await page.getByRole("radio", { name: "stormbow" }).check();
    const entity = await start(page);
    assert.equal(await page.locator(".roster li").count(), 6);
    await holdUntil(page, "KeyW", async () => (await entity("player")).position.y > 1);
    await page.mouse.click(460, 60);
    await until(async () =>
      (await server.ok("GET", `${entity.match}/events`)).events.some(
        (event) => event.source === "player" && event.skill === "Arrow" && event.facing?.y > 0,
      ),
    );
    // The backend reports this shot's target, and the page is the backend.
    const shot = page.locator("#log li.mine", { hasText: "Deadeye" }).locator("details").first();
    await until(
      async () => (
        await button(page, "5 Deadeye")
          .click({ timeout: 2000 })
          .catch(() => {}),
        shot.count()
      ),
    );
    await page.locator("#abilities button", { hasText: /\d\.\d\s*Deadeye/ }).waitFor();
    await page.locator("#log").hover();
    await shot.locator(".amount").click();
    assert.match(await shot.locator("pre").innerText(), /multiplier = 2\.2/);
    const colors = await page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      return new Set(
        new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer),
      ).size;
    });
    assert.ok(colors > 200, "the arena is blank");

    await button(page, "End match").click();
    await page.getByRole("heading", { name: "No winner" }).waitFor();
    await button(page, "Watch replay").click();
    const { time, entities } = await server.ok("GET", entity.match);
    const hurt = entities.find(({ alive, health, max_health }) => alive && health < max_health);
    for (const [at, wanted] of [
      [time, hurt.health],
      [0, hurt.max_health],
    ]) {
      await page.locator("#slider").fill(`${at}`);
      await health(page, hurt.id).getByText(Math.round(wanted).toLocaleString("en")).waitFor();
    }
    assert.equal(await page.locator("#chart polyline").count(), 6);
    assert.equal(await page.locator("#log details").count(), 0);

    await button(page, "New match").click();
    await openTab(page, "Replays");
    await page.locator("#replays button", { hasText: path.basename(entity.match) }).click();
    await page.locator("#log details").first().waitFor();
  });

  test("a boss mode lines a party up against its boss, and leaving ends the match", async (t) => {
    const page = await visit(t);
    await choosePack(page, "no-countdown");
    await page.selectOption("#mode", "boss");
    const { match } = await start(page);
    const { entities } = await server.ok("GET", match);
    assert.deepEqual(
      entities.filter(({ team }) => team === "red").map(({ character }) => character),
      ["colossus"],
    );
    assert.equal(new Set(entities.map(({ character }) => character)).size, 5);
    await button(page, "New match").click();
    await until(async () => (await server.ok("GET", match)).phase === "ended");
  });

  test("a second tab plays with its own token alone, and both go on after a crash", async (t) => {
    const host = await visit(t);
    await choosePack(host, "minimal");
    await host.selectOption("#opponent-control", "tab");
    await host.fill("#opponents", "1");
    const entity = await start(host);
    const invitation = host.getByRole("link", { name: "second player" });
    const link = new URLSearchParams((await invitation.getAttribute("href")).slice(1));
    assert.deepEqual([...link.keys()], ["token", "kit"]);
    assert.equal(JSON.parse(Buffer.from(link.get("token").split(".")[1], "base64url")).sub, "guest");
    const [guest] = await Promise.all([host.context().waitForEvent("page"), invitation.click()]);
    await guest.locator("#connection.open").waitFor();
    assert.ok(!(await guest.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).includes(KEY));
    assert.equal(await button(guest, "End match").isVisible(), false);
    assert.deepEqual(await guest.locator("#abilities span").allInnerTexts(), ["Normal Skill"]);

    await server.ok("POST", `${entity.match}/commands`, {
      body: { type: "move", entity: "guest", position: { x: -7.5 } },
    });
    await server.kill();
    await guest.getByText("Reconnecting").waitFor();
    await server.start();
    await guest.locator("#connection.open").waitFor();
    await guest.keyboard.press("1");
    await health(host, "player").getByText("880").waitFor();
    await host.locator('[data-entity="player"]').getByText("Fire 1.0").waitFor();
    await button(host, "End match").click();
    await guest.getByRole("heading", { name: "No winner" }).waitFor();
  });

  test("shows the reactions of a pack that uses for_each, and plays one with no skills", async (t) => {
    const page = await visit(t);
    await choosePack(page, "gauge");
    assert.match(await page.getByTitle("Wind on Ice").innerText(), /Swirl Ice/);
    assert.match(await page.getByTitle("Fire on Electric").innerText(), /Overload/);
    assert.equal(await page.getByTitle("Ice on Nature").count(), 0);
    await page.getByTitle("Nature on Quicken").click();
    assert.match(await page.innerText("#reaction-rules"), /additive_with\(1\.25, /);
    await page.selectOption("#mode", "");
    await page.getByRole("radio", { name: "subject" }).check();
    await page.selectOption("#opponent", "subject");
    const entity = await start(page);
    await page.keyboard.press("2");
    await page
      .locator('[data-entity="red1"]')
      .getByText(/Water 0\.\d/)
      .waitFor();
    await page.keyboard.press("5");
    await page.locator("#log").getByText("Bloom").first().waitFor();
    await holdUntil(page, "ArrowLeft", async () => (await entity("player")).position.x < -2);
  });

  test("the editor marks faults in place, and plays an edit without touching the pack", async (t) => {
    const page = await visit(t);
    await choosePack(page, "minimal");
    await openTab(page, "Pack");
    const text = await page.inputValue("#editor-text");
    await page.fill("#editor-text", text.replace('"cooldown": 3', '"cooldwn": 3'));
    assert.equal(await page.locator("#editor-lines mark").innerText(), '"cooldwn": 3');
    assert.match(await page.innerText("#editor-lines .cause"), /"cooldown"/);
    await button(page, "Play this pack").click();
    await page.getByText("The edited pack has faults.").waitFor();
    await page.fill("#editor-text", text.replace('"cooldown": 3', '"cooldown" 3'));
    assert.equal(await page.locator("#editor-lines mark").innerText(), '"cooldown" 3,');

    await page.fill("#editor-text", text.replace('"damage_multiplier": 2', '"damage_multiplier": 7'));
    await page.getByText("No faults").waitFor();
    await choosePack(page, "gauge");
    await choosePack(page, "minimal");
    await openTab(page, "Reactions");
    await page.getByTitle("Water on Fire").getByText("×7").waitFor();
    await openTab(page, "Pack");
    await start(page, "Play this pack");
    await page.keyboard.press("2");
    await health(page, "red1").getByText("900").waitFor();
    await page.keyboard.press("3");
    await health(page, "red1").getByText("200").waitFor();
    assert.deepEqual(await server.ok("GET", "/v1/rules/minimal"), MINIMAL);
    await until(async () =>
      (await server.ok("GET", "/v1/rules")).rules.every(({ name }) => !name.startsWith("playground")),
    );
  });

  test("plays a pack in centimetres with y up", async (t) => {
    const bounds = { min: { x: 0, y: 0, z: 0 }, max: { x: 4000, y: 500, z: 300 } };
    const pack = { ...MINIMAL, name: "upright", up: "y", attributes: { speed: 600 }, movement: { bounds } };
    await server.ok("PUT", "/v1/rules/upright", { body: pack });
    const page = await visit(t);
    await choosePack(page, "upright");
    const entity = await start(page);
    await holdUntil(page, "KeyW", async () => (await entity("player")).position.z === 300);
    assert.deepEqual((await entity("player")).position, { x: 1875, y: 0, z: 300 });
    await page.keyboard.press("Space");
    await until(async () =>
      (await server.ok("GET", `${entity.match}/events`)).events.some(({ airborne }) => airborne === false),
    );
  });

  test("a key holds a skill until it goes up, X cancels, and a recast shares its key", async (t) => {
    const skills = {
      Draw: { hold: {}, duration: 0, actions: { apply: "Primed" } },
      Burst: { recast: { of: "Draw", effect: "Primed" }, duration: 60 },
    };
    const pack = { name: "held", effects: { Primed: { duration: 60 } }, characters: { archer: { skills } } };
    await server.ok("PUT", "/v1/rules/held", { body: pack });
    const page = await visit(t);
    await choosePack(page, "held");
    const entity = await start(page);
    const cast = async () => (await entity("player")).cast;
    assert.equal(await page.locator("#abilities button").count(), 1);
    await page.keyboard.down("Digit1");
    await until(async () => (await cast())?.holding);
    await page.keyboard.press("KeyX");
    await until(async () => !(await cast()));
    await page.keyboard.up("Digit1");
    await holdUntil(page, "Digit1", async () => (await cast())?.holding);
    await page.locator("#abilities output", { hasText: "on" }).waitFor();
    await page.keyboard.press("Digit1");
    await until(async () => (await cast())?.skill === "Burst");
  });

  test("leads a party, whose member on the field has the skills, the moves and labelled meters", async (t) => {
    const characters = {
      guard: { skills: { Brace: { duration: 0 } } },
      mage: { attributes: { max_mana: 50 }, skills: { Bolt: { duration: 0, cost: { mana: 20 } } } },
    };
    const attributes = { max_mana: 0, mana: { min: 0, max: "max_mana" } };
    const body = { name: "pair", attributes, variables: { match: { waves: 3 } }, characters };
    await server.ok("PUT", "/v1/rules/pair", { body });
    const page = await visit(t);
    await choosePack(page, "pair");
    await page.getByRole("checkbox", { name: "mage" }).check();
    const entity = await start(page);
    await page.getByText("waves 3").waitFor();
    await page.keyboard.press("Shift+Digit2");
    await button(page, "1 Bolt").click();
    await page.locator('[data-entity="player-2"] .meter', { hasText: /^mana30$/ }).waitFor();
    await page.locator('.off-field[data-entity="player"]').waitFor();
    await holdUntil(page, "KeyW", async () => (await entity("player-2")).position.y > 0.5);
    await button(page, "Shift 1 guard").click();
    await button(page, "1 Brace").waitFor();
    assert.equal((await entity("red1-2")).party, "red1");
  });

  test("markup in a pack stays text, in the page and in curl commands that work", async (t) => {
    const { knight } = MINIMAL.characters;
    const skills = { NormalSkill: { ...knight.skills.NormalSkill, description: MARKUP, animation: MARKUP } };
    const pack = {
      ...MINIMAL,
      name: "marked",
      description: MARKUP,
      modes: { duel: { description: MARKUP } },
      reactions: MINIMAL.reactions.map((row) => ({ ...row, description: MARKUP })),
      characters: { knight: { ...knight, description: MARKUP, skills } },
    };
    await server.ok("PUT", "/v1/rules/marked", { body: pack });
    const page = await visit(t);
    const assertText = async (selector) => {
      assert.ok((await page.locator(selector).first().textContent()).includes("<img src=x onerror="), selector);
      assert.equal(await page.locator('#injected, img[src="x"]').count(), 0);
    };
    await choosePack(page, "marked");
    await page.getByTitle("Water on Fire").click();
    for (const selector of ["#pack-description", "#mode-description", ".character", "#reaction-rules", "#editor-lines"])
      await assertText(selector);
    await openTab(page, "Pack");
    await page.fill("#editor-text", JSON.stringify({ ...pack, [MARKUP]: 1 }));
    for (const selector of ["#faults li", "#editor-lines mark"]) await assertText(selector);
    await page.fill("#editor-text", JSON.stringify(pack));
    const entity = await start(page, "Play this pack");
    assert.equal(await page.locator("#abilities button").getAttribute("title"), MARKUP);
    await page.keyboard.press("1");
    await health(page, "red1").getByText("880").waitFor();

    await openTab(page, "curl");
    assert.ok(!(await page.content()).includes(KEY));
    const run = async (title) => {
      const command = await page.locator("#requests li", { hasText: title }).locator("pre").textContent();
      const { stdout } = await promisify(execFile)("sh", ["-c", command], {
        env: { PATH: process.env.PATH, COMBATD_API_KEY: KEY },
      });
      return JSON.parse(stdout);
    };
    const uploaded = await run("PUT /v1/rules/");
    assert.equal(uploaded.description, MARKUP);
    await server.ok("DELETE", `/v1/rules/${uploaded.name}`);
    await until(async () => (await entity("player")).cooldowns.length === 0);
    assert.equal((await run("player: skill NormalSkill")).events[0].animation, MARKUP);
    assert.equal(await page.title(), "combatd playground");
  });

  test("shows whose turn it is, walks for points, and ends a turn", async (t) => {
    const modes = { skirmish: { turns: { order: "-source.x", instant: true } } };
    await server.ok("PUT", "/v1/rules/player-first", { body: { name: "player-first", extends: "tactics", modes } });
    const page = await visit(t);
    await choosePack(page, "player-first");
    const entity = await start(page);
    await page.getByText(/^Cycle 1 · Your turn/).waitFor();
    await holdUntil(page, "KeyD", async () => (await entity("player")).attributes.ap < 3.8);
    await button(page, "End turn").click();
    await page.locator("#log").getByText("red1 has the turn").first().waitFor();
    await page.getByText(/^Cycle [2-9] · Your turn/).waitFor();
  });

  test("offers no parts or minions as characters, and gives a character the skills that it inherits", async (t) => {
    const page = await visit(t);
    await choosePack(page, "moba");
    assert.deepEqual(await page.locator(".character strong").allTextContents(), ["duelist", "jailer", "augur", "hero"]);
    await choosePack(page, "souls");
    assert.deepEqual(await page.locator(".character strong").allTextContents(), [
      "sellsword",
      "cutthroat",
      "fen_drake",
    ]);
    await page.locator(".character", { hasText: "cutthroat" }).click();
    await start(page);
    await page.getByRole("button", { name: /Flask/ }).waitFor();
    assert.equal(await page.getByRole("button", { name: /Block/ }).count(), 0);
  });

  test("shows the round, the teams' variables and what a skill lacks, and gives minions no card", async (t) => {
    const variables = { team: { points: 7 } };
    const body = { name: "head-start", extends: "moba", variables, modes: { lane: { countdown: 0 } } };
    await server.ok("PUT", "/v1/rules/head-start", { body });
    const page = await visit(t);
    await choosePack(page, "head-start");
    await start(page);
    await page.getByText("Round 1 · won 0–0 · points 7–7").waitFor();
    await page.locator("#abilities button", { hasText: /\d\/250Buy Fang/ }).waitFor();
    assert.equal(await page.locator(".roster li").count(), 6);
  });

  test("the editor formats every shipped pack without changing it, and finds each of its paths", async (t) => {
    const page = await visit(t, "");
    const leavesOf = (value, place) =>
      typeof value === "object" && value !== null
        ? Object.entries(value).flatMap(([key, inner]) =>
            leavesOf(inner, place + (Array.isArray(value) ? `[${key}]` : `.${key}`)),
          )
        : [{ fault: `${place.slice(1)}: is wrong`, value }];
    for (const name of ["arena", "gauge", "moba", "souls", "tactics"]) {
      const pack = await server.ok("GET", `/v1/rules/${name}`);
      const leaves = leavesOf(pack, "");
      const { text, spans } = await page.evaluate(
        async ([pack, faults]) => {
          const { formatJson, faultSpans } = await import("/playground/editor/json-text.js");
          return { text: formatJson(pack), spans: faultSpans(formatJson(pack), faults) };
        },
        [pack, leaves.map(({ fault }) => fault)],
      );
      assert.deepEqual(JSON.parse(text), pack);
      for (const [index, { fault, value }] of leaves.entries())
        assert.ok(text.slice(spans[index].start, spans[index].end).endsWith(JSON.stringify(value)), fault);
    }
  });
});
