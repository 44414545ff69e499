import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { dateAndTime, t } from "../../core/i18n.js";
import { field, form, input } from "../forms.js";
import { note, panel } from "../parts.js";

export async function holidayPanel() {
  const box = h("div", { class: "stack" });
  const state = h("p", { role: "status" });
  const start = async ({ days = "" }) => draw(await api.post("me/holiday", { days: Number(days) }));
  const end = async () => draw(await api.delete("me/holiday"));

  /** @param {any} bank */
  function draw({ current, days_left: left }) {
    if (current) {
      fill(state, t("away.until", { time: dateAndTime(current.ends_at) }));
      fill(box, form(t("away.end"), end));
      return;
    }
    const days = input("days", {
      type: "number",
      min: 1,
      max: left,
      value: Math.min(left, 7),
      required: true,
    });
    fill(state, t("away.left", { count: left }));
    fill(
      box,
      left > 0 &&
        form(t("away.start"), start, h("div", { class: "fields" }, field(t("away.days"), days))),
    );
  }

  draw(await api.get("me/holiday"));
  return panel(t("away.title"), note(t("away.why")), state, box);
}
