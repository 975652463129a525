// Finds out why a WebSocket did not open, which browsers keep from a page, and tells the player.
import { element } from "./dialogs.js";

const patienceMs = 10_000;
const noUpgrade =
  "The server answers, but WebSockets do not reach it. A proxy on the way must pass on the Upgrade header. " +
  "Tell the host, or try another network.";

const banner = element("obstacle", HTMLElement);
let askAgainAt = 0;

export function hideObstacle() {
  banner.hidden = true;
}
banner.onclick = hideObstacle;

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
  const reply = await fetch(`check?origin=${encodeURIComponent(location.origin)}`);
  if (reply.ok) return (await opens(address)) ? "" : noUpgrade;
  const refused = [403, 429, 503].includes(reply.status) && reply.headers.get("content-type")?.startsWith("text/plain");
  return refused ? reply.text() : "";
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
