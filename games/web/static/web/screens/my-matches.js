// The player's matches, those that wait for their move first.

import { api } from "../core/api.js";
import { serverNow } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { duration, t } from "../core/i18n.js";
import { seatName } from "../core/words.js";
import { challengesPanel } from "./challenges.js";
import { keepLive } from "./live.js";
import { entries, entry, link, moreButton, panel } from "./parts.js";
import { describeTerms } from "./terms.js";

/** @param {AbortSignal} signal */
export async function myMatches(signal) {
  const open = h("div", { class: "stack" });
  const past = h("div", { class: "stack" });
  let latestFinished;
  const reload = await keepLive(async () => {
    const [mine, active, waiting, finished, challenges] = await Promise.all([
      api.all("matches?turn=mine"),
      api.all("matches?status=active"),
      api.all("matches?status=waiting"),
      api.get("matches?status=finished&limit=5"),
      challengesPanel(() => reload()),
    ]);
    const others = [...active, ...waiting].filter(({ id }) => !mine.some((own) => own.id === id));
    fill(open, group(t("mine.turn"), mine), challenges, group(t("mine.open"), others));

    // Redrawing would fold away the pages that the player has asked for.
    const ids = finished.results.map(({ id }) => id).join();
    if (ids !== latestFinished) fill(past, ids !== "" && finishedPanel(finished));
    latestFinished = ids;
  }, signal);
  return { open, past };
}

/**
 * @param {string} title
 * @param {any[]} matches
 */
function group(title, matches) {
  return matches.length > 0 && panel(title, entries(matches.map(matchEntry)));
}

/** @param {{results: any[], next: string | null}} firstPage */
function finishedPanel({ results, next }) {
  const list = entries(results.map(matchEntry));
  const more = moreButton(next, (matches) => list.append(...matches.map(matchEntry)));
  return panel(t("mine.finished"), list, more);
}

/** @param {any} match */
function matchEntry(match) {
  const rivals = match.seats.filter(({ seat }) => seat !== match.you.seat).map(seatName);
  const title = link(`match/${match.id}`, rivals.join(", "), "whole");
  const isUrgent = match.round?.turn === match.you.seat;
  const tag = h("span", { class: isUrgent ? "pill urgent" : "pill" }, standing(match));
  return entry(title, describeTerms(match), tag);
}

/** @param {any} match */
function standing({ status, seats, you, round, damaged }) {
  if (damaged) return t("mine.damaged");
  const { place } = seats[you.seat];
  if (status === "finished") return place === 1 ? t("mine.won") : t("mine.place", { place });
  if (!round) return t("mine.waiting");
  if (round.turn !== you.seat) return t("mine.theirTurn");
  if (!round.deadline) return t("mine.play");
  return t("mine.left", { time: duration((Date.parse(round.deadline) - serverNow()) / 1000) });
}
