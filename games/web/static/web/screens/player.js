import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { me } from "../core/session.js";
import { ratingChart } from "./chart.js";
import { link, note, page, panel, table } from "./parts.js";

/** @param {string} username */
export async function playerScreen(username) {
  const name = encodeURIComponent(username);
  const profile = await api.get(`players/${name}`);
  const played = profile.variants.filter((statistics) => statistics.played > 0);
  const rated = played.filter(({ rating }) => rating?.matches > 0);
  const date = new Date(profile.created_at).toLocaleDateString(language, { dateStyle: "long" });
  return page(
    profile.username,
    h(
      "div",
      { class: "row spread" },
      note(t(profile.is_guest ? "player.guestSince" : "player.since", { date })),
      profile.id !== me()?.id && link(`new/${name}`, t("player.challenge"), "button primary"),
    ),
    await Promise.all(rated.map((statistics) => ratingPanel(name, statistics))),
    panel(t("player.matches"), played.length ? statisticsTable(played) : note(t("player.none"))),
  );
}

/**
 * @param {string} name as it goes in a path
 * @param {any} statistics
 */
async function ratingPanel(name, { variant, rating }) {
  const { results } = await api.get(`players/${name}/rating-history?variant=${variant}&limit=200`);
  return panel(
    `${t(`variant.${variant}`)} · ${rating.value}`,
    note(rating.provisional ? t("player.provisional") : t("player.rank", { rank: rating.rank })),
    results.length > 0 && ratingChart(results.reverse()),
  );
}

/** @param {any[]} variants */
function statisticsTable(variants) {
  const rows = variants.map(({ variant, played, won, played_with_bots: withBots }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`variant.${variant}`)),
      [played, won, withBots].map((count) => h("td", {}, count)),
    ),
  );
  const headings = [t("new.variant"), t("player.played"), t("player.won"), t("player.withBots")];
  return table(headings, h("tbody", {}, rows));
}
