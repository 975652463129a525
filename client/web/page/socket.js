// One WebSocket to the page's own server, as socket_transport.cpp polls it.

// Past this many unsent bytes the link has stalled, and a message that may be lost is not added to them.
const stalledBytes = 1024;

export class Socket {
  ended = false;

  #socket = new WebSocket(new URL("play", location.href).href.replace(/^http/, "ws"));
  /** @type {Uint8Array[]} */
  #received = [];
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  #query;

  /** @param {() => void} onMessage */
  constructor(onMessage) {
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      if (this.#query) this.#socket.send(this.#query);
    };
    this.#socket.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ event) => {
      this.#received.push(new Uint8Array(event.data));
      onMessage();
    };
    this.#socket.onclose = () => {
      this.ended = true;
    };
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
    const { readyState, bufferedAmount } = this.#socket;
    if (readyState === WebSocket.CONNECTING) this.#query = message.slice();
    if (readyState === WebSocket.OPEN && !(droppable && bufferedAmount > stalledBytes)) this.#socket.send(message);
  }

  close() {
    this.#socket.onmessage = null;
    this.#socket.close();
  }
}
