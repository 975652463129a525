// The real server and snake-bot, from the PATH.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** @typedef {{ after(cleanUp: () => unknown): void }} Scope A test, or whatever else ends what was started for it. */
/** @typedef {{ id: number, name: string, room: string, state: string, identity: string }} Person */
/** @typedef {{ name: string, life: number, heading: string, state: string }} Snake */

/** Settings for a room in which a snake that nobody steers lives for long. */
export const calmRoom = ["room.bots=0", "room.hunger_seconds=0", "room.width=200", "room.height=200"];

export const project = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Repeats `look` until it gives something, for up to a minute.
 * @template T
 * @param {string | (() => string)} what
 * @param {() => T | Promise<T>} look
 */
export async function until(what, look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(30)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${typeof what === "string" ? what : what()}`);
}

export class Server {
  port = 0;
  log = "";

  #folder = mkdtempSync(join(tmpdir(), "server-"));
  #settings;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** @param {string[]} settings each KEY=VALUE */
  constructor(settings) {
    this.#settings = [`web.root=${project}build/web`, ...settings].flatMap((setting) => ["--set", setting]);
  }

  /**
   * @param {Scope} scope
   * @param {string[]} settings
   */
  static async start(scope, ...settings) {
    const server = new Server(settings);
    scope.after(() => server.stop());
    await server.run();
    return server;
  }

  /** After `stop`, on the same port and with the same key. */
  async run() {
    const flags = ["--data-dir", this.#folder, "--bind", "127.0.0.1", "--port", `${this.port}`, ...this.#settings];
    this.log = "";
    this.#process = spawn("snake-server", flags);
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream?.on("data", (text) => {
        this.log += text;
      });
    }
    const ready = await until(
      () => `the web port: ${this.log}`,
      () => this.log.match(/web on http:\/\/127\.0\.0\.1:(\d+)/),
    );
    this.port = Number(ready[1]);
  }

  /**
   * By default without a word to the players, as in a power cut.
   * @param {NodeJS.Signals} signal
   */
  async stop(signal = "SIGKILL") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** @param {string} file in the data folder */
  lose(file) {
    for (const name of [file, `${file}-journal`]) rmSync(join(this.#folder, name), { force: true });
  }

  /** @param {string[]} command */
  async admin(...command) {
    return (await promisify(execFile)("snake-server", ["admin", "--data-dir", this.#folder, ...command])).stdout;
  }

  /** @returns {Promise<Person[]>} */
  async people() {
    return JSON.parse(await this.admin("players", "--json"));
  }

  /**
   * @param {string} name
   * @param {string} state
   */
  person(name, state = "playing") {
    const find = async () => (await this.people()).find((one) => one.name === name && one.state === state);
    return until(() => `${name} to be ${state}: ${this.log}`, find);
  }
}

/** A player on ENet, who tells what the room's snakes are doing. */
export class Rival {
  /** @type {Snake[]} */
  snakes = [];
  tick = 0;

  /**
   * @param {Scope} scope
   * @param {Server} server
   * @param {string[]} flags
   */
  constructor(scope, server, ...flags) {
    const bot = spawn("snake-bot", [`udp://127.0.0.1:${server.port}`, "--name", "Rival", "--stdio", ...flags]);
    scope.after(() => bot.kill());
    createInterface({ input: bot.stdout }).on("line", (line) => {
      const { type, tick, snakes } = JSON.parse(line);
      if (type === "tick") Object.assign(this, { tick, snakes });
    });
  }

  /**
   * @param {string} name
   * @param {string} state
   */
  sees(name, state = "moving") {
    return until(
      () => `${name} to be ${state} among ${JSON.stringify(this.snakes)}`,
      () => this.snakes.find((snake) => snake.name === name && snake.state === state),
    );
  }

  /**
   * Waits until `steer` has turned that player's snake to its right. It is tried again if the snake dies first, or if
   * a busy page did not have the snake yet.
   * @param {string} name
   * @param {(way: string) => Promise<unknown>} steer
   */
  async seesTurn(name, steer) {
    const ways = ["up", "right", "down", "left", "up"];
    await until(`${name} to turn`, async () => {
      const { life, heading } = await this.sees(name);
      const way = ways[ways.indexOf(heading) + 1] ?? "";
      await steer(way);
      const tryAgainAt = this.tick + 90;
      const after = await until(`${name} to leave its line`, async () => {
        const snake = await this.sees(name);
        return snake.life !== life || snake.heading !== heading || this.tick > tryAgainAt ? snake : undefined;
      });
      return after.life === life && after.heading === way;
    });
  }
}
