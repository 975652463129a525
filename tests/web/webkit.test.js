// One whole game in Safari's engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { calmRoom, Rival, Server, until } from "./programs.js";
import { linkTo, Tab } from "./tab.js";
import { WebKitWindow } from "./webkit.js";

/** @import { Page } from "playwright-core" */

test("a guest in WebKit comes by a link, plays a round, and stays in the game through the toolbar's Back", async (t) => {
  const server = await Server.start(t, ...calmRoom, "room.round_seconds=15");
  const window = await WebKitWindow.open(t);
  const tab = new Tab(/** @type {Page} */ (/** @type {unknown} */ (window)));
  const backOpensTheMenu = async () => {
    await until("the upper entry", () => window.evaluate(() => history.state?.upper));
    await window.pressBack();
    await tab.shows("PLAY ON");
  };
  await window.goto(linkTo(server, "licences.txt")); // where a Back that left the game would land
  await window.goto(linkTo(server, "#room=arena&name=Ann"));
  await tab.shows("SCORE");
  const { id } = await server.person("Ann");

  await window.mouse.click(400, 400); // for the keyboard's focus
  await new Rival(t, server).seesTurn("Ann", tab.arrow);
  await backOpensTheMenu();
  await tab.press("PLAY ON");
  await until("the menu to close", async () => !(await tab.screen()).text.includes("PLAY ON"));
  await window.keyboard.type("thello");
  await window.keyboard.press("Enter");
  await tab.shows("Ann: hello");
  await tab.shows("Next round");

  await window.reload();
  await tab.shows("SCORE");
  assert.equal((await server.person("Ann")).id, id);
  await window.mouse.click(400, 400);
  await backOpensTheMenu();
});
