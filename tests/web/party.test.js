// A party's evening in three browsers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server } from "./programs.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("a party", async (t) => {
  const server = await Server.start(t);
  const leadersPhone = await newDevice(t, browser, phone);
  const guestsPhone = await newDevice(t, browser, phone);
  const laptop = await newDevice(t, browser, desktop);
  await leadersPhone.addInitScript(() => {
    navigator.share = async (shared) => console.info(`shared ${shared?.url}`);
  });
  const ids = async () => (await server.people()).map(({ name, id }) => `${name} ${id}`).sort();
  const leader = await Tab.open(leadersPhone, linkTo(server, "#name=Ann"));
  let link = "";
  /** @type {Tab} */
  let guest;
  /** @type {Tab} */
  let pair;

  await t.test("is opened, and its link goes to the share sheet", async () => {
    await leader.openParty();
    await leader.press("INVITE");
    await leader.press("SHARE LINK");
    link = (await leader.logs("shared ")).slice("shared ".length);
    assert.match(link, /\/#party=[A-Z]{6}$/);
    assert.equal(leader.page.url(), link);
    await leader.page.evaluate(() => history.back());
  });

  await t.test("is joined by a link that a chat has mangled, and by the code of one cut short", async () => {
    guest = await Tab.open(guestsPhone, `${link.replace("#party=", "?fbclid=1#party%3D")}).`);
    await guest.enter("NAME", "Bob");
    await guest.shows("READY");
    assert.equal(guest.page.url(), link);

    pair = await Tab.open(laptop, `${link.slice(0, -2)}&name=Cy`);
    await pair.shows("looks damaged");
    await pair.enter("PARTY CODE", link.slice(-6).toLowerCase());
    await pair.press("PLAYERS HERE");
    await pair.page.keyboard.press("w");
    await pair.press("DONE");
    await server.person("Player 2");
  });

  await t.test("starts, which closes a Say box", async () => {
    await guest.press("SAY");
    await guest.page.locator("#text:focus").waitFor();
    await leader.press("START");
    await guest.page.locator("dialog").waitFor({ state: "hidden" });
    await guest.shows("TIME");
  });

  await t.test("takes back a guest who closes the tab and opens the link again", async () => {
    const before = await ids();
    await guest.page.close();
    await server.person("Bob", "away");
    guest = await Tab.open(guestsPhone, link);
    await guest.shows("TIME");
    assert.deepEqual(await ids(), before);
  });

  await t.test("takes back both at a keyboard after a reload", async () => {
    const before = await ids();
    await pair.page.reload();
    await pair.shows("Player 2 steers with WASD");
    await server.person("Cy");
    await server.person("Player 2");
    assert.deepEqual(await ids(), before);
  });

  await t.test("goes on under another leader when its own leaves", async () => {
    await leader.press("Menu");
    await leader.press("LEAVE");
    await guest.press("Menu");
    await guest.press("TO THE LOBBY");
    // On a slow machine a round has ended by now, and the leader is asked first.
    if ((await guest.screen()).text.includes("END THIS CUP?")) await guest.press("END IT");
    await pair.shows("READY");
    await guest.press("START");
    await pair.shows("TIME");
  });
});
