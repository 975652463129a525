// Joining and playing, as a desktop and as a phone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { calmRoom, project, Rival, Server, until } from "./programs.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("a link seats a browser beside an ENet player, and keys work without a click", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const rival = new Rival(t, server, "--room", "a & b");
  const device = await newDevice(t, browser, desktop);
  /** @type {Set<string>} */
  const origins = new Set();
  device.on("request", (request) => origins.add(new URL(request.url()).origin));
  const tab = await Tab.open(device, linkTo(server, "#room=a%20%26%20b&name=Zo%C3%AB"));

  await tab.shows("Rival");
  await rival.seesTurn("Zoë", tab.arrow);
  assert.equal((await server.person("Zoë")).room, "a & b");
  assert.deepEqual([...origins], [new URL(linkTo(server)).origin]);
  assert.equal(await tab.page.evaluate(() => isSecureContext), false);
});

test("a phone is asked for a name once, and steers by swipes that chain, upright and sideways", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const rival = new Rival(t, server);
  const device = await newDevice(t, browser, phone);
  const tab = await Tab.open(device, linkTo(server, "#room=arena"));
  await tab.enter("NAME", "Ann");

  for (const viewport of [
    { width: 360, height: 640 },
    { width: 640, height: 360 },
  ]) {
    await tab.page.setViewportSize(viewport);
    const finger = await tab.finger();
    await rival.seesTurn("Ann", finger.slide);
    await rival.seesTurn("Ann", finger.slide);
    await finger.lift();
    assert.deepEqual(await tab.page.evaluate(() => [scrollX, scrollY, visualViewport?.scale]), [0, 0, 1]);
  }

  await tab.press("Menu");
  await tab.press("LEAVE");
  await tab.shows("PLAY WITH FRIENDS");
  await tab.page.goto(linkTo(server, "?again#room=tron"));
  await tab.logs('connected to room "tron"');
  assert.equal((await server.person("Ann")).room, "tron");
});

test("a password is asked for only by a server that has one, and outlasts a reload", async (t) => {
  const server = await Server.start(t, ...calmRoom, "server.password=öpen sesame");
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server, "#room=arena&name=Ann"));
  await tab.enter("PASSWORD", "wrong");
  await until("a second refusal", () => tab.log.filter((line) => line.includes("password")).length === 2);
  assert.deepEqual(await server.people(), []);

  await tab.enter("PASSWORD", "öpen sesame");
  await tab.shows("SCORE");
  assert.doesNotMatch(tab.page.url(), /sesame/);
  await tab.page.reload();
  await tab.logs("resumed in room");
});

test("names and chat stay text, and the menu copies the room's link", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const name = "<img src=x>";
  const device = await newDevice(t, browser, desktop);
  const tab = await Tab.open(device, linkTo(server, `#room=arena&name=${encodeURIComponent(name)}`));
  await tab.shows("SCORE");
  await tab.page.keyboard.type("t<b>hi</b>\n");
  await tab.shows(`${name}: <b>hi</b>`);
  await tab.page.locator("canvas", { hasText: "<b>hi</b>" }).waitFor();
  assert.equal(await tab.page.locator("img, b").count(), 0);

  await tab.press("Menu");
  await tab.press("COPY LINK");
  await tab.press("SAY");
  await tab.page.keyboard.press("Control+V");
  assert.equal(await tab.page.inputValue("#text"), linkTo(server, "#room=arena"));
});

test("solo play needs no server, and sounds after the first touch", async (t) => {
  const server = await Server.start(t);
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server));
  await tab.shows("PLAY WITH FRIENDS");
  await server.stop();
  const loudest = await tab.page.evaluateHandle(() => {
    const heard = { peak: 0 };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      for (const sample of this.buffer?.getChannelData(0) ?? []) heard.peak = Math.max(heard.peak, sample);
      start.call(this);
    };
    return heard;
  });

  await tab.press("PLAY");
  await tab.shows("SCORE");
  await until("a sound", () => loudest.evaluate(({ peak }) => peak > 0.05 && peak <= 1));

  const show = await tab.hide();
  await tab.logs("paused");
  await show();
  await tab.logs("playing on");
  assert.ok(!tab.log.includes("link lost"));
});

test("settings are kept, and reduced motion turns glitches off only at first", async (t) => {
  const server = await Server.start(t);
  const tab = await Tab.open(await newDevice(t, browser, { ...desktop, reducedMotion: "reduce" }), linkTo(server));
  const glitches = async () => (await tab.screen()).text.match(/(\w+)\W+GLITCHES/)?.[1];
  await tab.press("MORE");
  await tab.press("SETTINGS");
  assert.equal(await until("the setting", glitches), "off");
  await tab.press("GLITCHES");
  await until("a change", async () => (await glitches()) !== "off");
  const chosen = await glitches();

  await tab.page.reload();
  await tab.press("MORE");
  await tab.press("SETTINGS");
  assert.equal(await until("the setting", glitches), chosen);
});

test("a replay opens from a file, and another kind of file is refused by name", async (t) => {
  const server = await Server.start(t);
  const tab = await Tab.open(await newDevice(t, browser, desktop), linkTo(server));
  const choose = async (/** @type {string} */ file) => {
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("OPEN A FILE")]);
    await chooser.setFiles(project + file);
  };
  await tab.press("MORE");
  await tab.press("REPLAYS");
  await choose("README.md");
  await tab.shows("README.md");
  assert.doesNotMatch((await tab.screen()).text, /\/README/);
  await choose("tests/fixtures/rules-1/arena.snakereplay");
  await tab.shows("TIME");
});
