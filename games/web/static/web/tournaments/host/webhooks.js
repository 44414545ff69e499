import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { dateAndTime, t } from "../../core/i18n.js";
import { copyField } from "../../core/sharing.js";
import { dialog } from "../../core/ui.js";
import { field, input } from "../../screens/forms.js";
import { entries, entry, moreButton, note, panel } from "../../screens/parts.js";
import { part } from "../live.js";
import { wordFor } from "../words.js";
import { asking, hostButton } from "./asking.js";

/** @typedef {import("../live.js").LiveTournament} LiveTournament */

/** @param {LiveTournament} live */
export function webhooks(live) {
  const secretBox = h("div", { class: "stack" });
  const add = async (values) => {
    const { secret } = await live.send("post", "/webhooks", values);
    fill(secretBox, h("p", {}, t("hooks.secretOnce")), copyField(t("hooks.secret"), secret));
  };
  const fields = () => field(t("hooks.url"), input("url", { type: "url", required: true }));
  return part(
    () => api.all(`${live.base}/webhooks`),
    (hooks) =>
      panel(
        t("hooks.title"),
        entries(
          hooks.map((hook) => hookEntry(live, hook)),
          t("hooks.none"),
        ),
        secretBox,
        h("div", { class: "row" }, asking("addHook", add, { fields })),
      ),
  );
}

/**
 * @param {LiveTournament} live
 * @param {any} hook
 */
function hookEntry(live, { id, url, status }) {
  const path = `/webhooks/${id}`;
  return entry(
    url,
    wordFor("hook", status),
    hostButton("deliveries", () => showDeliveries(`${live.base}${path}/deliveries`), {
      about: url,
    }),
    asking("removeHook", () => live.send("delete", path), { about: url }),
  );
}

/** @param {string} path */
async function showDeliveries(path) {
  const box = h("div", { class: "around stack" });
  const toEntry = (delivery) => {
    const again = () => api.post(`${path}/${delivery.id}/redeliver`).then(load);
    const about = t(delivery.round ? "hooks.ofRound" : "hooks.ofEvent", delivery);
    return entry(about, outcomeOf(delivery), hostButton("redeliver", again, { about }));
  };
  async function load() {
    const { results, next } = await api.get(path);
    const list = results.length ? entries(results.map(toEntry)) : note(t("hooks.nothingSent"));
    fill(
      box,
      list,
      moreButton(next, (later) => list.append(...later.map(toEntry))),
    );
  }
  await load();
  dialog(t("host.deliveries"), box);
}

/** @param {any} delivery */
function outcomeOf({ status, created_at: time, attempts }) {
  const last = attempts.at(-1);
  const answer = last?.http_status
    ? `HTTP ${last.http_status}`
    : last && wordFor("attempt", last.outcome);
  return [wordFor("delivery", status), dateAndTime(time), answer].filter(Boolean).join(" · ");
}
