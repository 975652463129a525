// A player's browser tab. It reads the screen through the game's transcript, and acts with real input events.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { until } from "./programs.js";
/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Target } from "../../client/web/page/game.js" */
/** @import { Scope } from "./programs.js" */

/** @type {BrowserContextOptions} */
export const desktop = { viewport: { width: 960, height: 540 } };
/** @type {BrowserContextOptions} */
export const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/**
 * A name other than localhost, so that the page lacks all that browsers keep for TLS, as it does on most hosts.
 * @param {{ port: number }} server
 * @param {string} fragment
 */
export const linkTo = ({ port }, fragment = "") => `http://snake.test:${port}/${fragment}`;

/** @param {string} program */
export const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

/** @param {string[]} flags */
export function launch(...flags) {
  return chromium.launch({
    executablePath: pathOf("chromium"),
    args: [
      "--host-resolver-rules=MAP snake.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
      "--no-proxy-server",
      ...flags,
    ],
  });
}

/**
 * A browser profile of its own, with empty storage.
 * @param {Scope} scope
 * @param {Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function newDevice(scope, browser, options) {
  const device = await browser.newContext(options);
  scope.after(() => device.close());
  return device;
}

export class Tab {
  /** The game's log. @type {string[]} */
  log = [];
  /** Uncaught exceptions, and what the content security policy blocked. @type {string[]} */
  errors = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      (message.text().includes("Content Security Policy") ? this.errors : this.log).push(message.text());
    });
  }

  /**
   * @param {BrowserContext} device
   * @param {string} link
   */
  static async open(device, link) {
    const tab = new Tab(await device.newPage());
    await tab.page.goto(link);
    return tab;
  }

  /**
   * As the next frame shows it, so with all that has been done to the page.
   * @returns {Promise<{ text: string, targets: Target[], scale: number, touch: boolean }>}
   */
  async screen() {
    assert.deepEqual(this.errors, []);
    const shown = await this.page.evaluate(async () => {
      /** @type {typeof import("../../client/web/page/main.js")} */
      const main = await import(new URL("main.js", location.href).href);
      const game = await main.started;
      if (!game || !document.getElementById("cover")?.hidden)
        throw new Error(`No game: ${document.querySelector("#cover p:not([hidden])")?.textContent}`);
      if (!document.hidden) await new Promise(requestAnimationFrame);
      const scale = innerWidth / (document.querySelector("canvas")?.width ?? 1);
      return { text: game.transcript(), targets: game.targets(), scale, touch: navigator.maxTouchPoints > 0 };
    });
    return { ...shown, text: shown.text.replace(/[\u200e\u2066-\u2069]/g, "").replaceAll("\n", " ") };
  }

  /** @param {string} words */
  async shows(words) {
    let text = "";
    await until(
      () => `"${words}" in: ${text}`,
      async () => {
        ({ text } = await this.screen());
        return text.includes(words);
      },
    );
  }

  /** @param {string} words */
  logs(words) {
    return until(
      () => `"${words}" in: ${this.log}`,
      () => this.log.find((line) => line.includes(words)),
    );
  }

  /**
   * Clicks or taps a row or a button, scrolling to it if need be.
   * @param {string} label
   */
  async press(label) {
    let seen = "";
    const { x, y, touch } = await until(
      () => `a target "${label}" among ${seen}`,
      async () => {
        const { targets, scale, touch } = await this.screen();
        seen = targets.map((target) => target.label).join();
        const box = targets.find((target) => target.label === label);
        if (!box && seen.includes("scroll bar")) await this.page.mouse.wheel(0, 100);
        return box && { x: (box.x + box.width / 2) * scale, y: (box.y + box.height / 2) * scale, touch };
      },
    );
    await (touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /**
   * Fills a field in as a phone does, through a real text field.
   * @param {string} label
   * @param {string} text
   */
  async enter(label, text) {
    await this.press(label);
    await this.page.locator("#text:focus").waitFor();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
    // A dialog tells of its closing a frame later. The game has the text when the field is emptied.
    await until("the game to take the text", async () => (await this.page.inputValue("#text")) === "");
  }

  /** From the title. */
  async openParty() {
    await this.press("PLAY WITH FRIENDS");
  }

  /** @param {string} way */
  arrow = (way) => this.page.keyboard.press(`Arrow${way.charAt(0).toUpperCase()}${way.slice(1)}`);

  /**
   * Headless Chromium never hides a page, so this does what a browser would: it tells the page, and stops its
   * frames and timers.
   * @returns {Promise<() => Promise<void>>} shows the page again
   */
  async hide() {
    const show = await this.page.evaluateHandle(() => {
      const setHidden = (/** @type {boolean} */ value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      const request = requestAnimationFrame;
      /** @type {FrameRequestCallback[]} */
      const waiting = [];
      window.requestAnimationFrame = (frame) => waiting.push(frame);
      const timers = { setTimeout, setInterval };
      Object.assign(window, { setTimeout: () => 0, setInterval: () => 0 });
      setHidden(true);
      return () => {
        Object.assign(window, timers);
        window.requestAnimationFrame = request;
        for (const frame of waiting) request(frame);
        setHidden(false);
      };
    });
    return () => show.evaluate((run) => run());
  }

  /** Puts a finger on the middle of the screen. */
  async finger() {
    const devTools = await this.page.context().newCDPSession(this.page);
    const { width, height } = this.page.viewportSize() ?? assert.fail();
    const at = { x: width / 2, y: height / 2 };
    const touch = () => devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at] });
    const lift = () => devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    let lastWay = "";
    await touch();
    return {
      /** @param {string} way Going on the same way is no new turn, so for that the finger starts anew. */
      async slide(way) {
        if (way === lastWay) {
          await lift();
          Object.assign(at, { x: width / 2, y: height / 2 });
          await touch();
        }
        lastWay = way;
        for (let step = 0; step < 3; ++step) {
          at.x += { left: -16, right: 16 }[way] ?? 0;
          at.y += { up: -16, down: 16 }[way] ?? 0;
          await devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at] });
        }
      },
      lift,
    };
  }
}
