// What this browser saw of a match before its seed was revealed. A first sighting is never
// replaced, so the server can't take it back.

import { recall, remember } from "../core/storage.js";

const MOST_MATCHES = 30;
const MOST_SIGHTINGS = 600;

/**
 * The cards known just after one event: the player's own, the pile's top, the cut, the one moved.
 * @typedef {{hand?: string, top?: string, cut?: string, card?: string}} Sighting
 * @typedef {object} Testimony
 * @property {string} commitment
 * @property {Record<string, Sighting>} sightings by the event's `seq`
 * @property {string} [entropy]
 * @property {number} [seat]
 */

/**
 * @param {string} matchId
 * @returns {Testimony | null}
 */
export function testimonyOf(matchId) {
  return recall(`witness.${matchId}`);
}

/**
 * The same text for the same cards in any order.
 * @param {string[]} cards
 */
export function handText(cards) {
  return [...cards].sort().join(" ");
}

/**
 * @param {any} view
 * @param {any[]} events
 */
export function witness(view, events = []) {
  if (view.status !== "waiting" && view.status !== "active") return;
  amend(view.id, view.commitment, (testimony) => {
    if (!view.round) return;
    const { sightings } = testimony;
    testimony.seat ??= view.you?.seat;
    for (const { seq, hand, discard, cut, card } of events) {
      note(sightings, seq, { hand: hand && handText(hand), top: discard, cut, card });
    }
    const { discards, cut } = view.round;
    note(sightings, view.seq, { hand: handText(view.you?.hand ?? []), top: discards.at(-1), cut });
  });
}

/**
 * Call it once the server has accepted the entropy.
 * @param {string} matchId
 * @param {string} commitment
 * @param {string} entropy
 */
export function witnessEntropy(matchId, commitment, entropy) {
  amend(matchId, commitment, (testimony) => {
    // The server ignores what a seat sends after the deal.
    if (testimony.seat === undefined) testimony.entropy = entropy;
  });
}

/**
 * @param {Record<string, Sighting>} sightings
 * @param {number} seq
 * @param {Sighting} sighting
 */
function note(sightings, seq, sighting) {
  const known = Object.entries(sighting).filter(([, cards]) => cards);
  if (known.length === 0 || Object.keys(sightings).length >= MOST_SIGHTINGS) return;
  sightings[seq] = { ...Object.fromEntries(known), ...sightings[seq] };
}

/**
 * Changes a match's testimony, and forgets the matches that were seen longest ago.
 * @param {string} matchId
 * @param {string} commitment
 * @param {(testimony: Testimony) => void} change
 */
function amend(matchId, commitment, change) {
  const others = (recall("witnessed") ?? []).filter((id) => id !== matchId);
  for (const id of others.splice(MOST_MATCHES - 1)) remember(`witness.${id}`, null);
  remember("witnessed", [matchId, ...others]);

  const testimony = testimonyOf(matchId) ?? { commitment, sightings: {} };
  change(testimony);
  remember(`witness.${matchId}`, testimony);
}
