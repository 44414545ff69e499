// The table of a match in play.

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { attempt, button, speak } from "../core/ui.js";
import { seatName } from "../core/words.js";
import { Hand } from "./hand.js";
import * as moves from "./moves.js";
import { animate, sentenceFor } from "./narration.js";
import { tournamentLink } from "./over.js";
import { piles } from "./piles.js";
import { showResults } from "./results.js";
import { nameTag, tick } from "./seats.js";

const TICK_MS = 250;

export class Table {
  #title = h("h1");
  #tools = h("div", { class: "row tools" });
  #others = h("div", { class: "others" });
  #piles = h("div", { class: "piles" });
  #latest = h("p", { class: "latest" });
  #prompt = h("p", { class: "prompt", role: "status" });
  #explanation = h("p", { class: "explanation", hidden: true });
  #ownTag = h("div", { class: "own-tag" });
  #actions = h("div", { class: "actions" });
  #match;
  #chat;
  #hand;
  #shown;

  /**
   * @param {import("./live.js").LiveMatch} match
   * @param {Node | null} chat
   * @param {AbortSignal} signal
   */
  constructor(match, chat, signal) {
    this.#match = match;
    this.#chat = chat;
    const on = { change: () => this.#drawOwn(), throw: () => attempt(() => this.#throwChosen()) };
    this.#hand = new Hand(match.view, on, signal);
    this.element = h(
      "section",
      { class: "table" },
      h("div", { class: "heading" }, this.#title, this.#tools),
      this.#others,
      h("div", { class: "middle" }, this.#piles, this.#latest, this.#prompt, this.#explanation),
      match.view.you && h("div", { class: "own" }, this.#ownTag, this.#hand.element, this.#actions),
    );
    const ticking = setInterval(() => tick(this.element, this.#shown), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.draw();
  }

  /** @param {any[]} events since the view on show */
  async narrate(events) {
    const sentences = events.map((event) => sentenceFor(event, this.#shown)).filter(Boolean);
    await animate(this.element, this.#shown, events);
    if (sentences.length === 0) return;
    fill(this.#latest, sentences.slice(-2).join(" "));
    speak(sentences.slice(-12).join(" "));
  }

  /** @param {string} sentence why this match is played */
  explain(sentence) {
    fill(this.#explanation, sentence);
    this.#explanation.hidden = false;
    speak(sentence);
  }

  draw() {
    const view = (this.#shown = this.#match.view);
    const { seats, you, round } = view;
    const inTurnOrder = you ? [...seats.slice(you.seat + 1), ...seats.slice(0, you.seat)] : seats;
    const draw = (source) => this.#match.move({ type: "draw", source }, view);
    const title = t("table.title", { variant: t(`variant.${view.variant}`), ...round });
    fill(this.#title, view.tournament && [tournamentLink(view), " · "], title);
    fill(this.#tools, this.#toolButtons());
    fill(
      this.#others,
      inTurnOrder.map((seat) => nameTag(view, seat)),
    );
    fill(this.#piles, piles(view, draw));
    const prompt = promptFor(view);
    if (this.#prompt.textContent !== prompt) fill(this.#prompt, prompt);
    if (you) this.#hand.show(view);
    this.#drawOwn();
  }

  #drawOwn() {
    const view = this.#shown;
    if (view.you) {
      const count = Math.min(this.#hand.judged.points, view.rules.max_points);
      const worth = t("table.worth", { points: t("points", { count }) });
      const tag = nameTag(view, view.seats[view.you.seat]);
      fill(this.#ownTag, tag, view.you.hand.length > 0 && h("p", {}, worth));
      fill(this.#actions, view.you.hand.length > 0 && this.#actionButtons());
    }
    tick(this.element, view);
  }

  /** @param {string} action */
  #may(action) {
    return this.#shown.you?.actions.includes(action) ?? false;
  }

  async #throwChosen() {
    if (this.#may("discard")) await moves.discard(this.#match, this.#hand);
  }

  #toolButtons() {
    const [match, view] = [this.#match, this.#shown];
    return [
      view.last_round && control("rounds", () => showResults(view)),
      this.#chat,
      this.#may("drop") && control("drop", () => moves.drop(match)),
      this.#may("resign") && control("resign", () => moves.resign(match)),
    ];
  }

  #actionButtons() {
    const [match, hand, view] = [this.#match, this.#hand, this.#shown];
    const mayThrow = this.#may("discard") && hand.chosen !== null;
    return [
      h(
        "div",
        { class: "arranging" },
        control("sort", () => hand.sort()),
        control("arrange", () => moves.autoArrange(match, hand)),
        control("group", () => hand.groupSelection(), hand.hasSelection),
        view.hints &&
          control("hint", () => moves.hint(match, hand), view.round.turn === view.you.seat),
      ),
      h(
        "div",
        { class: "ending" },
        control("discard", () => this.#throwChosen(), mayThrow),
        control("declare", () => moves.declare(match, hand), mayThrow),
      ),
    ];
  }
}

/**
 * Not `disabled`, which would take the keyboard's focus away after each move.
 * @param {string} name
 * @param {() => unknown} work
 */
function control(name, work, isEnabled = true) {
  const attributes = { class: name, "data-key": name, "aria-disabled": String(!isEnabled) };
  return button(t(`table.${name}`), () => isEnabled && work(), attributes);
}

/** @param {any} view */
function promptFor({ round, you, seats }) {
  const prompt =
    round.turn === you?.seat
      ? t(`table.prompt_${round.phase}`)
      : t("table.prompt_wait", { name: seatName(seats[round.turn]) });
  return round.paused ? `${prompt} · ${t("table.paused")}` : prompt;
}
