// A browser that has played the second release: page-2.json is its storage, as that page wrote it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { calmRoom, project, Server } from "./programs.js";
import { desktop, launch, linkTo, newDevice, Tab } from "./tab.js";

/** @import { Scope } from "./programs.js" */

const browser = await launch();
after(() => browser.close());

/** @type {Record<"localStorage" | "sessionStorage", Record<string, string>>} */
const stored = JSON.parse(readFileSync(`${project}tests/fixtures/page-2.json`, "utf8"));

/** @param {Scope} scope */
async function usedDevice(scope) {
  const device = await newDevice(scope, browser, desktop);
  await device.addInitScript((items) => {
    if (localStorage.length > 0) return;
    Object.assign(localStorage, items.localStorage);
    Object.assign(sessionStorage, items.sessionStorage);
  }, stored);
  return device;
}

test("a tab that reloads into this version keeps its name, key and password, and its journal", async (t) => {
  const server = await Server.start(t, ...calmRoom, "server.password=öpen sesame");
  const tab = await Tab.open(await usedDevice(t), linkTo(server, "#room=arena"));
  assert.match((await server.person("Zoë")).identity, /^f914417e762b/);

  const journal = await tab.page.waitForFunction((port) => {
    const text = localStorage.getItem("glitch-snake/journal.toml");
    return text?.includes(`snake.test:${port}`) && text;
  }, server.port);
  for (const kept of [/arena = \d/, /day = 2026-12-29/, /streak = 1/, /snake\.test:7333"\nkey = "2cf4234642b6/]) {
    assert.match(String(await journal.jsonValue()), kept);
  }
});

test("its solo best is still on the leaderboard", async (t) => {
  const tab = await Tab.open(await usedDevice(t), linkTo(await Server.start(t)));
  for (const label of ["LEADERBOARD", "MODE>", "WHEN>", "WHEN>"]) await tab.press(label);
  await tab.shows("solo ever");
  await tab.shows("Zoë");
});
