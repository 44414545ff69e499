import { h, svg } from "../core/dom.js";
import { language, t } from "../core/i18n.js";

const STEP = 50;

/**
 * A rating, match by match.
 * @param {{before: number, after: number, ended_at: string}[]} changes oldest first; at least one
 */
export function ratingChart(changes) {
  const ratings = [changes[0].before, ...changes.map(({ after }) => after)];
  const low = Math.floor((Math.min(...ratings) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...ratings) + 1) / STEP) * STEP;
  const points = ratings.map((rating, index) => `${index},${high - rating}`).join(" ");
  const [width, height] = [changes.length, high - low];
  const label = t("player.chart", { from: ratings[0], to: ratings[width], count: width });
  const day = ({ ended_at: time }) =>
    h("span", {}, new Date(time).toLocaleDateString(language, { dateStyle: "medium" }));
  return h(
    "div",
    { class: "rating-chart", role: "img", "aria-label": label },
    h("div", { class: "scale" }, h("span", {}, high), h("span", {}, low)),
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" },
      svg("polygon", { points: `0,${height} ${points} ${width},${height}` }),
      svg("polyline", { points }),
    ),
    h("div", { class: "dates" }, day(changes[0]), day(changes[width - 1])),
  );
}
