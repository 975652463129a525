// Keeps the address bar at the player's room, and turns the browser's Back into the game's.
//
// The page has two entries in the history. It moves to the upper one on leaving the title, so that Back lands on the
// lower one, within the page. It then goes forward again, since Chrome skips entries that are added without a gesture.

/** @typedef {{ upper: boolean }} Entry The state of one. A link that has just been opened has none. */

export class AddressBar {
  #upperIsAhead = false;
  #goingForward = false;

  /**
   * @param {() => void} onLink another link has been opened in this tab
   * @param {() => boolean} onBack false if there is nothing to go back from
   */
  constructor(onLink, onBack) {
    history.replaceState(history.state ?? { upper: false }, "");
    addEventListener("popstate", (/** @type {{ state: Entry | null }} */ { state }) => {
      const wentForward = this.#goingForward && state?.upper;
      this.#goingForward = false;
      this.#upperIsAhead = state?.upper === false;
      if (!state) {
        history.replaceState({ upper: false }, "");
        onLink();
      } else if (!wentForward && !onBack()) {
        this.show("", true);
        history.back();
      }
    });
  }

  /**
   * @param {string} fragment
   * @param {boolean} onTitle
   */
  show(fragment, onTitle) {
    /** @type {Entry | null} */
    const state = history.state;
    if (this.#goingForward || !state) return;
    const link = location.origin + location.pathname + fragment;
    if (location.href !== link) history.replaceState(state, "", link);
    if (onTitle || state.upper) return;
    this.#goingForward = this.#upperIsAhead;
    if (this.#upperIsAhead) history.forward();
    else history.pushState({ upper: true }, "");
  }
}
