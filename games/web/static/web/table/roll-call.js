// A roll call looks like any match against a bot. Only its tournament knows better.

import { api } from "../core/api.js";
import { t } from "../core/i18n.js";

/**
 * @param {import("./table.js").Table} table
 * @param {any} view
 */
export async function explainRollCall(table, view) {
  if (!view.tournament || !view.you || !view.seats.some((seat) => seat.bot)) return;
  const { you } = await api.get(`tournaments/${view.tournament}`);
  if (you.match === view.id && you.table.match !== view.id) table.explain(t("table.roll_call"));
}
