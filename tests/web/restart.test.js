// A party whose server goes away in mid-cup.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server } from "./programs.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("a big screen and its pad come back with no press, and open a new party when theirs is lost", async (t) => {
  const server = await Server.start(t);
  const screen = await Tab.open(await newDevice(t, browser, desktop), linkTo(server, "#screen"));
  await screen.page.waitForURL(/#party=[A-Z]{6}&screen$/);
  const first = screen.page.url();
  const pad = await Tab.open(await newDevice(t, browser, phone), `${first.replace(/screen$/, "pad")}&name=Ann`);
  await pad.press("START");
  await screen.shows("of 7");

  await server.stop("SIGTERM");
  for (const tab of [screen, pad]) await tab.shows("BACK IN A MOMENT");
  await server.run();
  await server.person("Ann");
  await pad.shows("Show the board");
  await screen.shows("of 7");
  assert.equal(screen.page.url(), first);

  await server.stop();
  server.lose("rooms.db");
  await server.run();
  for (const tab of [screen, pad]) await tab.shows("Your party is over");
  await screen.page.waitForURL((url) => url.href !== first && /#party=[A-Z]{6}&screen$/.test(url.href));
});
