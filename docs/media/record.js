// Remakes every picture in this folder, in Chromium. In the cup, this script steers four phones, and snake-bot is the
// other players. It needs ImageMagick, gifsicle, and what `./run test-web` sets up:
//
//     tests/web/run.sh build/bin "$PWD/docs/media/record.js"
//
// No two cups are alike, so look at the pictures before you keep them.
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { project, Server, until } from "../../tests/web/programs.js";
import { launch, newDevice, phone, Tab } from "../../tests/web/tab.js";

/** @typedef {[number, number]} Cell */
/** @typedef {{ kind: string, from: number }} Effect */
/** @typedef {{ name: string, steps: number, body: [Cell, ...Cell[]], heading: string, effects: Effect[] }} Snake */
/**
 * @typedef {{ type: string, tick: number, round: number, phase: string, mode: string, width: number, height: number,
 *   snakes: Snake[], walls: Cell[], food: Cell[], pickups: { cell: Cell }[] }} World
 */

const site = "http://snake.example.org";
const phoneNames = ["Ann", "Ben", "Cleo", "Dev"];
const botNames = ["Eva", "Finn"];
const frameMs = 100;
const ways = [
  { name: "up", opposite: "down", dx: 0, dy: -1 },
  { name: "right", opposite: "left", dx: 1, dy: 0 },
  { name: "down", opposite: "up", dx: 0, dy: 1 },
  { name: "left", opposite: "right", dx: -1, dy: 0 },
];

/** @param {string} name */
const picture = (name) => join(project, "docs/media", name);
/** @param {string[]} words */
const convert = (...words) => execFileSync("convert", words);

/**
 * Towards food or a pickup, by a way that leaves room for a key that comes a step late.
 * @param {World} world
 * @param {Snake} snake
 */
function bestWay(world, snake) {
  const taken = new Set([...world.walls, ...world.snakes.flatMap(({ body }) => body)].map(String));
  /** @type {(x: number, y: number) => boolean} */
  const free = (x, y) => x > 2 && y > 2 && x < world.width - 3 && y < world.height - 3 && !taken.has(`${x},${y}`);
  const goals = world.mode === "tron" ? [] : [...world.food, ...world.pickups.map(({ cell }) => cell)];
  const [x, y] = snake.body[0];
  const rated = ways.map((way) => {
    let run = 0;
    while (free(x + way.dx * (run + 1), y + way.dy * (run + 1))) ++run;
    const distance = Math.min(99, ...goals.map(([gx, gy]) => Math.abs(gx - x - way.dx) + Math.abs(gy - y - way.dy)));
    return { ...way, worth: 100 * Math.min(run, 3) - distance + (way.name === snake.heading ? 0.5 : run / 100) };
  });
  return rated.reduce((best, way) => (way.worth > best.worth ? way : best));
}

/**
 * @param {Tab} tab
 * @param {string} name
 * @returns {(world: World) => void}
 */
function steering(tab, name) {
  let last = { steps: -1, way: "" };
  return (world) => {
    const snake = world.snakes.find((one) => one.name === name);
    if (!snake || snake.steps === last.steps || world.phase !== "playing") return;
    const turnIsOnItsWay = snake.steps === last.steps + 1 && snake.heading !== last.way;
    if (turnIsOnItsWay) return;
    const way = bestWay(world, snake);
    last = { steps: snake.steps, way: way.name };
    const mirrored = snake.effects.some(({ kind, from }) => kind === "mirror" && from <= world.tick);
    if (way.name !== snake.heading) tab.arrow(mirrored ? way.opposite : way.name);
  };
}

/** @typedef {{ time: number, png: string }[]} Film */

/**
 * Films a tab from inside by stacking its layers, which costs far less than screenshots do.
 * @param {Tab} tab
 * @returns {Promise<() => Promise<Film>>} ends the film
 */
async function film(tab) {
  const stop = await tab.page.evaluateHandle((frameMs) => {
    /** @type {Film} */
    const frames = [];
    const flat = Object.assign(document.createElement("canvas"), { width: innerWidth, height: innerHeight });
    const context = /** @type {CanvasRenderingContext2D} */ (flat.getContext("2d"));
    const boxOf = (/** @type {Element} */ element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return /** @type {const} */ ([x, y, width, height]);
    };
    const png = () => {
      context.fillStyle = document.documentElement.style.background;
      context.fillRect(0, 0, flat.width, flat.height);
      for (const layer of document.querySelectorAll("canvas:not(#display)")) {
        if (!(layer instanceof HTMLCanvasElement) || !layer.parentElement || !(layer.width * layer.height)) continue;
        const clip = new Path2D();
        clip.rect(...boxOf(layer.parentElement));
        context.save();
        context.clip(clip);
        context.imageSmoothingEnabled = false;
        context.drawImage(layer, ...boxOf(layer));
        context.restore();
      }
      return flat.toDataURL().split(",")[1] ?? "";
    };
    const timer = setInterval(() => frames.push({ time: Date.now(), png: png() }), frameMs);
    return () => {
      clearInterval(timer);
      return frames;
    };
  }, frameMs);
  return () => stop.evaluate((run) => run());
}

/**
 * A file of what the film shows at that time.
 * @param {Film} frames
 * @param {number} time
 * @param {number} number
 */
function still(frames, time, number) {
  const file = join(tmpdir(), `still-${number}.png`);
  writeFileSync(file, frames.find((frame) => frame.time >= time)?.png ?? "", "base64");
  return file;
}

