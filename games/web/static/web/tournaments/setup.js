// The form that makes a tournament.

import { api, ensureSignedIn } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { duration, t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { me } from "../core/session.js";
import { checkbox, field, form, input, select, setOptions } from "../screens/forms.js";
import { chosenRules, houseRuleFields, yesOrNo } from "../screens/house-rules.js";
import { link, note, page } from "../screens/parts.js";
import { clockOptions, DAY, seatOptions, variantOptions } from "../screens/terms.js";
import { admissionFields, chosenAdmission, namingFields } from "./settings.js";

/** @typedef {import("../screens/terms.js").Options} Options */

const FORMATS = ["swiss", "knockout", "round_robin"];
const ROUND_LIMITS = [600, 1200, 1800, 2700, 3600, 7200, DAY, 3 * DAY, 7 * DAY, 14 * DAY];

export function setupScreen() {
  const fields = [
    namingFields({}),
    planFields(),
    checkbox("public", t("setup.public"), true),
    section(t("setup.admission"), admissionFields({})),
    section(t("new.more"), moreFields()),
    houseRuleFields(),
  ];
  const isGuest = me()?.is_guest ?? true;
  return page(
    t("setup.title"),
    isGuest && note([t("setup.guest"), " ", link("sign-up", t("signUp.title"))]),
    h("div", { class: "panel" }, form(t("setup.send"), create, fields)),
  );
}

/**
 * @param {string} title
 * @param {import("../core/dom.js").Child} content
 */
function section(title, content) {
  return h("details", {}, h("summary", {}, title), h("div", { class: "stack" }, content));
}

function planFields() {
  const format = select(
    "format",
    FORMATS.map((name) => [name, t(`format.${name}`)]),
  );
  const about = note("");
  const variant = select("variant", variantOptions(), "points");
  const size = select("table_size", []);
  const advancing = select("advancing", []);
  const rounds = input("rounds", { type: "number", min: 1, placeholder: t("setup.bySize") });
  const advancingField = field(t("setup.advancing"), advancing);
  const roundsField = field(t("setup.rounds"), rounds);
  const lateEntry = checkbox("late_entry", t("setup.late_entry"));

  // Offers only the choices that go with those already made.
  const adjust = () => {
    const sizes = seatOptions(variant.value);
    setOptions(size, format.value === "round_robin" ? sizes.slice(0, 1) : sizes);
    const counts = Array.from({ length: Number(size.value) - 1 }, (_, index) => index + 1);
    setOptions(
      advancing,
      counts.map((count) => [count, String(count)]),
    );
    advancingField.hidden = format.value !== "knockout";
    roundsField.hidden = lateEntry.hidden = rounds.disabled = format.value !== "swiss";
    fill(about, t(`formatIs.${format.value}`));
  };
  adjust();
  for (const control of [format, variant, size]) control.addEventListener("input", adjust);

  /** @type {Options} */
  const limits = ROUND_LIMITS.map((seconds) => [seconds, duration(seconds)]);
  const others = [
    field(t("new.variant"), variant),
    field(t("setup.table_size"), size),
    advancingField,
    roundsField,
    field(t("new.clock"), select("turn_seconds", clockOptions(), 60)),
    field(t("setup.round_seconds"), select("round_seconds", [["", t("setup.noLimit")], ...limits])),
  ];
  return [
    field(t("setup.format"), format),
    about,
    h("div", { class: "fields even-foot" }, others),
    lateEntry,
  ];
}

function moreFields() {
  /** @type {(group: string, values: string[]) => Options} */
  const named = (group, values) => values.map((value) => [value, t(`${group}.${value}`)]);
  return h(
    "div",
    { class: "fields even-foot" },
    field(t("setup.seeding"), select("seeding", named("seeding", ["rating", "lot"]))),
    field(
      t("new.onTimeout"),
      select("on_timeout", [["", t("new.usual")], ...named("new", ["forfeit", "autoplay"])]),
    ),
    field(t("terms.rated"), yesOrNo("rated")),
  );
}

/** @param {Record<string, string>} values */
async function create(values) {
  const number = (name) => (values[name] ? Number(values[name]) : undefined);
  await ensureSignedIn();
  const { id } = await api.post("tournaments", {
    ...chosenAdmission(values),
    name: values.name,
    description: values.description,
    visibility: values.public ? "public" : "private",
    format: values.format,
    table_size: number("table_size"),
    advancing: values.format === "knockout" ? number("advancing") : undefined,
    rounds: number("rounds"),
    late_entry: values.format === "swiss" && Boolean(values.late_entry),
    seeding: values.seeding,
    variant: values.variant,
    rules: chosenRules(values),
    turn_seconds: number("turn_seconds"),
    round_seconds: number("round_seconds"),
    on_timeout: values.on_timeout || undefined,
    rated: values.rated ? values.rated === "true" : undefined,
  });
  go(`tournaments/${id}?tab=host`);
}
