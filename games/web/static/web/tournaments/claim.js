// `#/claim/CODE`: where an imported person takes their place. Opening it uses nothing up.

import { api, ensureSignedIn, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateAndTime, t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { me } from "../core/session.js";
import { mayPlay, signInLink } from "../screens/access.js";
import { form } from "../screens/forms.js";
import { link, note, slip } from "../screens/parts.js";

/** @param {string} code */
export async function claimScreen(code) {
  const path = `claims/${encodeURIComponent(code)}`;
  const offer = await api.get(path).catch((error) => {
    if (!(error instanceof Refusal && error.code === "not_found")) throw error;
  });
  if (!offer) {
    return slip(t("claim.gone"), note(t("claim.goneWhy")), link("tournaments", t("events.title")));
  }
  const { name, tournament } = offer;
  const claim = async () => {
    await ensureSignedIn();
    await api.post(path);
    go(`tournaments/${tournament.id}`);
  };
  const canClaim = await mayPlay();
  return slip(
    tournament.name,
    h("p", {}, t("claim.offer", { host: tournament.organiser, name })),
    tournament.starts_at && note(t("event.startsAt", { time: dateAndTime(tournament.starts_at) })),
    me() && note(t("claim.account", { name: me().username })),
    canClaim && form(t("claim.send", { name }), claim),
    (!me() || me().is_guest) && signInLink(canClaim ? "button" : "button primary"),
  );
}
