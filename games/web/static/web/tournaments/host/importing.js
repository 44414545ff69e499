// Choosing a file makes a dry run. Only then is there a button that imports it.

import { api, Refusal } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { knows, language, t } from "../../core/i18n.js";
import { button } from "../../core/ui.js";
import { field, input } from "../../screens/forms.js";
import { note, panel, table } from "../../screens/parts.js";
import { scroller } from "../words.js";

const MOST_BYTES = 5 * 2 ** 20;
const MOST_SHOWN = 200;

/** @param {import("../live.js").LiveTournament} live */
export function importPanel(live) {
  const chooser = input("file", { type: "file" });
  const sheet = input("sheet", { autocomplete: "off" });
  const sheetField = field(t("import.sheet"), sheet);
  const verdict = h("p", { role: "status" });
  const details = h("div", { class: "stack" });
  /** @type {Blob} */
  let content;
  let fileName = "";
  let tries = 0;

  const show = (sentence, ...rest) => {
    fill(verdict, `${fileName}: ${sentence}`);
    fill(details, rest);
  };
  /** @param {() => Promise<any>} request whose outcome shows, unless a later one was made */
  const showing = async (request) => {
    const own = ++tries;
    try {
      const answer = await request();
      if (own === tries) showAnswer(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sheetField.hidden &&= error.errors.body?.[0].code !== "ambiguous_sheets";
      if (own === tries) show(t("import.refused"), faultList(error));
    }
  };
  const path = (isDryRun) => {
    const named = sheet.value ? `&sheet=${encodeURIComponent(sheet.value)}` : "";
    return `/entries/import?dry_run=${isDryRun}${named}`;
  };
  const tryOut = () => {
    show(t("import.checking"));
    return showing(async () => {
      if (content.size > MOST_BYTES) throw new Refusal({ code: "file_too_large" });
      return api.post(live.base + path(true), content);
    });
  };
  const commit = () => showing(() => live.send("post", path(false), content));
  const showAnswer = (answer) => {
    const count = answer.entries.length;
    if (!answer.dry_run) {
      chooser.focus();
      return show(t("import.done", { count }));
    }
    const go = button(t("import.send", { count }), commit, { class: "primary" });
    show(t("import.sound", { count }), preview(answer), h("div", { class: "row" }, go));
  };

  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    // A copy, so that what is imported is what was checked, even if the file is saved meanwhile.
    content = new Blob([await file.slice(0, MOST_BYTES + 1).arrayBuffer()]);
    fileName = file.name;
    // Else choosing the same file again, once it is put right, would be no change.
    chooser.value = sheet.value = "";
    sheetField.hidden = true;
    await tryOut();
  });
  sheet.addEventListener("change", tryOut);
  sheetField.hidden = true;
  const fileField = field(t("import.file"), chooser, t("import.hint"));
  return panel(t("import.title"), fileField, verdict, details, sheetField);
}

/** @param {any} dryRun */
function preview({ entries, ignored_columns: ignored }) {
  const rows = entries
    .slice(0, MOST_SHOWN)
    .map(({ row, name, email }) =>
      h("tr", {}, h("td", {}, row), h("th", { scope: "row" }, name), h("td", {}, email)),
    );
  const headings = [t("import.row"), t("import.name"), t("alerts.email")];
  return [
    scroller(
      t("import.preview"),
      h("div", { class: "leaders short" }, table(headings, h("tbody", {}, rows))),
    ),
    rest(entries),
    ignored.length > 0 && note(t("import.ignored", { names: ignored.join(", ") })),
  ];
}

/** @param {Refusal} refusal */
function faultList({ code, errors, message, detail }) {
  const faults = Object.entries(errors).map(([path, [fault]]) => faultSentence(path, fault));
  // Only the server's sentence says which limit was passed.
  if (!faults.length)
    faults.push(code === "too_large" ? `${t("refusal.file_too_large")} ${detail}` : message);
  const items = faults.slice(0, MOST_SHOWN).map((fault) => h("li", {}, fault));
  return [h("ul", { class: "complaint faults" }, items), rest(faults)];
}

/**
 * The server's English names the very cell or column, so it follows any translation.
 * @param {string} path such as `rows.3.email`
 * @param {{code: string, message: string}} fault
 */
function faultSentence(path, { code, message }) {
  const [, row] = path.split(".");
  const isTranslated = language !== "en" && knows(`fault.${code}`);
  const sentence = isTranslated ? `${t(`fault.${code}`)} (${message})` : message;
  return row ? t("import.fault", { row, sentence }) : sentence;
}

/** @param {unknown[]} all */
function rest(all) {
  return all.length > MOST_SHOWN && note(t("import.rest", { count: all.length - MOST_SHOWN }));
}
