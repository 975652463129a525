// The page behind proxies, sound and unsound, and what it offers to chats and home screens.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { after, test } from "node:test";
import { calmRoom, Server, until } from "./programs.js";
import { launch, linkTo, newDevice, phone, Tab } from "./tab.js";

/** @import { IncomingMessage } from "node:http" */
/** @import { AddressInfo } from "node:net" */
/** @import { Scope } from "./programs.js" */

const browser = await launch();
after(() => browser.close());

/**
 * Serves the game under /snake, and cuts that off.
 * @param {Scope} scope
 * @param {Server} server
 * @param {{ dropsUpgrade?: boolean, changesHost?: boolean, agesPolicy?: boolean }} faults
 * @param {Server} [other] is served under /other
 */
async function startProxy(scope, { port }, faults, other) {
  const portFor = (/** @type {IncomingMessage} */ { url = "" }) =>
    other && url.startsWith("/other") ? other.port : port;
  const passedOn = (/** @type {IncomingMessage} */ { url = "", headers }) => ({
    path: /^\/(snake|other)/.test(url) ? `/${url.slice("/snake".length)}` : "/elsewhere",
    headers: {
      ...headers,
      ...(faults.changesHost && { host: `127.0.0.1:${port}` }),
      ...(faults.dropsUpgrade && { connection: "close" }),
    },
  });
  const proxy = createServer((asked, answer) => {
    request({ host: "127.0.0.1", port: portFor(asked), ...passedOn(asked) }, (reply) => {
      const policy = String(reply.headers["content-security-policy"]);
      if (faults.agesPolicy) reply.headers["content-security-policy"] = policy.replace("'wasm-unsafe-eval'", "");
      reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers));
    })
      .on("error", () => answer.destroy())
      .end();
  });
  proxy.on("upgrade", (asked, browserEnd) => {
    const { path, headers } = passedOn(asked);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const serverEnd = connect(portFor(asked), "127.0.0.1").on("error", () => browserEnd.destroy());
    serverEnd.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    browserEnd.on("error", () => serverEnd.destroy());
    browserEnd.pipe(serverEnd).pipe(browserEnd);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  scope.after(() => proxy.close());
  return /** @type {AddressInfo} */ (proxy.address());
}

test("under a sub-path, a link works without its slash, and with its # escaped", async (t) => {
  const server = await Server.start(t, ...calmRoom);
  const proxy = await startProxy(t, server, {});
  for (const [name, path] of Object.entries({ Ann: "snake#", Bob: "snake/%23" })) {
    const device = await newDevice(t, browser, phone);
    await (await device.newPage()).goto(linkTo(proxy, `${path}room=den&name=${name}`), { waitUntil: "commit" });
    assert.equal((await server.person(name)).room, "den");
  }
});

test("two servers under one origin each have their own remembered key", async (t) => {
  const servers = { snake: await Server.start(t, ...calmRoom), other: await Server.start(t, ...calmRoom) };
  const proxy = await startProxy(t, servers.snake, {}, servers.other);
  const device = await newDevice(t, browser, phone);
  for (const [path, server] of Object.entries(servers)) {
    const { page } = await Tab.open(device, linkTo(proxy, `${path}/#room=den&name=Ann`));
    await server.person("Ann");
    const journal = () => page.evaluate(() => localStorage.getItem("glitch-snake/journal.toml"));
    await until(`the key of /${path}`, async () => (await journal())?.includes(`:${proxy.port}/${path}"`));
  }
});

for (const { fault, shown, logged } of [
  { fault: "dropsUpgrade", shown: "must pass on the Upgrade header", logged: /a proxy keeps browsers out/ },
  { fault: "changesHost", shown: "must pass on the Host header", logged: /its Host header is "127\.0\.0\.1:/ },
]) {
  test(`a proxy that ${fault} is named to the player and in the log`, async (t) => {
    const server = await Server.start(t, ...calmRoom);
    const proxy = await startProxy(t, server, { [fault]: true });
    const { page } = await Tab.open(await newDevice(t, browser, phone), linkTo(proxy, "snake/#room=arena&name=Ann"));
    await page.getByRole("alert").getByText(shown).waitFor();
    await until(
      () => `${logged} in: ${server.log}`,
      () => logged.test(server.log),
    );
    await page.getByRole("alert").tap();
    await page.getByRole("alert").waitFor({ state: "hidden" });
  });
}

test("the page has a preview picture at a whole address, and a manifest that Chromium accepts", async (t) => {
  const server = await Server.start(t);
  const tab = await Tab.open(await newDevice(t, browser, phone), linkTo(server));
  await tab.shows("LEADERBOARD");
  const picture = await tab.page.locator('meta[property="og:image"]').getAttribute("content");
  assert.equal(picture, linkTo(server, "preview.png"));

  const devTools = await tab.page.context().newCDPSession(tab.page);
  const { errors, data } = await devTools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  /** @type {{ src: string }[]} */
  const icons = JSON.parse(data ?? "").icons;
  const widths = await tab.page.evaluate(
    (sources) => {
      const images = sources.map((src) => Object.assign(new Image(), { src }));
      return Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth)));
    },
    [picture, ...icons.map(({ src }) => src)],
  );
  assert.deepEqual(widths, [1200, 192, 512]);
});

test("a browser whose policy cannot allow WebAssembly is told that it is too old", async (t) => {
  const proxy = await startProxy(t, await Server.start(t), { agesPolicy: true });
  const { page } = await Tab.open(await newDevice(t, browser, phone), linkTo(proxy, "snake/"));
  await page.getByText("This browser is too old").waitFor();
});

test("when Safari opens no WebSocket, the player is told what to try on the phone", async (t) => {
  const device = await newDevice(t, browser, phone);
  await device.addInitScript(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
  const proxy = await startProxy(t, await Server.start(t), { dropsUpgrade: true });
  const { page } = await Tab.open(device, linkTo(proxy, "snake/#room=arena&name=Ann"));
  await page.getByRole("alert").getByText("Private Relay").waitFor();
});
