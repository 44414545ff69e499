import { h } from "../core/dom.js";
import { dateAndTime, t } from "../core/i18n.js";
import { part } from "./live.js";
import { describe, pill, roundName, stage } from "./words.js";

/** @param {import("./live.js").LiveTournament} live */
export function header(live) {
  const words = () => [live.view.name, describe(live.view), stage(live.view), progress(live.view)];
  return part(words, ([name, terms, status, facts]) =>
    h(
      "div",
      { class: "banner stack" },
      h("h1", {}, name),
      h("p", {}, terms),
      h("p", { class: "row" }, pill(status, true), h("span", {}, facts)),
    ),
  );
}

/** @param {any} view */
function progress({ status, round, counts, max_entrants: most, ...view }) {
  const at = (key, time) => time && t(key, { time: dateAndTime(time) });
  let facts = [at("event.endedAt", view.ended_at)];
  if (status === "registration") {
    const count = counts.entered;
    facts = [
      most ? t("event.placesTaken", { count, most }) : t("terms.seats", { count }),
      view.check_in && t("event.checkedIn", { count: counts.checked_in }),
      at("event.startsAt", view.starts_at),
    ];
  } else if (status === "running" && round) {
    facts = [
      roundName(round),
      t("event.openTables", { count: round.open_tables }),
      at("event.roundEnds", round.deadline),
    ];
  }
  return facts.filter(Boolean).join(" · ");
}
