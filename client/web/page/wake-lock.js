// Keeps the display on during a game, where the browser allows that: it takes TLS, and a tab in sight.

export class WakeLock {
  refused = !navigator.wakeLock;

  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #lock;

  /** @param {boolean} wanted */
  hold(wanted) {
    if (wanted) {
      this.#lock ??= navigator.wakeLock?.request("screen").catch(() => {
        this.refused = true;
        return undefined;
      });
    } else {
      void this.#lock?.then((lock) => lock?.release());
      this.#lock = undefined;
    }
  }
}
