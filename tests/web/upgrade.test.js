// A browser that has played a release: page-N.json is its storage, as that page wrote it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { calmRoom, project, Server } from "./programs.js";
import { desktop, launch, linkTo, newDevice, Tab } from "./tab.js";

/** @import { Scope } from "./programs.js" */

const browser = await launch();
after(() => browser.close());

/**
 * @param {Scope} scope
 * @param {number} release
 */
async function usedDevice(scope, release) {
  /** @type {Record<"localStorage" | "sessionStorage", Record<string, string>>} */
  const stored = JSON.parse(readFileSync(`${project}tests/fixtures/page-${release}.json`, "utf8"));
  const device = await newDevice(scope, browser, desktop);
  await device.addInitScript((items) => {
    if (localStorage.length > 0) return;
    Object.assign(localStorage, items.localStorage);
    Object.assign(sessionStorage, items.sessionStorage);
  }, stored);
  return device;
}

for (const { release, identity, journalHas, toSoloBoard, board = "solo ever" } of [
  {
    release: 2,
    identity: /^f914417e762b/,
    journalHas: [/day = 2026-12-29/, /streak = 1/, /:7333"\nkey = "2cf4234642b6/],
    toSoloBoard: ["LEADERBOARD", "MODE>", "MODE>", "MODE>", "WHEN>", "WHEN>"], // it opens at the mode last played
  },
  {
    release: 3,
    identity: /^1f9239acfc79/,
    journalHas: [/hints = \["bug", /, /:45338"\nkey = "53dd649b6b93/],
    toSoloBoard: ["LEADERBOARD", "WHEN>", "WHEN>"],
  },
  {
    release: 4,
    identity: /^4721f1245ef2/,
    journalHas: [/\{day = 2026-12-31, medal = "none"\}/, /footage = "031e1e01a099/, /:56784"\nkey = "fed007392103/],
    toSoloBoard: ["BESTENLISTE", "WANN>", "WANN>"], // German was chosen
    board: "solo, immer",
  },
]) {
  test(`a tab of release ${release} that reloads keeps its name, key and password, and its journal`, async (t) => {
    const server = await Server.start(t, ...calmRoom, "server.password=öpen sesame");
    const tab = await Tab.open(await usedDevice(t, release), linkTo(server, "#room=arena"));
    assert.match((await server.person("Zoë")).identity, identity);

    const journal = await tab.page.waitForFunction((port) => {
      const text = localStorage.getItem("glitch-snake/journal.toml");
      return text?.includes(`snake.test:${port}`) && text;
    }, server.port);
    for (const kept of [/arena = \d/, ...journalHas]) assert.match(String(await journal.jsonValue()), kept);
  });

  test(`the solo best of release ${release} is still on the leaderboard`, async (t) => {
    const tab = await Tab.open(await usedDevice(t, release), linkTo(await Server.start(t)));
    for (const label of toSoloBoard) await tab.press(label);
    await tab.shows(board);
    await tab.shows("Zoë");
  });
}
