// The page's figures, as a phone with an empty cache: bytes and time from a link to the player's snake, and frame time.
import { setTimeout } from "node:timers/promises";
import { Server } from "./programs.js";
import { Relay } from "./relay.js";
import { launch, linkTo, newDevice, phone, Tab } from "./tab.js";

const link = { megabits: 10, roundTripMs: 50 };
const loads = 5;
const cpuSlowdown = 4;
const playSeconds = 15;

/** @type {(() => unknown)[]} */
const cleanUps = [];
const scope = { after: (/** @type {() => unknown} */ cleanUp) => cleanUps.unshift(cleanUp) };

const browser = await launch(...process.argv.slice(2));
scope.after(() => browser.close());
const server = await Server.start(scope, "room.bots=16", "room.round_seconds=0");

/** Opens the link, and returns when a frame has shown the level of the player's own snake. */
async function load(/** @type {string} */ room) {
  const relay = await Relay.start(scope, server.port, link);
  const tab = await Tab.open(await newDevice(scope, browser, phone), linkTo(relay, `#room=${room}&name=Ann`));
  const milliseconds = await tab.page.evaluate(async () => {
    /** @type {typeof import("../../client/web/page/main.js")} */
    const main = await import(new URL("main.js", location.href).href);
    const game = await main.started;
    while (!game?.transcript().includes("LEVEL")) await new Promise(requestAnimationFrame);
    return performance.now();
  });
  return { tab, milliseconds, bytes: relay.bytes };
}

/**
 * The main thread's CPU time for each frame: in the page's own code, and in all. Without a GPU, the second includes
 * filling the canvas's pixels.
 */
async function frameTime(/** @type {Tab} */ tab) {
  const devTools = await tab.page.context().newCDPSession(tab.page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: cpuSlowdown });
  const counter = await tab.page.evaluateHandle(() => {
    const count = { frames: 0 };
    const onFrame = () => {
      ++count.frames;
      requestAnimationFrame(onFrame);
    };
    onFrame();
    return count;
  });
  const sample = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    const ms = (/** @type {string} */ metric) => 1000 * (metrics.find(({ name }) => name === metric)?.value ?? NaN);
    const frames = await counter.evaluate(({ frames }) => frames);
    return { script: ms("ScriptDuration"), all: ms("TaskDuration"), frames };
  };
  await setTimeout(5000); // for the optimising compiler
  const before = await sample();
  for (let turn = 0; turn < playSeconds; ++turn) {
    await tab.arrow(turn % 2 ? "up" : "right");
    await setTimeout(1000);
  }
  const after = await sample();
  const frames = after.frames - before.frames;
  return { frames, script: (after.script - before.script) / frames, all: (after.all - before.all) / frames };
}

try {
  const times = [];
  let bytes = 0;
  for (let count = 0; count < loads; ++count) {
    const loaded = await load(`room-${count}`);
    times.push(Math.round(loaded.milliseconds));
    bytes = Math.max(bytes, loaded.bytes);
    await loaded.tab.page.close();
  }
  times.sort((one, other) => one - other);
  console.log(`Transferred before play, both ways: ${Math.round(bytes / 1000)} kB`);
  console.log(`Link to snake at ${link.megabits} Mbit/s and ${link.roundTripMs} ms: ${times.join(", ")} ms`);
  const { frames, script, all } = await frameTime((await load("arena")).tab);
  console.log(`A frame of 16 snakes, CPU slowed ${cpuSlowdown} times, as the mean of ${frames}:`);
  console.log(`  ${script.toFixed(1)} ms in the page's code, ${all.toFixed(1)} ms in all`);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
