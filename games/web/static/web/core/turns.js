// Tells the player of a turn that they can't see: in another match, under a dialog, or in a tab
// in the background.

import { api } from "./api.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { token } from "./session.js";
import { onNews } from "./stream.js";
import { toast } from "./ui.js";

// A tab in the background holds no stream.
const POLL_MS = 10_000;

/** @type {string[] | undefined} The matches that waited for the player at the last look. */
let waiting;
let looks = Promise.resolve();

export function watchTurns() {
  // A look that is refused is made up for by the next.
  const lookSoon = () => (looks = looks.then(look).catch(() => {}));
  onNews(({ type }) => (type === "turn_started" || type === "resync") && lookSoon());
  setInterval(() => document.hidden && lookSoon(), POLL_MS);
}

async function look() {
  if (!token()) return;
  const { results } = await api.get("matches?turn=mine");
  const fresh = waiting && results.find((match) => !waiting?.includes(match.id));
  waiting = results.map((match) => match.id);
  const mark = `${t("turn.yours")} · `;
  const isNews = document.hidden && (fresh || document.title.startsWith(mark));
  document.title = (isNews ? mark : "") + document.title.replace(mark, "");
  if (!fresh) return;
  const href = `#/match/${fresh.id}`;
  if (location.hash !== href) toast(h("a", { href }, t("turn.elsewhere")));
  else if (document.querySelector("dialog")) toast(t("turn.yours"));
}
