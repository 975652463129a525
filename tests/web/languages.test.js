// The page in the browser's language or the chosen one, and what that costs to fetch.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { project, Server, until } from "./programs.js";
import { launch, linkTo, newDevice, phone, Tab } from "./tab.js";

/** @import { Scope } from "./programs.js" */

const browser = await launch();
after(() => browser.close());

/**
 * @param {Scope} scope
 * @param {string} locale
 */
async function phoneIn(scope, locale) {
  const device = await newDevice(scope, browser, { ...phone, locale });
  /** @type {string[]} */
  const fetched = [];
  device.on("request", (request) => fetched.push(...(request.url().match(/language-.*/) ?? [])));
  return { device, fetched };
}

/** @param {Tab} tab */
const languageOf = (tab) => tab.page.evaluate(() => `${document.documentElement.lang} ${document.dir}`);

test("a page speaks its browser's language, and fetches only that one and its letters", async (t) => {
  const server = await Server.start(t);
  const mexican = await phoneIn(t, "es-MX");
  const tab = await Tab.open(mexican.device, linkTo(server, "#room=arena"));
  await tab.shows("TU NOMBRE");
  await tab.press("NOMBRE");
  await tab.page.getByRole("button", { name: "ACEPTAR" }).waitFor();
  assert.equal(await languageOf(tab), "es ltr");
  assert.deepEqual(mexican.fetched.sort(), ["language-es.mo", "language-es.woff2"]);

  const italian = await phoneIn(t, "it-IT");
  await (await Tab.open(italian.device, linkTo(server))).shows("PLAY WITH FRIENDS");
  assert.deepEqual(italian.fetched, []);
});

test("a language from the settings outlasts a reload, and is the only one that is kept for offline play", async (t) => {
  const server = await Server.start(t);
  const { device } = await phoneIn(t, "de-DE");
  const tab = await Tab.open(device, `http://localhost:${server.port}/`);
  for (const label of ["MEHR", "EINSTELLUNGEN", "SPRACHE", "العربية"]) await tab.press(label);
  await tab.shows("الإعدادات");
  assert.equal(await languageOf(tab), "ar rtl");
  const kept = async () => {
    const caching = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return caching.flat().flatMap(({ url }) => url.match(/language-.*|index.html/) ?? []);
  };
  const whole = "index.html,language-ar.mo,language-ar.woff2";
  await until("Arabic alone to be kept", async () => (await tab.page.evaluate(kept)).sort().join() === whole);
  await server.stop();
  await tab.page.reload();
  await tab.shows("العب مع أصدقائك");
});

test("a browser that is too old is told so in its language", async (t) => {
  const { device } = await phoneIn(t, "fr-CA");
  await device.addInitScript(() => Reflect.deleteProperty(WebAssembly, "Tag"));
  const { page } = await Tab.open(device, linkTo(await Server.start(t)));
  await page.getByText("Ce navigateur est trop ancien").waitFor();
});

test("a catalogue that does not arrive leaves the game in English", async (t) => {
  const { device } = await phoneIn(t, "ru");
  await device.route("**/*.mo", (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }));
  const tab = await Tab.open(device, linkTo(await Server.start(t)));
  await tab.shows("PLAY WITH FRIENDS");
});

test("no language adds over 60 kB to the page", () => {
  const tags = readdirSync(`${project}client/languages`).flatMap((name) => name.match(/.*(?=\.po$)/) ?? []);
  assert.ok(tags.length >= 8);
  for (const tag of tags) {
    const files = ["mo", "woff2"].map((kind) => readFileSync(`${project}build/web/language-${tag}.${kind}`));
    const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
    assert.ok(bytes <= 60_000, `${tag} takes ${bytes} bytes`);
  }
});
