// One WebSocket to the page's own server, as socket_transport.cpp polls it.
import { hideObstacle, serverAnswers, showObstacle } from "./proxy.js";

const address = new URL("play", location.href).href.replace(/^http/, "ws");

// Past this many unsent bytes the link has stalled, and a message that may be lost is not added to them.
const stalledBytes = 1024;

// Until the first answer, which under TLS takes up to five round trips of 1.5 s.
const dialMs = 8000;

const firstBackOffMs = 250;
const longestBackOffMs = 1000;

// Chrome holds a dial back by up to 5 s once many have failed. So after a few, a plain request must get through first.
const blindDials = 3;

// While another socket was heard this recently, one that fails is only its spare, and no cause to trouble the player.
const workingMs = 2000;

let heardAt = -Infinity;
let backOffMs = firstBackOffMs;
let nextDialAt = 0;

/** Since the server was last heard. */
export let failedDials = 0;

export class Socket {
  /** True once a socket that had answered has closed. Until it answers, each query dials again if need be. */
  ended = false;

  #address;
  #onEvent;
  #probing = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #dialledAt = 0;
  #answered = false;
  /** @type {Uint8Array[]} */
  #received = [];
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  #query;

  /**
   * @param {string} server the name of one in a fleet, or empty for any
   * @param {() => void} onEvent there is something to poll
   */
  constructor(server, onEvent) {
    this.#address = server ? `${address}?server=${encodeURIComponent(server)}` : address;
    this.#onEvent = onEvent;
  }

  /** The oldest message that has not been taken. */
  take() {
    return this.#received.shift();
  }

  /**
   * Only queries are sent before the socket is open, and the latest of them waits for it.
   * @param {Uint8Array<ArrayBuffer>} message valid only during the call
   * @param {boolean} droppable
   */
  send(message, droppable) {
    if (!this.#answered) this.#keepDialling();
    if (!this.#answered) this.#query = message.slice();
    if (!this.#socket) return;
    const { readyState, bufferedAmount } = this.#socket;
    if (readyState === WebSocket.OPEN && !(droppable && bufferedAmount > stalledBytes)) this.#socket.send(message);
  }

  close() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#probing = false;
  }

  #keepDialling() {
    if (this.#socket && performance.now() - this.#dialledAt > dialMs) this.#fail();
    if (this.#socket || this.#probing || performance.now() < nextDialAt) return;
    if (failedDials < blindDials) return this.#dial();
    this.#probing = true;
    serverAnswers(dialMs).then((answers) => {
      if (!this.#probing) return;
      this.#probing = false;
      if (answers) this.#dial();
      else this.#fail();
    });
  }

  #dial() {
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#dialledAt = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      hideObstacle();
      if (this.#query) socket.send(this.#query);
    };
    socket.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ event) => {
      this.#answered = true;
      heardAt = performance.now();
      backOffMs = firstBackOffMs;
      failedDials = 0;
      this.#received.push(new Uint8Array(event.data));
      this.#onEvent();
    };
    socket.onclose = () => {
      if (this.#answered) this.ended = true;
      else this.#fail();
      this.#onEvent();
    };
  }

  #fail() {
    ++failedDials;
    this.close();
    if (performance.now() - heardAt > workingMs) showObstacle(address);
    nextDialAt = performance.now() + backOffMs;
    backOffMs = Math.min(2 * backOffMs, longestBackOffMs);
  }
}
