import { api } from "../core/api.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { me } from "../core/session.js";
import { button } from "../core/ui.js";
import { entries, entry, note, panel } from "./parts.js";
import { describeTerms } from "./terms.js";

/**
 * The open challenges, sent and received, or false if there are none.
 * @param {() => void} reload
 */
export async function challengesPanel(reload) {
  const open = await api.all("challenges?status=open");
  const items = open.map((challenge) => challengeEntry(challenge, reload));
  return open.length > 0 && panel(t("challenge.title"), entries(items));
}

/**
 * @param {any} challenge
 * @param {() => void} reload
 */
function challengeEntry(challenge, reload) {
  /** @param {string} verb */
  const answer = (verb, kind = "") => {
    const path = `challenges/${challenge.id}/${verb}`;
    const send = async () => {
      const { match } = await api.post(path).finally(reload);
      if (match) go(`match/${match}`);
    };
    return button(t(`challenge.${verb}`), send, { class: kind, "data-key": path });
  };
  const [challenger, ...others] = challenge.players;
  const terms = describeTerms(challenge);
  if (challenger.user === me()?.id) {
    const names = others.map(({ name }) => name).join(", ");
    return entry(t("challenge.sent", { names }), terms, answer("cancel"));
  }
  const hasAccepted = others.some(({ user, accepted }) => accepted && user === me()?.id);
  return entry(
    t("challenge.received", { name: challenger.name }),
    terms,
    hasAccepted ? note(t("challenge.accepted")) : answer("accept", "primary"),
    answer("decline"),
  );
}
