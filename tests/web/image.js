// For tests/image/play.sh, which has started the image's server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const server = { port: 7333 };

test("the image serves a party to a big screen and a phone", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const screen = await Tab.open(await newDevice(t, browser, desktop), linkTo(server, "#screen"));
  await screen.page.waitForURL(/#party=[A-Z]{6}&screen$/);
  const link = screen.page.url().replace(/screen$/, "name=Ann");
  const ann = await Tab.open(await newDevice(t, browser, phone), link);
  await ann.press("START");
  await ann.shows("SCORE");
  await screen.shows("Ann");
  assert.equal((await fetch(`http://127.0.0.1:${server.port}/invitation`)).status, 404);
});
