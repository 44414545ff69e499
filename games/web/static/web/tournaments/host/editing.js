import { t } from "../../core/i18n.js";
import { checkbox } from "../../screens/forms.js";
import { admissionFields, chosenAdmission, localTime, namingFields, TIMES } from "../settings.js";
import { asking } from "./asking.js";

/** @param {import("../live.js").LiveTournament} live */
export function editButton(live) {
  /** @type {any} The tournament as the form first showed it. */
  let shown;
  const fields = () => {
    shown = live.view;
    return [
      namingFields(shown),
      shown.status === "registration" && admissionFields(shown),
      shown.format === "swiss" && checkbox("late_entry", t("setup.late_entry"), shown.late_entry),
    ];
  };
  return asking("edit", (values) => live.send("patch", "", changes(shown, values)), { fields });
}

/**
 * Only what was changed, so that another host's edit and a time's seconds both stay.
 * @param {any} shown
 * @param {Record<string, string>} values
 */
function changes(shown, values) {
  const wanted = {
    name: values.name,
    description: values.description,
    late_entry: Boolean(values.late_entry),
    ...(shown.status === "registration" && chosenAdmission(values)),
  };
  const isSame = (name, value) =>
    TIMES.includes(name) ? values[name] === localTime(shown[name]) : value === shown[name];
  return Object.fromEntries(Object.entries(wanted).filter(([name, value]) => !isSame(name, value)));
}
