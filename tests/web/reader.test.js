// The page as a screen reader and a keyboard have it: through Chromium's accessibility tree, and checked by axe-core.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { calmRoom, Server, until } from "./programs.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

/** @param {string} text */
const plain = (text) => text.replace(/[\u200e\u200f\u2066-\u2069]/g, "");

class Reader {
  /**
   * @param {Tab} tab
   * @param {import("playwright-core").CDPSession} devTools
   */
  constructor(tab, devTools) {
    this.tab = tab;
    this.devTools = devTools;
  }

  /** @param {Parameters<typeof Tab.open>} where */
  static async open(...where) {
    const tab = await Tab.open(...where);
    return new Reader(tab, await tab.page.context().newCDPSession(tab.page));
  }

  async nodes() {
    await this.tab.screen();
    const { nodes } = await this.devTools.send("Accessibility.getFullAXTree");
    return nodes
      .filter(({ ignored, role }) => !ignored && role?.value !== "RootWebArea")
      .map(({ role, name, description, properties, backendDOMNodeId }) => ({
        role: role?.value,
        name: plain(name?.value ?? ""),
        description: plain(description?.value ?? ""),
        focused: properties?.some((property) => property.name === "focused" && property.value.value),
        backendNodeId: backendDOMNodeId,
      }));
  }

  /**
   * @param {string} role
   * @param {RegExp} name
   */
  finds(role, name) {
    let seen = "";
    return until(
      () => `a ${role} ${name} among ${seen}`,
      async () => {
        const nodes = (await this.nodes()).filter((node) => node.role === role);
        seen = nodes.map((node) => node.name).join(" | ");
        return nodes.find((node) => name.test(node.name));
      },
    );
  }

  async focus() {
    return (await this.nodes()).find(({ focused }) => focused)?.name ?? "";
  }

  /**
   * A double tap reaches the page as a click with no pointer.
   * @param {RegExp} name
   */
  async clicks(name) {
    const { backendNodeId } = await this.finds("button", name);
    const { object } = await this.devTools.send("DOM.resolveNode", { backendNodeId });
    const call = { objectId: object.objectId, functionDeclaration: "function () { this.click(); }", userGesture: true };
    await this.devTools.send("Runtime.callFunctionOn", call);
  }

  /**
   * @param {RegExp} name
   * @param {string} key
   */
  async tabsTo(name, key = "Tab") {
    for (let presses = 0; !name.test(await this.focus()); ++presses) {
      assert.ok(presses < 30, `${key} does not reach ${name}`);
      await this.tab.page.keyboard.press(key);
    }
  }

  /** @param {RegExp} name */
  async enters(name) {
    await this.finds("button", name);
    await this.tabsTo(name);
    await this.tab.page.keyboard.press("Enter");
  }

  /**
   * Clicks an option until it has that value.
   * @param {RegExp} option
   * @param {string} value
   */
  choose(option, value) {
    return until(`${option} to be ${value}`, async () => {
      if ((await this.finds("button", option)).name.endsWith(`, ${value}`)) return true;
      await this.clicks(option);
      return false;
    });
  }

  /** @param {RegExp} words */
  async heard(words) {
    const lines = await this.tab.page.getByRole("log").locator("p").allTextContents();
    return lines.map(plain).filter((line) => words.test(line));
  }

  /**
   * Waits for the first such announcement, and counts them.
   * @param {RegExp} words
   */
  hears(words) {
    return until(`${words} to be announced`, async () => (await this.heard(words)).length);
  }

  async passesAxe() {
    await this.tab.page.evaluate(axe.source);
    const { violations } = await this.tab.page.evaluate(() =>
      /** @type {typeof axe} */ (Reflect.get(window, "axe")).run(),
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
      [],
    );
  }
}

test("with Tab and Enter alone, a leader opens a party, changes an option, starts, and leaves", async (t) => {
  const server = await Server.start(t);
  const leader = await Reader.open(await newDevice(t, browser, desktop), linkTo(server));
  const { keyboard } = leader.tab.page;
  await leader.finds("button", /^PLAY$/);
  await leader.passesAxe();
  await leader.enters(/^PLAY WITH FRIENDS$/);
  await leader.finds("textbox", /^NAME/);
  await keyboard.type("Ann");
  assert.equal(await leader.focus(), "NAME, Ann");
  await leader.passesAxe();
  await leader.enters(/^GO ON$/);

  await leader.finds("heading", /^PARTY [A-Z]{6}$/);
  assert.equal(await leader.focus(), "START");
  assert.match((await leader.finds("button", /^START/)).description, /Starts the match/);
  await leader.passesAxe();
  const { name } = await leader.finds("button", /^GAME, /);
  await leader.enters(/^GAME, /);
  assert.match(await leader.focus(), /^GAME, /);
  assert.notEqual(await leader.focus(), name);

  await leader.tabsTo(/^MENU$/); // past the chat's field
  await leader.tabsTo(/^INVITE$/, "Shift+Tab");
  await keyboard.press("ArrowUp");
  assert.equal(await leader.focus(), "START");
  await keyboard.press("Enter");
  await leader.finds("button", /^Menu$/);
  await leader.passesAxe();
  await leader.enters(/^Menu$/);
  await leader.enters(/^LEAVE/);
  await leader.finds("button", /^PLAY WITH FRIENDS$/);
});

