// Whether the server can be reached, and what time it is there.

import { byId } from "./dom.js";
import { t } from "./i18n.js";

// A Date header counts whole seconds, so each gives only a lower bound on the server's lead.
let lead = -Infinity;

/** @param {Response} response */
export function heardFromServer(response) {
  const bound = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  const hasClockJumped = bound < lead - 10_000;
  if (bound > lead || hasClockJumped) lead = bound;
  showOffline(response.status >= 500);
}

/** In milliseconds, like `Date.now()`. */
export function serverNow() {
  return Date.now() + (Number.isFinite(lead) ? lead : 0);
}

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  const text = isOffline ? t("offline") : "";
  if (byId("offline").textContent !== text) byId("offline").textContent = text;
}

/**
 * Waits longer after each failure, but no longer than until the network returns.
 * @param {number} failures
 */
export function backOff(failures) {
  return new Promise((resolve) => {
    const done = new AbortController();
    const wake = () => resolve(done.abort());
    setTimeout(wake, Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2));
    addEventListener("online", wake, { signal: done.signal });
  });
}

addEventListener("offline", () => showOffline(true));
