// Asking the server for opponents, and going to the table when it has found them.

import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { button, toast } from "../core/ui.js";
import { field, form, select, setOptions } from "./forms.js";
import { entries, entry } from "./parts.js";
import { botOptions, clockOptions, describeTerms, seatOptions, variantOptions } from "./terms.js";

/**
 * @param {() => void} reload
 * @param {AbortSignal} signal
 */
export function matchmaking(reload, signal) {
  const awaited = new Set();

  const ask = async ({ variant = "", seats = "", turn_seconds: clock = "", bot = "" }) => {
    const wish = {
      variant,
      seats: Number(seats),
      turn_seconds: Number(clock),
      bot: bot || undefined,
    };
    awaited.add((await api.post("match-requests", wish)).id);
    reload();
  };

  /** The requests that still wait, or false if there are none. */
  const waitingList = async () => {
    const waiting = await api.all("match-requests?status=waiting");
    for (const id of awaited) {
      if (waiting.some((request) => request.id === id)) continue;
      const { status, match } = await api.get(`match-requests/${id}`);
      if (status === "waiting" || signal.aborted) continue;
      awaited.delete(id);
      if (match) go(`match/${match}`);
      else if (status !== "cancelled") toast(t("seek.failed"));
    }
    for (const { id } of waiting) awaited.add(id);
    return waiting.length > 0 && entries(waiting.map((request) => requestEntry(request, reload)));
  };

  return { form: form(t("seek.send"), ask, wishFields()), waitingList };
}

function wishFields() {
  const variant = select("variant", variantOptions());
  const seats = select("seats", seatOptions(variant.value));
  variant.addEventListener("input", () => setOptions(seats, seatOptions(variant.value)));
  return h(
    "div",
    { class: "fields even-foot" },
    field(t("new.variant"), variant),
    field(t("new.seats"), seats),
    field(t("new.clock"), select("turn_seconds", clockOptions(), 60)),
    field(t("seek.bot"), select("bot", [["", t("seek.keepWaiting")], ...botOptions()], "medium")),
  );
}

/**
 * @param {any} request
 * @param {() => void} reload
 */
function requestEntry(request, reload) {
  const path = `match-requests/${request.id}/cancel`;
  const cancel = button(t("cancel"), () => api.post(path).finally(reload), { "data-key": path });
  return entry(t("seek.looking"), describeTerms(request), cancel);
}
