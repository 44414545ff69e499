// Every way in which this client takes a seat.

import { api, ensureSignedIn } from "../core/api.js";
import { randomText } from "../core/random.js";
import { go } from "../core/router.js";
import { witnessEntropy } from "../replay/witness.js";
import { ignoreRefusal } from "./live.js";

/**
 * Makes a match and goes to its table.
 * @param {object} terms
 */
export async function createMatch(terms) {
  await ensureSignedIn();
  const match = await api.post("matches", terms);
  if (match.status === "waiting") await addCreatorsEntropy(match).catch(ignoreRefusal);
  go(`match/${match.id}`);
}

/**
 * Joins a match and goes to its table.
 * @param {{id: string, commitment: string}} match
 * @param {string} [inviteCode]
 */
export async function joinMatch({ id, commitment }, inviteCode) {
  await ensureSignedIn();
  const entropy = randomText();
  await api.post(`matches/${id}/join`, { entropy, invite_code: inviteCode });
  witnessEntropy(id, commitment, entropy);
  go(`match/${id}`);
}

/**
 * Entropy counts only once the commitment is known, so the creator joins again to add it.
 * @param {{id: string, commitment: string}} match
 */
async function addCreatorsEntropy({ id, commitment }) {
  const entropy = randomText();
  const { status } = await api.post(`matches/${id}/join`, { entropy });
  // If others filled the table first, the deal was made without it.
  if (status === "waiting") witnessEntropy(id, commitment, entropy);
}
