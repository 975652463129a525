// One whole game in Debian's Firefox. Playwright drives only a build of its own, so this uses Puppeteer.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { calmRoom, Rival, Server } from "./programs.js";
import { linkTo, pathOf, Tab } from "./tab.js";

/** @import { Page } from "playwright-core" */

test("Firefox asks for a name, plays a round, chats, and comes back from a reload", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOf("firefox-esr"),
    extraPrefsFirefox: { "network.dns.localDomains": "snake.test", "network.proxy.type": 0 },
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const server = await Server.start(t, ...calmRoom, "room.round_seconds=15");
  const page = await browser.newPage();
  const tab = new Tab(/** @type {Page} */ (/** @type {unknown} */ (page))); // they agree in all that is used here
  await page.goto(linkTo(server, "#room=arena"));
  await tab.press("NAME");
  await page.waitForSelector("dialog[open]");
  await page.keyboard.type("Zoë\n");

  await new Rival(t, server).seesTurn("Zoë", tab.arrow);
  await page.keyboard.type("thello\n");
  await tab.shows("Zoë: hello");
  await tab.shows("Next round");

  const { id } = await server.person("Zoë");
  await page.reload();
  await tab.logs("resumed in room");
  assert.equal((await server.person("Zoë")).id, id);
  await tab.shows("SCORE");
  await page.waitForFunction(() => history.state?.upper);
  await page.evaluate(() => history.back());
  await tab.shows("PLAY ON");
});
