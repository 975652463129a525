// The page's link as friends reach it. That is the page's own, unless it was opened as localhost: then the server is
// asked, and where that does not know, as in a container, the host types it.
import { ifAllowed, prefix } from "./storage.js";

const thisMachine = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const askEveryMs = 3000;
const longestLink = 300;
const storedAs = `${prefix}link`;

export class Invitation {
  #known = thisMachine.test(location.hostname) ? "" : location.origin + location.pathname;
  #typed = ifAllowed(() => localStorage.getItem(storedAs)) ?? "";

  /** Empty while it is unknown. */
  get link() {
    return this.#known || this.#typed;
  }

  get canBeTyped() {
    return !this.#known;
  }

  /** Settles with the server's first answer, and goes on asking, since the network may change. */
  async follow() {
    if (!thisMachine.test(location.hostname)) return;
    await this.#ask().catch(console.warn);
    setTimeout(() => this.follow(), askEveryMs);
  }

  /** @param {string} text */
  type(text) {
    const link = linkFrom(text.trim());
    if (!link) return false;
    this.#typed = link;
    ifAllowed(() => localStorage.setItem(storedAs, link));
    return true;
  }

  async #ask() {
    const reply = await fetch("invitation");
    const text = (await reply.text()).trim();
    this.#known = reply.ok && /^https?:\/\//i.test(text) ? text : "";
  }
}

/**
 * Empty if the text is no address for others. A plain HTTP one takes this page's port and path unless it has its own.
 * @param {string} text
 */
function linkFrom(text) {
  let url;
  try {
    url = new URL(text.includes("://") ? text : `http://${text}`);
  } catch {
    return "";
  }
  const wellFormed = /^(\[.+\]|[\w.-]+)$/.test(url.hostname) && ["http:", "https:"].includes(url.protocol);
  const padded = /^[\d.]+$/.test(url.hostname) && !text.includes(url.hostname); // URL reads 192.168.1 as 192.168.0.1
  if (!wellFormed || padded || thisMachine.test(url.hostname)) return "";
  if (url.protocol === "http:" && !/:\d+([/?#]|$)/.test(text)) {
    url.port = location.port;
    if (url.pathname === "/") url.pathname = location.pathname;
  }
  const link = url.origin + url.pathname.replace(/\/?(index\.html)?$/, "/");
  return link.length <= longestLink ? link : "";
}
