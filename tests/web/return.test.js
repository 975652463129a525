// A guest who opens the party's link again: in the same tab, in a second one, and after closing it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server } from "./programs.js";
import { desktop, launch, linkTo, newDevice, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("the party's link", async (t) => {
  const server = await Server.start(t);
  const laptop = await newDevice(t, browser, desktop);
  const ids = async () => (await server.people()).map(({ name, id }) => `${name} ${id}`).sort();
  const first = await Tab.open(laptop, linkTo(server, "#name=Ann"));
  await first.openParty();
  await first.shows("START");
  await first.page.keyboard.press("w");
  await server.person("Player 2");
  const link = first.page.url();
  const before = await ids();

  await t.test("changes nothing in the tab that is there", async () => {
    await first.press("PEOPLE");
    await first.page.evaluate((to) => location.assign(to), `${link}&utm_source=chat`);
    await first.page.waitForFunction((to) => location.href === to, link);
    await first.shows("NEW CODE");
    await first.press("BACK");
    assert.deepEqual(await ids(), before);
    assert.ok(!first.log.includes("left the game"));
  });

  await t.test("takes the place of a hidden tab, which can take it back", async () => {
    const show = await first.hide();
    const second = await Tab.open(laptop, link);
    await second.shows("START");
    assert.deepEqual(await ids(), before);
    await show();
    await first.shows("went on in another tab");
    await first.press("PLAY HERE");
    await second.shows("went on in another tab");
    await first.shows("START");
    await second.page.close();
  });

  await t.test("brings back both players of a tab that was closed", async () => {
    await first.page.close();
    const again = await Tab.open(laptop, link);
    await again.shows("steers with WASD");
    assert.deepEqual(await ids(), before);
  });
});