/**
 * @param {Tab} tab
 * @param {string} name
 */
async function photograph(tab, name) {
  await tab.page.screenshot({ path: picture(name) });
  convert(picture(name), "-strip", "+dither", "-colors", "128", picture(name));
}

/**
 * The big screen, with the pads two by two beside it.
 * @param {Film[]} films
 * @param {{ from: number, seconds: number }[]} clips
 */
function cut(films, clips) {
  const times = clips.flatMap(({ from, seconds }) =>
    Array.from({ length: (1000 * seconds) / frameMs }, (_, frame) => from + frame * frameMs),
  );
  const frames = times.map((time, frame) => {
    const [screen = "", ...pads] = films.map((frames, number) => still(frames, time, number));
    const row = (/** @type {string[]} */ two) => ["(", ...two, "-scale", "50%", "-border", "10x20", "+append", ")"];
    const file = join(tmpdir(), `frame-${frame}.gif`);
    const beside = ["(", ...row(pads.slice(0, 2)), ...row(pads.slice(2)), "-append", ")"];
    convert("-bordercolor", "#30343a", screen, ...beside, "+append", "+repage", "+dither", file);
    return file;
  });
  const flags = ["--no-warnings", "-O3", "--colors=128", "--loopcount", `--delay=${frameMs / 10}`];
  execFileSync("gifsicle", [...flags, ...frames, "--output", picture("cup.gif")]);
}

/** @type {(() => unknown)[]} */
const cleanUps = [];
const scope = { after: (/** @type {() => unknown} */ cleanUp) => cleanUps.unshift(cleanUp) };
const server = await Server.start(scope);
const browser = await launch(
  "--disable-gpu",
  `--host-resolver-rules=MAP snake.example.org 127.0.0.1:${server.port}, MAP * ~NOTFOUND`,
  `--unsafely-treat-insecure-origin-as-secure=${site}`,
);
scope.after(() => browser.close());

/**
 * At 30 frames a second, so that two cores keep up with five of them.
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function slowDevice(options) {
  const device = await newDevice(scope, browser, options);
  await device.addInitScript(() => {
    window.requestAnimationFrame = (frame) => window.setTimeout(() => frame(performance.now()), 30);
  });
  return device;
}

// A phone that shows the board, in a room whose snakes have had time to grow.
const opener = spawn("snake-bot", [`udp://127.0.0.1:${server.port}`, "--name", "Ben"]);
await setTimeout(40_000);
const alone = await Tab.open(await slowDevice(phone), `${site}/#room=arena&name=Ann`);
await alone.shows("SCORE");
await setTimeout(1500);
await photograph(alone, "phone.png");
await alone.page.close();
opener.kill();

const television = await slowDevice({ viewport: { width: 1280, height: 720 } });
const screen = await Tab.open(television, `${site}/#screen`);
await screen.page.waitForURL(/&screen$/);
await screen.page.mouse.click(900, 400);
const party = new URL(screen.page.url()).hash.slice(1).replace("&screen", "");

/** @param {string[]} flags */
function startBot(...flags) {
  const bot = spawn("snake-bot", [`udp://127.0.0.1:${server.port}`, "--room", party, ...flags]);
  scope.after(() => bot.kill());
  return bot;
}

/** @param {string} name */
async function joinByPhone(name) {
  const device = await slowDevice({ ...phone, deviceScaleFactor: 1 });
  const tab = await Tab.open(device, `${site}/#${party}&pad&name=${name}`);
  await screen.shows(name);
  return { tab, steer: steering(tab, name) };
}

const [leaderName = "", ...guestNames] = phoneNames;
const leader = await joinByPhone(leaderName);
const pads = [leader, ...(await Promise.all(guestNames.map(joinByPhone)))];
for (const name of botNames) startBot("--name", name);
for (const label of ["OPTIONS", "ROUNDS<", "ROUNDS<", "TIME<", "TIME<", "BACK"]) {
  await leader.tab.press(label);
  await setTimeout(300);
}
await screen.shows("a cup of 3 rounds");
await photograph(screen, "lobby.png");
await leader.tab.press("START");

/** @type {(World & { time: number })[]} */
const history = [];
createInterface({ input: startBot("--spectate", "--stdio").stdout }).on("line", (line) => {
  /** @type {World} */
  const world = JSON.parse(line);
  if (world.type !== "tick") return;
  history.push({ ...world, time: Date.now() });
  for (const { steer } of pads) steer(world);
});
/** @type {(round: number, phase: string) => Promise<number>} */
const start = async (round, phase) => {
  const found = () => history.find((world) => world.round === round && world.phase === phase);
  return (await until(`round ${round}: ${phase}`, found)).time;
};

await start(1, "results");
const cameras = await Promise.all([screen, ...pads.map(({ tab }) => tab)].map(film));
const second = await start(2, "playing");
const third = await start(3, "playing");
await setTimeout(11_000);
const films = await Promise.all(cameras.map((stop) => stop()));
await screen.shows("CHAMPION");
await setTimeout(6000);
await photograph(screen, "podium.png");
for (const cleanUp of cleanUps) await cleanUp();

cut(films, [
  { from: second + 4000, seconds: 5 },
  { from: third - 4000, seconds: 3.8 },
  { from: third + 6000, seconds: 4.5 },
]);
