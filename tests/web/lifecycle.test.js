// What happens to a page: reloads, sleep, other tabs, bad networks, and what it says when it cannot go on.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { calmRoom, Rival, Server, until } from "./programs.js";
import { Relay } from "./relay.js";
import { desktop, launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

const asAnn = "#room=arena&name=Ann";

test("the seat outlasts", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const rival = new Rival(t, server);
  const relay = await Relay.start(t, server.port);
  const tab = await Tab.open(await newDevice(t, browser, desktop), linkTo(relay, asAnn));
  const { id } = await server.person("Ann");
  /**
   * @param {string} name
   * @param {() => Promise<unknown>} mishap
   */
  const outlasts = (name, mishap) =>
    t.test(name, async () => {
      await rival.seesTurn("Ann", tab.arrow);
      tab.log = [];
      await mishap();
      await rival.seesTurn("Ann", tab.arrow);
      assert.equal((await server.person("Ann")).id, id);
    });

  await outlasts("a reload", async () => {
    await tab.page.reload();
    await tab.logs("resumed in room");
  });
  await outlasts("a change of network", async () => {
    relay.changeNetwork();
    await tab.logs("resumed in room");
  });
  await outlasts("a dial that is never answered", async () => {
    relay.toIgnore = 1;
    relay.changeNetwork();
    await tab.shows("cannot be reached");
    await tab.logs("resumed in room");
  });
  await outlasts("a change of network in a hidden tab", async () => {
    const show = await tab.hide();
    relay.changeNetwork();
    await tab.logs("resumed in room");
    await show();
  });
  await outlasts("a locked phone, which stops the page's scripts", async () => {
    const devTools = await tab.page.context().newCDPSession(tab.page);
    await devTools.send("Debugger.enable");
    await devTools.send("Debugger.pause");
    await server.person("Ann", "away");
    await devTools.detach();
    await server.person("Ann");
  });
});

test("a page whose inputs are often late opens a spare socket, and plays on over both", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const rival = new Rival(t, server);
  const device = await newDevice(t, browser, desktop);
  await device.addInitScript(() => {
    const { send } = WebSocket.prototype;
    /** @type {WebSocket | undefined} */
    let first;
    let inputs = 0;
    WebSocket.prototype.send = function (message) {
      first ??= this;
      const lost = this === first && message instanceof Uint8Array && message[0] === 1 && inputs++ % 8 >= 2;
      if (!lost) send.call(this, message);
    };
  });
  const tab = new Tab(await device.newPage());
  /** The messages that each socket has received. @type {number[]} */
  const received = [];
  tab.page.on("websocket", (socket) => {
    const index = received.push(0) - 1;
    socket.on("framereceived", () => (received[index] = (received[index] ?? 0) + 1));
  });
  await tab.page.goto(linkTo(server, asAnn));
  await until(
    () => `updates on a second socket: ${received}`,
    () => (received[1] ?? 0) > 30,
  );
  await rival.seesTurn("Ann", tab.arrow);
  assert.equal(received.length, 2);
  assert.ok(!tab.log.some((line) => line.includes("resumed")));
});

test("a hidden tab stays connected without timers, and its snake stands still", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const rival = new Rival(t, server);
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server, asAnn));
  await rival.sees("Ann");
  const show = await tab.hide();
  await rival.sees("Ann", "suspended");
  const pastTimeOut = rival.tick + 6 * 30;
  await until("longer than a silent connection lasts", () => rival.tick > pastTimeOut);
  await rival.sees("Ann", "suspended");
  await server.person("Ann");
  assert.ok(!tab.log.includes("link lost"));
  await show();
  await rival.seesTurn("Ann", tab.arrow);
});

test("a second tab is a second player, even as a duplicate of the first", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const device = await newDevice(t, browser, desktop);
  const first = await Tab.open(device, linkTo(server, asAnn));
  await first.shows("SCORE");
  await first.page.reload();
  await first.logs("resumed in room");

  // Like Duplicate Tab, this copies the tab's session storage.
  await first.page.evaluate(() => void open(location.href));
  const [one, other] = [await server.person("Ann"), await server.person("Ann (2)")];
  assert.equal(one.identity, other.identity);
});

test("without storage it still plays", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const device = await newDevice(t, browser, desktop);
  await device.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  const tab = await Tab.open(device, linkTo(server, "#room=arena"));
  await tab.shows("YOUR NAME");
  await tab.page.keyboard.type("Ann\n");
  await new Rival(t, server).seesTurn("Ann", tab.arrow);
  assert.deepEqual(tab.errors, []);
});

test("a browser that is too old is told which ones work", async (t) => {
  const device = await newDevice(t, browser, desktop);
  await device.addInitScript(() => Reflect.deleteProperty(WebAssembly, "Tag"));
  const { page } = await Tab.open(device, linkTo(await Server.start(t)));
  await page.getByText("This browser is too old").waitFor();
});

test("a failed download offers a reload, which mends it", async (t) => {
  const server = await Server.start(t);
  const device = await newDevice(t, browser, desktop);
  for (const file of ["game.wasm", "socket.js"]) {
    await device.route(`**/${file}`, (route) => route.abort());
    const tab = await Tab.open(device, linkTo(server));
    await tab.page.getByText("could not be downloaded").waitFor();
    await device.unrouteAll();
    await Promise.all([tab.page.waitForEvent("load"), tab.page.getByText("RELOAD", { exact: true }).click()]);
    await tab.shows("PLAY WITH FRIENDS");
    await tab.page.close();
  }
});

test("an exception in the game is shown with its cause", async (t) => {
  const device = await newDevice(t, browser, desktop);
  await device.addInitScript(() => localStorage.setItem("glitch-snake/identity.key", "nonsense"));
  const { page } = await Tab.open(device, linkTo(await Server.start(t)));
  await page.getByText(/^identity.key is damaged/).waitFor();
});

test("a bad link and a server that has gone each get a sentence, and it gets in when the server is back", async (t) => {
  const server = await Server.start(t);
  const tab = await Tab.open(await newDevice(t, browser, desktop), linkTo(server, `#room=${"x".repeat(99)}`));
  await tab.shows("This link cannot be used");
  await server.stop();
  await tab.page.goto(linkTo(server, asAnn));
  await tab.shows("server does not answer");

  await server.run();
  await server.person("Ann");
});

test("the rooms are listed, and one is joined, over a round trip of 1.5 s", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const relay = await Relay.start(t, server.port);
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(relay, "#name=Ann"));
  await tab.shows("PLAY");
  relay.roundTripMs = 1500;
  await tab.press("JOIN");
  await tab.press("arena");
  await tab.shows("SCORE");
});
