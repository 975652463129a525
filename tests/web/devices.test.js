// Input methods, hasty fingers, zoom, slow frames, and what a phone's browser withholds.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { calmRoom, project, Rival, Server, until } from "./programs.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("chat is typed with an input method and with dead keys", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const tab = await Tab.open(await newDevice(t, browser, desktop), linkTo(server, "#room=arena&name=Ann"));
  const devTools = await tab.page.context().newCDPSession(tab.page);
  /**
   * @param {string} key
   * @param {string} unfinished
   * @param {string} text
   */
  const compose = async (key, unfinished, text) => {
    const press = async (/** @type {string} */ code) => {
      for (const type of /** @type {const} */ (["rawKeyDown", "keyUp"])) {
        await devTools.send("Input.dispatchKeyEvent", { type, key, code, windowsVirtualKeyCode: 229 });
      }
    };
    await press("KeyM");
    await devTools.send("Input.imeSetComposition", { text: unfinished, selectionStart: 1, selectionEnd: 1 });
    await press("Enter");
    await devTools.send("Input.insertText", { text });
  };
  await tab.shows("SCORE");
  await tab.page.keyboard.press("t");
  await compose("Process", "へび", "蛇");
  await tab.page.keyboard.type(" caf");
  await compose("Dead", "´", "é");
  await tab.page.keyboard.press("Enter");
  await tab.shows("Ann: 蛇 café");
});

test("the second tap on a dialog's button does not reach the game", async (t) => {
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(await Server.start(t)));
  await tab.press("MORE");
  await tab.press("SETTINGS");
  await tab.press("NAME");
  const { x, y, width, height } = (await tab.page.getByText("CANCEL").boundingBox()) ?? assert.fail();
  const { text } = await tab.screen();
  const devTools = await tab.page.context().newCDPSession(tab.page);
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  const start = Date.now() / 1000 + 1; // stamped, so that a slow machine makes the same double tap
  for (const timestamp of [start, start + 0.2]) {
    await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await tab.page.locator("dialog").waitFor({ state: "hidden" });
  }
  assert.equal((await tab.screen()).text, text);
});

test("zoom enlarges the game, and a denser monitor does not", async (t) => {
  const tab = await Tab.open(await newDevice(t, browser, { viewport: null }), linkTo(await Server.start(t)));
  const devTools = await tab.page.context().newCDPSession(tab.page);
  /**
   * In the display's pixels.
   * @param {number} ratio
   * @param {number} zoom
   */
  const rowHeightAt = async (ratio, zoom) => {
    const size = { width: 1280 / zoom, height: 720 / zoom };
    await devTools.send("Emulation.setDeviceMetricsOverride", {
      ...size,
      deviceScaleFactor: ratio * zoom,
      mobile: false,
    });
    const wanted = { width: size.width, ratio: ratio * zoom };
    await tab.page.waitForFunction(({ width, ratio }) => innerWidth === width && devicePixelRatio === ratio, wanted);
    const { targets } = await tab.screen();
    assert.equal(await tab.page.evaluate(() => document.querySelector("canvas")?.width), 1280 * ratio);
    return targets[0]?.height ?? NaN;
  };
  await tab.shows("PLAY");
  const plain = await rowHeightAt(1, 1);
  assert.ok((await rowHeightAt(1, 1.25)) > plain);
  assert.equal(await rowHeightAt(1, 1), plain);
  assert.equal(await rowHeightAt(2, 1), 2 * plain);
});

test("what was drawn change by change equals the same picture drawn whole", async (t) => {
  const device = await newDevice(t, browser, { ...phone, reducedMotion: "reduce" });
  const tab = await Tab.open(device, linkTo(await Server.start(t)));
  await tab.press("MORE");
  await tab.press("REPLAYS");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("OPEN A FILE")]);
  await chooser.setFiles(`${project}tests/fixtures/rules-1/arena.snakereplay`);
  await until("the snakes to move", async () => /0:(0[4-9]|[1-9]\d)\//.test((await tab.screen()).text));
  await tab.page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  const picture = async () => {
    for (let frame = 0; frame < 2; ++frame) await tab.screen(); // the first takes the last step of the clock
    return tab.page.screenshot();
  };
  const byChanges = await picture();
  await tab.page.evaluate(() => dispatchEvent(new Event("contextrestored")));
  assert.ok(byChanges.equals(await picture()));
  await tab.page.locator("#dots").evaluate((dots) => dots.remove());
  assert.ok(!byChanges.equals(await picture()), "the dots are not seen");
});

test("a phone that has no font, 30 frames a second and no sound from a swipe plays, and stays awake", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const rival = new Rival(t, server);
  const device = await newDevice(t, browser, phone);
  await device.route("**/unifont.woff2", (route) => route.abort());
  await device.addInitScript(() => {
    window.requestAnimationFrame = (frame) => window.setTimeout(frame, 1000 / 30);
    Object.defineProperty(BaseAudioContext.prototype, "state", { value: "suspended" });
    const request = async () => {
      console.info("awake");
      return { release: () => console.info("may sleep") };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const tab = await Tab.open(device, linkTo(server, "#room=arena&name=Ann"));
  await tab.shows("SCORE");
  const finger = await tab.finger();
  for (let turn = 0; turn < 3; ++turn) await rival.seesTurn("Ann", finger.slide);
  await finger.lift();
  await tab.logs("Tap once for sound");

  const show = await tab.hide();
  await tab.logs("may sleep");
  await show();
  await until("the lock to be taken again", () => tab.log.filter((line) => line === "awake").length === 2);
});

test("an iPhone stays awake from its first tap, and is told of Silent Mode", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const device = await newDevice(t, browser, { ...phone, userAgent: "Mozilla/5.0 (iPhone)" });
  await device.addInitScript(() => {
    const request = async () => {
      const inGesture = window.event?.type === "touchend";
      console.info(inGesture ? "awake" : "no lock");
      if (!inGesture) throw new DOMException("", "NotAllowedError");
      return { release() {} };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const tab = await Tab.open(device, linkTo(server, "#room=arena&name=Ann"));
  await tab.logs("no lock");
  await tab.page.touchscreen.tap(180, 320);
  await tab.logs("awake");
  await tab.logs("Silent Mode");
});

test("the game starts where a policy forbids gamepads", async (t) => {
  const device = await newDevice(t, browser, desktop);
  const server = await Server.start(t);
  const link = `http://localhost:${server.port}/`; // gamepads need a secure context
  await device.route(link, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "permissions-policy": "gamepad=()" } });
  });
  const tab = await Tab.open(device, link);
  await tab.shows("LEADERBOARD");
  await assert.rejects(
    tab.page.evaluate(() => navigator.getGamepads()),
    /permissions policy/i,
  );
});
