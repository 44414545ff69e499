import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { knows, t } from "../../core/i18n.js";
import { disablePush, enablePush, pushState } from "../../core/push.js";
import { attempt, button } from "../../core/ui.js";
import { note, panel, table } from "../parts.js";

/** @param {{email_verified: boolean}} user */
export async function notificationsPanel(user) {
  const [preferences, push] = await Promise.all([
    api.get("notifications/preferences"),
    pushSwitch(),
  ]);
  const channels = user.email_verified ? ["email", "web_push"] : ["web_push"];
  const rows = Object.entries(preferences)
    .filter(([kind]) => knows(`topic.${kind}`))
    .map(([kind, choices]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, t(`topic.${kind}`)),
        channels.map((channel) => h("td", {}, preferenceBox(kind, channel, choices[channel]))),
      ),
    );
  const headings = [t("alerts.when"), ...channels.map((channel) => t(`alerts.${channel}`))];
  return panel(t("alerts.title"), push, table(headings, h("tbody", {}, rows)));
}

/**
 * @param {string} kind
 * @param {string} channel
 * @param {boolean} checked
 */
function preferenceBox(kind, channel, checked) {
  const label = `${t(`topic.${kind}`)}: ${t(`alerts.${channel}`)}`;
  const box = h("input", { type: "checkbox", checked, "aria-label": label });
  const save = async () => {
    const wanted = box.checked;
    try {
      await api.patch("notifications/preferences", { [kind]: { [channel]: wanted } });
    } catch (error) {
      box.checked = !wanted;
      throw error;
    }
  };
  box.addEventListener("change", () => attempt(save));
  return box;
}

async function pushSwitch() {
  const row = h("div", { class: "row spread" });
  const draw = async () => {
    const state = await pushState();
    const toggle = () => (state === "on" ? disablePush() : enablePush()).finally(draw);
    const label = t(state === "on" ? "alerts.turnOff" : "alerts.turnOn");
    const canToggle = state === "on" || state === "off";
    fill(
      row,
      note(t(`alerts.${state}`)),
      canToggle && button(label, toggle, { "data-key": "push" }),
    );
  };
  await draw();
  return row;
}
