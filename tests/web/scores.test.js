// A server's daily, its leaderboard, and the replays behind it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server } from "./programs.js";
import { launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("a round reaches the title's leaderboard, whose row opens a replay that has a link", async (t) => {
  const server = await Server.start(t, "room.width=30", "room.height=30");
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server, "#room=tron&name=Ann"));
  await tab.shows("OUCH!");
  await tab.shows("Next round");
  for (const label of ["Menu", "LEAVE", "LEADERBOARD", "MODE>", "MODE>"]) await tab.press(label);
  await tab.shows("(you)");
  await tab.press("01");
  await tab.shows("slower");
  await tab.page.waitForURL(/#replay=.*snakereplay&follow=[0-9a-f]{8}$/);

  await tab.page.reload();
  await tab.shows("slower");
  await tab.press("Leave");
  await tab.press("DAILY");
  assert.equal((await server.person("Ann")).room, "daily");
});
