import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/session.js";
import { seatName } from "../core/words.js";
import { mayPlay, signInLink } from "./access.js";
import { form } from "./forms.js";
import { rulesInFull } from "./house-rules.js";
import { ignoreRefusal } from "./live.js";
import { link, note, slip } from "./parts.js";
import { joinMatch } from "./seating.js";
import { describeTerms } from "./terms.js";

/** @param {string} code */
export async function joinScreen(code) {
  const match = await api.get(`invites/${encodeURIComponent(code)}`);
  const view = me() && (await api.get(`matches/${match.id}`).catch(ignoreRefusal));
  const terms = note(describeTerms(match));
  if (view?.you) {
    return slip(
      t("join.seated"),
      terms,
      link(`match/${match.id}`, t("lobby.open"), "button primary"),
    );
  }
  if (match.status !== "waiting") return slip(t("join.closed"), link("", t("home"), "button"));

  const canJoin = await mayPlay();
  const seats = match.seats.map((seat) => h("span", { class: "pill" }, seatName(seat)));
  return slip(
    t("join.title", { name: seatName(match.seats[0]) }),
    terms,
    h("div", { class: "row" }, seats),
    rulesInFull(match),
    canJoin && form(t(me() ? "join.send" : "join.asGuest"), () => joinMatch(match, code)),
    (!me() || me().is_guest) && signInLink(canJoin ? "button" : "button primary"),
  );
}
