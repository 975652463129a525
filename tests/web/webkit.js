// Safari's engine, as Debian's WebKitGTK: a real window on an X server of its own, read through WebDriver. Keys and
// clicks come from xdotool, so they are real gestures and can reach the toolbar.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { until } from "./programs.js";

/** @import { Scope } from "./programs.js" */

const driverPort = 4444; // the tests have a network of their own
const backButton = { x: 20, y: 20 };

/** It has as much of Playwright's Page as a Tab needs to read the screen and to click. */
export class WebKitWindow {
  #environment;
  #session = "";

  /** @param {NodeJS.ProcessEnv} environment */
  constructor(environment) {
    this.#environment = environment;
  }

  /** @param {Scope} scope */
  static async open(scope) {
    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]);
    const env = {
      PATH: process.env.PATH,
      HOME: tmpdir(),
      LANG: "C.UTF-8",
      DISPLAY: `:${Number((await once(screen.stdout, "data"))[0])}`,
      LIBGL_ALWAYS_SOFTWARE: "1",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    const driver = spawn("WebKitWebDriver", [`--port=${driverPort}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
    const window = new WebKitWindow(env);
    scope.after(() => window.#call("DELETE", "").finally(() => driver.kill() && screen.kill()));
    await until("WebKit's driver", () => fetch(`http://127.0.0.1:${driverPort}/status`).catch(() => undefined));
    window.#session = `/${(await window.#call("POST", "", { capabilities: {} })).sessionId}`;
    return window;
  }

  on() {}

  /** @param {string} url */
  goto(url) {
    return this.#call("POST", "/url", { url });
  }

  reload() {
    return this.#call("POST", "/refresh", {});
  }

  /** @param {() => unknown} script */
  evaluate(script) {
    return this.#call("POST", "/execute/sync", { script: `return (${script})()`, args: [] });
  }

  mouse = {
    /**
     * @param {number} x
     * @param {number} y
     */
    click: async (x, y) => this.#click(x, y + (await this.evaluate(() => outerHeight - innerHeight))),
  };

  keyboard = {
    /** @param {string} key */
    press: (key) => this.#xdotool("key", key.replace("Arrow", "").replace("Enter", "Return")),
    /** @param {string} text */
    type: (text) => this.#xdotool("type", text),
  };

  pressBack() {
    return this.#click(backButton.x, backButton.y);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #click(x, y) {
    return this.#xdotool("mousemove", `${Math.round(x)}`, `${Math.round(y)}`, "click", "1");
  }

  /** @param {string[]} command */
  #xdotool(...command) {
    return promisify(execFile)("xdotool", command, { env: this.#environment });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async #call(method, path, body) {
    const address = `http://127.0.0.1:${driverPort}/session${this.#session}${path}`;
    const reply = await fetch(address, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
}
