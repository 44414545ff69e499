// Bringing people in: entrants by link or by name, bots, and co-hosts.

import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { go } from "../../core/router.js";
import { me } from "../../core/session.js";
import { copyField, ownLink } from "../../core/sharing.js";
import { field, input, select } from "../../screens/forms.js";
import { entries, entry, note, panel } from "../../screens/parts.js";
import { botOptions } from "../../screens/terms.js";
import { part } from "../live.js";
import { asking } from "./asking.js";

/** @typedef {import("../live.js").LiveTournament} LiveTournament */

/** @param {LiveTournament} live */
export function invitations(live) {
  const add = (values) => live.send("post", "/entries", values);
  const level = () => field(t("new.level"), select("bot", botOptions(), "medium"));
  const renew = () => live.send("patch", "", { renew_codes: true });
  return part(
    () => [live.takesEntries, live.view.invite_url, live.view.share_url],
    ([isTaking, inviteUrl, shareUrl]) =>
      panel(
        t("host.inviting"),
        linkField(t(inviteUrl === shareUrl ? "share.public" : "share.link"), shareUrl),
        isTaking && inviteUrl !== shareUrl && linkField(t("share.invite"), inviteUrl),
        h(
          "div",
          { class: "row" },
          isTaking && asking("invite", add, { fields: usernameField }),
          isTaking && asking("addBot", add, { fields: level }),
          inviteUrl !== shareUrl && asking("renewCodes", renew),
        ),
      ),
  );
}

/** @param {LiveTournament} live */
export function coHosts(live) {
  const { is_organiser: isOrganiser } = live.view.you;
  const add = (values) => live.send("post", "/co-hosts", values);
  // Whoever steps down may no longer see a private tournament.
  const stepDown = () =>
    api.delete(`${live.base}/co-hosts/${me().id}`).then(() => go("tournaments"));
  const removal = ({ user, name }) =>
    isOrganiser
      ? asking("removeCoHost", () => live.send("delete", `/co-hosts/${user}`), { about: name })
      : user === me().id && asking("stepDown", stepDown);
  return part(
    () => [live.view.co_hosts, live.isOpen],
    ([hosts, isOpen]) =>
      panel(
        t("host.coHosts"),
        entries(
          hosts.map((host) => entry(host.name, null, removal(host))),
          t("host.noCoHosts"),
        ),
        isOrganiser &&
          isOpen &&
          h("div", { class: "row" }, asking("addCoHost", add, { fields: usernameField })),
      ),
  );
}

/**
 * @param {string} label
 * @param {string} url
 */
function linkField(label, url) {
  return h("div", { class: "field" }, note(label), copyField(label, ownLink(url)));
}

function usernameField() {
  return field(t("account.username"), input("username", { required: true, autocomplete: "off" }));
}
