// Cards as the eye and a screen reader get them.

import { h, svg } from "./dom.js";
import { t } from "./i18n.js";

// Drawn here, since fonts turn the suit characters into emoji of any size.
const SHAPES = {
  S: "M10 1C7 5 1.5 8 1.5 12a4 4 0 0 0 7.3 2.2C8.6 16.5 7.8 18 6.5 19h7c-1.3-1-2.1-2.5-2.3-4.8A4 4 0 0 0 18.5 12C18.5 8 13 5 10 1z",
  H: "M10 19C7 14.5 1 11 1 6.5A4.6 4.6 0 0 1 10 5a4.6 4.6 0 0 1 9 1.5C19 11 13 14.5 10 19z",
  D: "M10 .5Q13 6 17.5 10 13 14 10 19.5 7 14 2.5 10 7 6 10 .5z",
  C: "M10 1a4.2 4.2 0 0 0-3.1 7A4.2 4.2 0 1 0 9 13.8C8.8 16.3 7.9 18 6.5 19h7c-1.4-1-2.3-2.7-2.5-5.2A4.2 4.2 0 1 0 13.1 8 4.2 4.2 0 0 0 10 1z",
  K: "m10 1 2.7 6 6.5.7-4.9 4.4 1.4 6.4-5.7-3.3-5.7 3.3 1.4-6.4L.8 7.7 7.3 7z",
};

/** @typedef {string | null | undefined} WildRank */

/**
 * @param {string} card
 * @param {WildRank} wildRank
 */
export function isWild(card, wildRank) {
  return card !== "JK" && card[0] === wildRank;
}

/**
 * Such as "7 of hearts", "Queen of clubs, wild" or "Joker".
 * @param {string} card
 * @param {WildRank} [wildRank]
 */
export function cardName(card, wildRank) {
  if (card === "JK") return t("card.joker");
  const rank = /\d/.test(card[0]) ? card[0] : t(`rank.${card[0]}`);
  const name = t("card.name", { rank, suit: t(`suit.${card[1]}`) });
  return isWild(card, wildRank) ? t("card.wild", { name }) : name;
}

/** @param {string} shape a suit, or K for the joker's star */
function pip(shape, kind = "pip") {
  return svg("svg", { class: kind, viewBox: "0 0 20 20" }, svg("path", { d: SHAPES[shape] }));
}

/**
 * Its size follows the CSS variable `--card`.
 * @param {string} card
 * @param {WildRank} [wildRank]
 */
export function cardFace(card, wildRank) {
  const rank = card === "JK" ? "JK" : card[0].replace("T", "10");
  const wild = isWild(card, wildRank);
  return h(
    "span",
    {
      class: `card suit-${card[1]}${wild ? " wild" : ""}`,
      role: "img",
      "aria-label": cardName(card, wildRank),
    },
    // Drawn by CSS: as text, "JK" would be a visible label at odds with the name "Joker".
    h("span", { class: "index", "data-rank": rank }, pip(card[1])),
    pip(card[1], "emblem"),
    wild && pip("K", "star"),
  );
}

export function cardBack() {
  return h("span", { class: "card back" });
}

/**
 * A group as the API judges it, with its kind and points beneath.
 * @param {{cards: string[], kind: string | null, points: number}} group
 * @param {WildRank} [wildRank]
 * @param {Node[]} [faces] in place of plain ones
 */
export function groupView(group, wildRank, faces) {
  const cost = group.points > 0 && ` · ${group.points}`;
  return h(
    "div",
    { class: `group ${group.kind ?? "loose"}${cost ? " counts" : ""}` },
    h("div", { class: "fan" }, faces ?? group.cards.map((card) => cardFace(card, wildRank))),
    h("div", { class: "label" }, t(`kind.${group.kind ?? "none"}`), cost),
  );
}
