// A big screen, and a phone as its pad.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server } from "./programs.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("a big screen opens a party with no name, a pad leads it, and both survive a reload", async (t) => {
  const server = await Server.start(t);
  const screen = await Tab.open(await newDevice(t, browser, desktop), linkTo(server, "#screen"));
  await screen.shows("The first to join leads");
  await screen.shows("may go to sleep");
  await screen.page.waitForURL(/#party=[A-Z]{6}&screen$/);
  const padLink = screen.page.url().replace(/screen$/, "pad");

  const pad = await Tab.open(await newDevice(t, browser, phone), `${padLink}&name=Ann`);
  await screen.shows("Ann leads");
  await pad.press("START");
  await pad.shows("Show the board");
  assert.equal(pad.page.url(), padLink);

  await Promise.all([screen.page.reload(), pad.page.reload()]);
  await screen.shows("Click for sound");
  await screen.shows("of 7");
  await pad.press("Show the board");
  await pad.shows("SCORE");
});
