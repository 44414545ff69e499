import { api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onNews } from "../core/stream.js";
import { attempt, button, dialog, speak, toast } from "../core/ui.js";

const LONGEST_LINE = 500;

/**
 * A button that opens the table's chat, and counts the lines that came while it was shut.
 * @param {any} view
 * @param {AbortSignal} signal
 */
export function chatButton(view, signal) {
  const path = `matches/${view.id}/chat`;
  const log = h("div", { class: "chat", role: "log", tabindex: 0, "aria-label": t("chat.title") });
  const opener = button(t("chat.title"), open, { "data-key": "chat" });
  let lastSeq = 0;
  let unread = 0;

  async function load() {
    for (const line of await api.all(`${path}?after=${lastSeq}`)) {
      if (line.seq <= lastSeq) continue;
      lastSeq = line.seq;
      log.append(lineView(line));
    }
    log.scrollTop = log.scrollHeight;
  }

  function lineView(line) {
    const mute = async () => {
      await api.post("mutes", { username: line.name });
      lastSeq = 0;
      fill(log);
      await load();
    };
    const report = async () => {
      await api.post(`${path}/reports`, { seq: line.seq });
      toast(t("chat.reported"));
    };
    const tools = [button(t("chat.mute"), mute), button(t("chat.report"), report)];
    const said = h("span", {}, h("strong", {}, line.name), " ", line.text);
    return h("p", {}, said, line.seat !== view.you.seat && tools);
  }

  async function open() {
    unread = 0;
    fill(opener, t("chat.title"));
    const input = h("input", {
      "aria-label": t("chat.message"),
      maxlength: LONGEST_LINE,
      required: true,
      autofocus: true,
    });
    const onsubmit = (event) => {
      event.preventDefault();
      const text = input.value;
      input.value = "";
      attempt(() =>
        api.post(path, { text }).then(load, (error) => {
          input.value ||= text;
          throw error;
        }),
      );
    };
    const send = h("button", { class: "primary" }, t("chat.send"));
    dialog(t("chat.title"), [log, h("form", { class: "say", onsubmit }, input, send)]);
    await load();
  }

  onNews((message) => {
    const isLine = message.type === "chat" && message.match === view.id;
    if (log.isConnected) {
      if (isLine || message.type === "resync") attempt(load);
    } else if (isLine) {
      fill(opener, t("chat.unread", { count: ++unread }));
      speak(`${message.name}: ${message.text}`);
    }
  }, signal);
  return opener;
}
