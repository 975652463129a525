// The address bar, Back, and what a tab keeps.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { calmRoom, Server, until } from "./programs.js";
import { launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("Back does what Escape does, also after a reload, and leaves only from the title", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server, "#room=arena&name=Ann"));
  const back = async () => {
    await tab.page.waitForFunction(() => history.state?.upper);
    await tab.page.evaluate(() => history.back());
  };
  await tab.shows("SCORE");
  await back();
  await tab.shows("PLAY ON");
  await tab.press("SAY");
  await tab.page.locator("#text:focus").waitFor();
  await back();
  await tab.page.locator("dialog").waitFor({ state: "hidden" });
  await back();
  await until("the menu to close", async () => !(await tab.screen()).text.includes("PLAY ON"));

  await tab.page.waitForFunction(() => history.state?.upper);
  await tab.page.reload();
  await tab.logs("resumed in room");
  await tab.shows("SCORE");
  await back();
  await tab.press("LEAVE");
  await tab.page.waitForURL(linkTo(server));
  await back();
  await tab.page.waitForURL("about:blank");
});

test("the address drops the name and keeps the room, through a rename and an ending", async (t) => {
  const server = await Server.start(t, ...calmRoom, "server.password=sesame");
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server, "#room=arena&name=Ann"));
  await tab.enter("PASSWORD", "sesame");
  const { id } = await server.person("Ann");
  await tab.press("Menu");
  await tab.press("SETTINGS");
  await tab.enter("NAME", "Bea");
  await server.admin("kick", `${id}`);
  await tab.shows("NO GAME");
  assert.equal(tab.page.url(), linkTo(server, "#room=arena"));

  await tab.page.reload();
  await server.person("Bea");
  await tab.shows("SCORE");
  assert.doesNotMatch((await tab.screen()).text, /expired/);

  await tab.press("Menu");
  await tab.press("LEAVE");
  await tab.page.goto(linkTo(server, "#room=tron"));
  await tab.logs('connected to room "tron"'); // with no question for the password
});

test("a hi-score outlasts a tab that closes in mid-life", async (t) => {
  const server = await Server.start(t, "room.bots=0", "room.mode=tron", "room.width=200", "room.height=200");
  const device = await newDevice(t, browser, phone);
  const tab = await Tab.open(device, linkTo(server, "#room=den&name=Ann"));
  await until("a point", async () => /SCORE\W+0*[1-9]/.test((await tab.screen()).text));
  await tab.page.goto(linkTo(server, "licences.txt"));
  const journal = await tab.page.evaluate(() => localStorage.getItem("glitch-snake/journal.toml"));
  assert.match(journal ?? "", /tron = [1-9]/);
});

test("Forward returns to an invitation that Back has left, also from another site", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const link = linkTo(server, "#room=den");
  const tab = await Tab.open(await newDevice(t, browser, phone), link);
  const backToTheTitle = async () => {
    await tab.shows("NAME");
    await tab.page.waitForFunction(() => history.state?.upper);
    assert.equal(tab.page.url(), link);
    await tab.page.goBack();
    await tab.shows("LEADERBOARD");
    await tab.page.waitForURL(linkTo(server));
  };
  await backToTheTitle();
  await tab.page.goForward();
  await backToTheTitle();

  await tab.page.goBack();
  await tab.page.waitForURL("about:blank");
  await tab.page.goForward();
  await tab.shows("LEADERBOARD");
  await tab.page.goForward();
  await tab.enter("NAME", "Ann");
  assert.equal((await server.person("Ann")).room, "den");
});

test("Back and Forward move between two links that were opened in one tab", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server, "#room=den"));
  /** @param {string} fragment */
  const asksForNameAt = async (fragment) => {
    await tab.shows("NAME");
    await tab.page.waitForFunction((hash) => history.state?.upper && location.hash === hash, fragment);
  };
  await asksForNameAt("#room=den");
  await tab.page.goto(linkTo(server, "#room=attic"));
  await asksForNameAt("#room=attic");
  await tab.page.goBack();
  await tab.shows("LEADERBOARD");
  await tab.page.goBack();
  await asksForNameAt("#room=den");

  await tab.page.goForward();
  await tab.shows("LEADERBOARD");
  await tab.page.goForward();
  await tab.enter("NAME", "Ann");
  assert.equal((await server.person("Ann")).room, "attic");
});
