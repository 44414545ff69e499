// `#/match/ID`: the waiting room, the table or the final places, as the match goes on.

import { api, ensureSignedIn } from "../core/api.js";
import { byId, fill, h } from "../core/dom.js";
import { remember } from "../core/storage.js";
import { attempt, speak } from "../core/ui.js";
import { chatButton } from "./chat.js";
import { LiveMatch } from "./live.js";
import { closingScreen } from "./over.js";
import { showNewResults } from "./results.js";
import { explainRollCall } from "./roll-call.js";
import { Table } from "./table.js";
import { waitingRoom } from "./waiting.js";

/** @type {import("../core/router.js").Screen} */
export async function matchScreen(id, signal) {
  await ensureSignedIn();
  const first = await api.get(`matches/${encodeURIComponent(id)}`);
  const element = h("div", { class: "match" });
  const hasCompany = first.you && first.seats.filter((seat) => !seat.bot).length > 1;
  const chat = hasCompany ? chatButton(first, signal) : null;
  const match = new LiveMatch(first, present, signal);
  /** @type {Table | undefined} */
  let table;

  /**
   * @param {any} before
   * @param {any[]} events
   */
  async function present(before, events) {
    if (!match.view.damaged) await table?.narrate(events);
    if (signal.aborted) return;
    draw();
    if (before.status === match.view.status) return;
    byId("screen").focus({ preventScroll: true });
    speak(element.querySelector("h1")?.textContent ?? "");
  }

  function draw() {
    const { view } = match;
    if (view.damaged) {
      fill(element, closingScreen(view, chat));
    } else if (view.status === "waiting") {
      fill(element, waitingRoom(view, chat));
    } else if (view.status !== "active") {
      remember(`grouping:${view.id}`, null);
      fill(element, closingScreen(view, chat));
    } else if (table) {
      table.draw();
    } else {
      const dealt = (table = new Table(match, chat, signal));
      fill(element, dealt.element);
      attempt(() => explainRollCall(dealt, view));
    }
    attempt(() => showNewResults(view));
  }

  draw();
  return element;
}
