// Keeps the display on during a game, where the browser allows that: it takes TLS, and a tab in sight.

export class WakeLock {
  refused = !navigator.wakeLock;

  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #lock;

  /** @param {boolean} wanted */
  hold(wanted) {
    if (wanted) {
      this.#lock ??= this.#request();
    } else {
      void this.#lock?.then((lock) => lock?.release());
      this.#lock = undefined;
    }
  }

  /** For a gesture, without which WebKit grants no first lock. */
  askAgain() {
    if (this.refused) this.hold(false);
    this.hold(true);
  }

  async #request() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    this.refused = !lock;
    return lock;
  }
}
