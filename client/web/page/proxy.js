// Finds out why a WebSocket did not open, which browsers keep from a page, and tells the player.
import { element } from "./dialogs.js";

const patienceMs = 10_000;

const banner = element("obstacle", HTMLElement);
let askAgainAt = 0;

const check = () => fetch(`check?origin=${encodeURIComponent(location.origin)}`);

export function hideObstacle() {
  banner.hidden = true;
}
banner.onclick = hideObstacle;

/**
 * False also where a proxy answers in the server's place.
 * @param {number} withinMs
 * @returns {Promise<boolean>}
 */
export function serverAnswers(withinMs) {
  return new Promise((settle) => {
    check().then(
      (reply) => settle(reply.status < 500),
      () => settle(false),
    );
    setTimeout(() => settle(false), withinMs);
  });
}

/** @param {string} address of the WebSocket */
export async function showObstacle(address) {
  if (performance.now() < askAgainAt) return;
  askAgainAt = performance.now() + patienceMs;
  const cause = await findObstacle(address).catch(() => "");
  banner.textContent = cause;
  banner.hidden = !cause;
}

/**
 * Empty if there is none, or if the server cannot be reached at all, which the game says itself.
 * @param {string} address
 */
async function findObstacle(address) {
  const reply = await check();
  if (!reply.ok) return reply.headers.get("content-type")?.startsWith("text/plain") ? refusal(reply.status) : "";
  if (await opens(address)) return "";
  // Safari 26 on some devices refuses a WebSocket to a bare local address, or a second one under Private Relay.
  return navigator.vendor.startsWith("Apple")
    ? language.tr(
        "The server answers, but this browser opens no WebSocket to it. Turn off iCloud Private Relay, try another " +
          "browser, or ask the host for a link with the computer's name in place of its number, such as laptop.local. " +
          "If others cannot join either, the host's proxy must pass on the Upgrade header.",
      )
    : language.tr(
        "The server answers, but WebSockets do not reach it. A proxy on the way must pass on the Upgrade header. " +
          "Tell the host, or try another network.",
      );
}

/** @param {number} status */
function refusal(status) {
  if (status === 429) return language.tr("Too many connections come from your address. Wait a moment.");
  if (status === 503) return language.tr("The server has no room for another connection.");
  if (status !== 403) return "";
  return language.tr(
    "The server does not know this page as its own. If a proxy stands in front of it, that must pass on the Host " +
      "header, or the host must set web.public_url.",
  );
}

/**
 * @param {string} address
 * @returns {Promise<boolean>}
 */
function opens(address) {
  const socket = new WebSocket(address);
  return new Promise((settle) => {
    socket.onopen = () => settle(true);
    socket.onclose = () => settle(false);
    setTimeout(() => settle(false), patienceMs);
  }).finally(() => socket.close());
}
