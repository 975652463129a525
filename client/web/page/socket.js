// One WebSocket to the page's own server, as socket_transport.cpp polls it.
import { hideObstacle, showObstacle } from "./proxy.js";

const address = new URL("play", location.href).href.replace(/^http/, "ws");

// Past this many unsent bytes the link has stalled, and a message that may be lost is not added to them.
const stalledBytes = 1024;

// Until the first answer, which under TLS takes up to five round trips of 1.5 s.
const dialMs = 8000;

// Chrome holds a dial back by up to 5 s while many have failed, so dialling more often would only be slower.
const firstBackOffMs = 250;
const longestBackOffMs = 4000;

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

  #onEvent;
  /** @type {WebSocket | undefined} */
  #socket;
  #dialledAt = 0;
  #answered = false;
  /** @type {Uint8Array[]} */
  #received = [];
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  #query;

  /** @param {() => void} onEvent there is something to poll */
  constructor(onEvent) {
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
    if (!this.#socket) return;
    const { readyState, bufferedAmount } = this.#socket;
    if (readyState === WebSocket.CONNECTING) this.#query = message.slice();
    if (readyState === WebSocket.OPEN && !(droppable && bufferedAmount > stalledBytes)) this.#socket.send(message);
  }

  close() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  #keepDialling() {
    if (this.#socket && performance.now() - this.#dialledAt > dialMs) this.#fail();
    if (this.#socket || performance.now() < nextDialAt) return;
    const socket = new WebSocket(address);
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
