import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { dateAndTime, t } from "../../core/i18n.js";
import { button } from "../../core/ui.js";
import { entries, entry, panel } from "../parts.js";

export async function devicesPanel() {
  const box = h("div", { class: "stack" });
  const signOut = (label, path) => button(label, () => api.delete(path).then(load));
  const deviceEntry = ({ id, device, last_used_at: lastUsed, current }) =>
    entry(
      device || t("devices.unnamed"),
      t("devices.used", { time: dateAndTime(lastUsed) }),
      current
        ? h("span", { class: "pill" }, t("devices.current"))
        : signOut(t("leaving.signOut"), `me/tokens/${id}`),
    );

  async function load() {
    const devices = await api.all("me/tokens");
    const all =
      devices.length > 2 && h("div", {}, signOut(t("devices.signOutOthers"), "me/tokens"));
    fill(box, entries(devices.map(deviceEntry)), all);
  }

  await load();
  return panel(t("devices.title"), box);
}
