// The link on a big screen that was opened as localhost. tests/websocket/invitation.sh has the server's side.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server } from "./programs.js";
import { desktop, launch, newDevice, Tab } from "./tab.js";

const browser = await launch();
after(() => browser.close());

test("the big screen shows the address that the server gives, and follows it", async (t) => {
  const { port } = await Server.start(t);
  const device = await newDevice(t, browser, desktop);
  let link = "http://192.0.2.20:7333/";
  await device.route("**/invitation", (route) => route.fulfill({ body: `${link}\n` }));
  const screen = await Tab.open(device, `http://localhost:${port}/#screen`);
  await screen.shows(`${link}#party=`);
  link = "http://198.51.100.20:7333/";
  await screen.shows(`${link}#party=`);
});

test("where the server does not know its address, the host types it once", async (t) => {
  const { port } = await Server.start(t); // it is bound to 127.0.0.1
  const device = await newDevice(t, browser, desktop);
  const screen = await Tab.open(device, `http://localhost:${port}/#screen`);
  await screen.shows("cannot tell the address");
  assert.doesNotMatch((await screen.screen()).text, /localhost/);
  await screen.press("Type the address");
  await screen.shows("ADDRESS");
  await screen.page.keyboard.type("192.0.2.20\n");
  await screen.shows(`http://192.0.2.20:${port}/#party=`);

  const nextEvening = await Tab.open(device, `http://localhost:${port}/#screen`);
  await nextEvening.shows(`http://192.0.2.20:${port}/#party=`);
});

test("an address is taken as people type it, and refused if others cannot open it", async (t) => {
  const { port } = await Server.start(t);
  const { page } = await Tab.open(await newDevice(t, browser, desktop), `http://localhost:${port}/`);
  const cases = {
    " 192.0.2.20 ": `http://192.0.2.20:${port}/`,
    "http://NAS.local": `http://nas.local:${port}/`,
    "nas.local:80": "http://nas.local/",
    "[2001:db8::7]:8080": "http://[2001:db8::7]:8080/",
    "https://snake.example.org/games/index.html#screen": "https://snake.example.org/games/",
    "https://ann:secret@snake.example.org/games": "https://snake.example.org/games/",
    "": "",
    "localhost:7333": "",
    "127.0.1.1": "",
    "192.0.2": "",
    "192.0.2.300": "",
    "my laptop": "",
    "javascript://nas.local": "",
    [`nas.local/${"a".repeat(300)}`]: "",
  };
  const links = await page.evaluate(async (texts) => {
    /** @type {typeof import("../../client/web/page/invitation.js")} */
    const { Invitation } = await import(new URL("invitation.js", location.href).href);
    const invitation = new Invitation();
    return texts.map((text) => [text, invitation.type(text) ? invitation.link : ""]);
  }, Object.keys(cases));
  assert.deepEqual(Object.fromEntries(links), cases);
});
