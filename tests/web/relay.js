// A TCP relay on loopback that stands for the network between a browser and the server.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** @import { AddressInfo, Socket } from "node:net" */
/** @import { Scope } from "./programs.js" */

const sliceBytes = 8192;

export class Relay {
  port = 0;
  /** In both directions. */
  bytes = 0;
  /** So many of the next connections are never answered. */
  toIgnore = 0;

  roundTripMs;
  #bytesPerMs;
  #idleAt = { up: 0, down: 0 };
  /** @type {Set<Socket>} */
  #live = new Set();

  /** @param {{ roundTripMs?: number, megabits?: number }} link */
  constructor({ roundTripMs = 0, megabits = Infinity }) {
    this.roundTripMs = roundTripMs;
    this.#bytesPerMs = (megabits * 1000) / 8;
  }

  /**
   * @param {Scope} scope
   * @param {number} serverPort
   * @param {{ roundTripMs?: number, megabits?: number }} link
   */
  static async start(scope, serverPort, link = {}) {
    const relay = new Relay(link);
    const listener = createServer({ noDelay: true }, (browser) => {
      if (relay.toIgnore > 0) {
        --relay.toIgnore;
        browser.unref().on("error", () => browser.destroy());
        return;
      }
      const server = connect({ host: "127.0.0.1", port: serverPort, noDelay: true });
      const connectedAt = performance.now() + relay.roundTripMs; // TCP's handshake
      relay.#carry(browser, server, "up", connectedAt);
      relay.#carry(server, browser, "down", connectedAt);
    });
    scope.after(() => listener.close());
    await once(listener.listen(0, "127.0.0.1"), "listening");
    relay.port = /** @type {AddressInfo} */ (listener.address()).port;
    return relay;
  }

  /** The open connections fall silent without closing, as when a phone leaves its Wi-Fi. New ones work. */
  changeNetwork() {
    this.#live.clear();
  }

  /**
   * @param {Socket} from
   * @param {Socket} to
   * @param {"up" | "down"} way
   * @param {number} connectedAt
   */
  #carry(from, to, way, connectedAt) {
    let queue = Promise.resolve();
    /**
     * @param {number} bytes
     * @param {() => void} arrive
     */
    const transmit = (bytes, arrive) => {
      if (!this.#live.has(from)) return;
      this.bytes += bytes;
      this.#idleAt[way] = Math.max(this.#idleAt[way], performance.now()) + bytes / this.#bytesPerMs;
      const due = Math.max(this.#idleAt[way], connectedAt) + this.roundTripMs / 2;
      queue = queue.then(async () => {
        if (due > performance.now()) await new Promise((wake) => setTimeout(wake, due - performance.now()));
        arrive();
      });
    };
    this.#live.add(from.unref());
    from.on("data", (/** @type {Buffer} */ data) => {
      for (let at = 0; at < data.length; at += sliceBytes) {
        const slice = data.subarray(at, at + sliceBytes);
        transmit(slice.length, () => to.write(slice));
      }
    });
    from.on("close", () => transmit(0, () => to.end()));
    from.on("error", () => from.destroy());
  }
}
