// How a player has laid out a hand. With two decks a card may be held twice, so each is named by
// its notation and its copy: "7H", "7H+".

/** @typedef {string[][]} Grouping */

const ORDER = { rank: "A23456789TJQK", suit: "SHCDK" };

/** @param {string} held */
export function cardOf(held) {
  return held.slice(0, 2);
}

/** @param {Grouping} grouping */
export function cardsOf(grouping) {
  return grouping.map((group) => group.map(cardOf));
}

/**
 * @param {string[][]} groups of plain cards
 * @returns {Grouping}
 */
function named(groups) {
  const copies = new Map();
  return groups.map((group) =>
    group.map((card) => {
      copies.set(card, (copies.get(card) ?? -1) + 1);
      return card + "+".repeat(copies.get(card));
    }),
  );
}

/**
 * The cards of a hand, kept where they were. New ones come last.
 * @param {string[][]} groups of plain cards
 * @param {string[]} hand
 * @param {(group: string[]) => boolean} isMeld
 */
export function reconciled(groups, hand, isMeld) {
  const unplaced = [...hand];
  const claim = (card) => unplaced.includes(card) && unplaced.splice(unplaced.indexOf(card), 1);
  const kept = tidy(groups.map((group) => group.filter(claim)));
  const last = kept.at(-1);
  if (last && !isMeld(last)) last.push(...unplaced);
  else kept.push(unplaced);
  return named(tidy(kept));
}

/**
 * @param {string[]} hand
 * @param {"suit" | "rank"} by
 */
export function sorted(hand, by) {
  const rank = (card) => (card === "JK" ? 13 : ORDER.rank.indexOf(card[0]));
  const suit = (card) => ORDER.suit.indexOf(card[1]);
  const cards = [...hand].sort((a, b) => rank(a) - rank(b) || suit(a) - suit(b));
  if (by === "rank") return named([cards]);
  return named(tidy([...ORDER.suit].map((each) => cards.filter((card) => card[1] === each))));
}

/**
 * Moves cards into a group, before one of its cards or else last. Past the end is a new group.
 * @param {Grouping} grouping
 * @param {string[]} moving
 * @param {number} index
 * @param {string} [before]
 */
export function moved(grouping, moving, index, before) {
  const groups = [...grouping, []].map((group) => group.filter((held) => !moving.includes(held)));
  const target = groups[Math.min(index, grouping.length)];
  const at = target.indexOf(before ?? "");
  target.splice(at < 0 ? target.length : at, 0, ...moving);
  return tidy(groups);
}

/** @param {Grouping} groups */
export function tidy(groups) {
  return groups.filter((group) => group.length > 0);
}