test("on a phone, each row has a button in its place, and one out of sight works too", async (t) => {
  const reader = await Reader.open(await newDevice(t, browser, phone), linkTo(await Server.start(t)));
  const { page } = reader.tab;
  await reader.clicks(/^MORE$/);
  await reader.clicks(/^SETTINGS$/);
  await reader.finds("heading", /^SETTINGS$/);
  const { targets, scale } = await reader.tab.screen();
  const row = targets.find(({ label }) => label === "NAME") ?? assert.fail();
  const box = (await page.getByRole("button", { name: /^NAME/ }).boundingBox()) ?? assert.fail();
  for (const side of /** @type {const} */ (["x", "y", "width", "height"]))
    assert.ok(Math.abs(box[side] - row[side] * scale) < 1, side);

  await reader.clicks(/^NAME/);
  await reader.finds("dialog", /NAME/);
  await reader.passesAxe();
  await page.keyboard.type("Ann\n");
  await until("the focus to return", async () => (await reader.focus()) === "NAME, Ann");

  const volumes = new Set();
  for (let volume; !volumes.has(volume); volume = (await reader.finds("button", /^VOLUME/)).name) {
    volumes.add(volume);
    await reader.clicks(/^VOLUME/);
  }
  assert.ok(volumes.has("VOLUME, 0%") && volumes.has("VOLUME, 100%"), [...volumes].join());

  assert.ok(!(await reader.tab.screen()).targets.some(({ label }) => label === "BACK"));
  await reader.clicks(/^BACK$/);
  await reader.finds("button", /^REPLAYS$/);
});

test("a big screen, a pad and a guest hear who joined, the goal, their death and the result, once each", async (t) => {
  const server = await Server.start(t);
  const screen = await Reader.open(await newDevice(t, browser, desktop), linkTo(server, "#screen"));
  await screen.tab.page.waitForURL(/#party=[A-Z]{6}&screen$/);
  const link = screen.tab.page.url().replace(/&screen$/, "");
  await screen.finds("StaticText", /The first to join leads/);
  const pad = await Reader.open(await newDevice(t, browser, phone), `${link}&pad&name=Ann`);
  await pad.finds("button", /^START/);
  const guest = await Reader.open(await newDevice(t, browser, phone), `${link}&name=Bob`);
  await guest.clicks(/^READY/);
  await pad.finds("button", /^START, 1\/1 ready$/);
  for (const reader of [screen, pad, guest]) await reader.passesAxe();
  await screen.enters(/^Menu$/);
  await screen.finds("button", /^SETTINGS$/);

  await pad.clicks(/^OPTIONS/);
  await pad.choose(/^GAME, /, "tron cup");
  await pad.choose(/^ROUNDS, /, "1");
  await pad.choose(/^BOTS, /, "none");
  await pad.clicks(/^BACK$/);
  await pad.clicks(/^START/);

  // Nobody steers, so one of the two dies, or both at once.
  const death = /^You (hit|bit|ran|met) /;
  for (const reader of [screen, pad, guest]) {
    assert.equal(await reader.hears(/ the cup/), 1);
    assert.equal(await reader.hears(/^Round 1 of 1\. ./), 1);
    assert.equal(await reader.hears(/wins the round|^DRAW$/), 1);
    assert.equal((await reader.heard(/^Bob joined$/)).length, reader === guest ? 0 : 1);
    await reader.passesAxe();
  }
  const winners = await screen.heard(/wins the round/);
  for (const [name, reader] of Object.entries({ Ann: pad, Bob: guest })) {
    assert.equal(await reader.hears(new RegExp(`^${name}: place [12], score`)), 1);
    if (!winners.includes(`${name} wins the round`)) assert.equal(await reader.hears(death), 1);
  }
  assert.deepEqual(await screen.heard(death), []);
  await guest.finds("button", /^REMATCH/);
});

test("a spectator reaches the menu, and hears of a newcomer", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const device = await newDevice(t, browser, desktop);
  const watcher = await Reader.open(device, linkTo(server, "#name=Ann"));
  await watcher.enters(/^JOIN$/);
  await watcher.enters(/^JOIN TO, play$/);
  await watcher.clicks(/^arena/);
  await watcher.finds("button", /^Menu$/);
  await Tab.open(await newDevice(t, browser, desktop), linkTo(server, "#room=arena&name=Bob"));
  assert.equal(await watcher.hears(/^Bob joined$/), 1);
  await watcher.passesAxe();
  await watcher.enters(/^Menu$/);
  await watcher.enters(/^LEAVE/);
  await watcher.finds("button", /^PLAY WITH FRIENDS$/);
});

test("the covers pass axe-core", async (t) => {
  const device = await newDevice(t, browser, phone);
  await device.route("**/game.wasm", (route) => route.abort());
  const reader = await Reader.open(device, linkTo(await Server.start(t)));
  await reader.tab.page.getByRole("button", { name: "RELOAD" }).waitFor();
  await reader.passesAxe();
});
