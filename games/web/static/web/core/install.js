// Starts the service worker, which brings push and an offline start.

import { renewPush } from "./push.js";
import { onSessionChange } from "./session.js";

export function install() {
  if (!("serviceWorker" in navigator)) return;
  // The game works without either, so a failure is no news for the player.
  navigator.serviceWorker.register("/service-worker.js").catch(console.warn);
  const renew = () => renewPush().catch(console.warn);
  onSessionChange(renew);
  renew();
}
