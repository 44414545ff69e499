// The API's values in the player's language.

import { t } from "./i18n.js";

/** @param {{name: string | null, bot: string | null}} seat */
export function seatName(seat) {
  return seat.bot ? t(`bot.${seat.bot}`) : (seat.name ?? t("seat.free"));
}
