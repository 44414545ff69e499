// Round results, also of rounds that ended while the player was away.

import { api } from "../core/api.js";
import { groupView } from "../core/cards.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { recall, remember } from "../core/storage.js";
import { dialog } from "../core/ui.js";
import { seatName } from "../core/words.js";

/**
 * @param {any} view
 * @param {any} result
 */
export function resultView(view, result) {
  const winner = seatName(view.seats[result.winner]);
  const seats = view.seats
    .filter(({ seat }) => result.points[seat] !== null)
    .sort((a, b) => result.points[a.seat] - result.points[b.seat]);
  return h(
    "section",
    { class: "stack result" },
    h("h3", {}, t(`result.${result.ended_by}`, { number: result.number, name: winner })),
    seats.map((seat) => seatResult(seat, result)),
  );
}

function seatResult(seat, { winner, points, hands, wild_rank }) {
  const owed = t("points", { count: points[seat.seat] });
  const verdict = seat.seat === winner ? t("result.won") : t("result.owes", { owed });
  const groups = hands[seat.seat]?.map((group) => groupView(group, wild_rank));
  return h(
    "div",
    { class: "shown" },
    h("p", { class: "row" }, h("strong", {}, seatName(seat)), h("span", {}, verdict)),
    groups ? h("div", { class: "groups" }, groups) : h("p", { class: "muted" }, t("result.hidden")),
  );
}

/**
 * @param {any} view
 * @param {number} after a round's number
 */
export async function showResults(view, after = 0) {
  const rounds = await api.all(`matches/${view.id}/rounds`);
  const results = rounds.slice(after).map((result) => resultView(view, result));
  // Focusable, so that the dialog opens at its top and the keyboard can scroll it.
  dialog(t("result.title"), h("div", { class: "stack results", tabindex: 0 }, results.reverse()));
}

/**
 * Shows a player the rounds that this browser has not yet shown.
 * @param {any} view
 */
export async function showNewResults(view) {
  const key = `rounds seen:${view.id}`;
  const [seen, latest] = [recall(key) ?? 0, view.last_round?.number ?? 0];
  if (!view.you || latest <= seen) return;
  // Before the fetch, or each redraw during it would open another dialog.
  remember(key, latest);
  try {
    // The closing screen shows the last round itself.
    if (view.round || latest > seen + 1) await showResults(view, seen);
  } catch (error) {
    remember(key, seen);
    throw error;
  }
}
