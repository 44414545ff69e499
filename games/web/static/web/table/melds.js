// Labels groups as the player moves cards. The server alone judges a declaration.

import { isWild } from "../core/cards.js";

const LADDER = "A23456789TJQKA";

/** @typedef {{wildRank: string | null, longSets: boolean}} Melding */

/**
 * @param {string[]} cards
 * @param {number} length
 */
function fitRun(cards, length) {
  if (new Set(cards).size < cards.length || cards.some((card) => card[1] !== cards[0][1])) {
    return false;
  }
  for (let start = 0; start + length <= LADDER.length; start++) {
    const ranks = LADDER.slice(start, start + length);
    if (cards.every((card) => ranks.includes(card[0]))) return true;
  }
  return false;
}

/**
 * @param {string[]} group
 * @param {Melding} melding
 */
function kindOf(group, { wildRank, longSets }) {
  if (group.length < 3) return null;
  if (!group.includes("JK") && fitRun(group, group.length)) return "pure_run";
  const naturals = group.filter((card) => pointsOf(card, wildRank) > 0);
  if (fitRun(naturals, group.length)) return "run";
  const isSet =
    naturals.every((card) => card[0] === naturals[0][0]) &&
    new Set(naturals).size === naturals.length;
  return isSet && (longSets || group.length <= 4) ? "set" : null;
}

/**
 * @param {string} card
 * @param {string | null} wildRank
 */
function pointsOf(card, wildRank) {
  return card === "JK" || isWild(card, wildRank) ? 0 : Number(card[0]) || 10;
}

/**
 * Each group's kind and points, as `POST /hands/check` gives them, but for 14 cards too.
 * @param {string[][]} groups
 * @param {Melding} melding
 */
export function judge(groups, melding) {
  const kinds = groups.map((group) => kindOf(group, melding));
  const runs = kinds.filter((kind) => kind === "run" || kind === "pure_run");
  const meldsAreFree = runs.length >= 2 && runs.includes("pure_run");
  const judged = groups.map((cards, index) => {
    const kind = kinds[index];
    const isFree = kind === "pure_run" || (meldsAreFree && kind !== null);
    const worth = cards.reduce((sum, card) => sum + pointsOf(card, melding.wildRank), 0);
    return { cards, kind, points: isFree ? 0 : worth };
  });
  return {
    groups: judged,
    points: judged.reduce((sum, group) => sum + group.points, 0),
    complete: meldsAreFree && !kinds.includes(null),
  };
}
