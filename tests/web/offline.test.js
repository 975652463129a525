// The page with no network, and an upgrade of its server under it. Only localhost and TLS allow a service worker.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { project, Server, until } from "./programs.js";
import { launch, newDevice, phone, Tab } from "./tab.js";

/** @import { Scope } from "./programs.js" */

const browser = await launch();
after(() => browser.close());

/**
 * Marks the scripts of a page as those of a release.
 * @param {string} folder
 * @param {number} release
 */
function stamp(folder, release) {
  for (const name of ["boot", "main", "game", "socket"]) {
    appendFileSync(join(folder, `${name}.js`), `\n;(globalThis.releases ??= {}).${name} = ${release};\n`);
  }
}

/** @param {Tab} tab */
async function releasesIn(tab) {
  await tab.shows("PLAY WITH FRIENDS");
  return tab.page.evaluate(() => Object.values(Reflect.get(globalThis, "releases")).join(""));
}

/**
 * Waits until the page that the server has now is stored whole.
 * @param {Tab} tab
 */
function stored(tab) {
  const isWhole = async () => {
    await navigator.serviceWorker.ready;
    const replies = [await fetch("./"), await caches.match("index.html", { ignoreVary: true })];
    return new Set(replies.map((reply) => reply?.headers.get("x-page-version"))).size === 1;
  };
  return until("the page to be stored", () => tab.page.evaluate(isWhole));
}

/** @param {Scope} scope */
async function firstVisit(scope) {
  const folder = mkdtempSync(join(tmpdir(), "page-"));
  cpSync(`${project}build/web`, folder, { recursive: true });
  stamp(folder, 1);
  const server = await Server.start(scope, `web.root=${folder}`);
  const device = await newDevice(scope, browser, phone);
  const link = `http://localhost:${server.port}/`;
  const tab = await Tab.open(device, link);
  await stored(tab);
  return { folder, server, device, link, tab };
}

test("a page that has been opened once plays solo and the daily with its server gone", async (t) => {
  const { server, device, link, tab: first } = await firstVisit(t);
  await first.page.close();
  await server.stop();

  const tab = await Tab.open(device, link);
  await tab.press("PLAY");
  await tab.shows("HUNGER");
  for (const label of ["Menu", "LEAVE", "DAILY"]) await tab.press(label);
  await tab.shows("Played alone");
  await tab.page.waitForURL(/#daily$/);
  await tab.page.reload();
  await tab.shows("GAME OVER");

  await server.run();
  await tab.press("TRY AGAIN");
  await tab.enter("NAME", "Ann");
  assert.equal((await server.person("Ann")).room, "daily");
});

test("the first visit after an upgrade has only the new files, and so has the next with no server", async (t) => {
  const { folder, server, device, link } = await firstVisit(t);
  await server.stop();
  stamp(folder, 2);
  assert.equal(await releasesIn(await Tab.open(device, link)), "1111");

  await server.run();
  const tab = await Tab.open(device, link);
  assert.equal(await releasesIn(tab), "2222");
  await stored(tab);
  await server.stop();
  assert.equal(await releasesIn(await Tab.open(device, link)), "2222");
});

for (const [network, status] of /** @type {const} */ ([
  ["a proxy whose server is down", 502],
  ["a network that never answers", undefined],
])) {
  test(`the stored page opens behind ${network}`, async (t) => {
    const { server, device, link } = await firstVisit(t);
    await server.stop();
    const proxy = createServer((_request, reply) => status && reply.writeHead(status).end());
    t.after(() => proxy.close().closeAllConnections());
    await new Promise((listening) => proxy.listen(server.port, "127.0.0.1", () => listening(undefined)));
    assert.equal(await releasesIn(await Tab.open(device, link)), "1111");
  });
}
