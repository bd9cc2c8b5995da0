// Rules in English, and those that kibitz learns from some games.

import { make, sentence, words } from "./dom.js";
import { post, Unanswered } from "./server.js";

/**
 * @typedef {object} Question
 * @property {import("./lesson.js").Answer["asked"]} asked A game whose last turn it is about.
 * @property {"move" | "end"} about
 * @property {import("./board.js").Side} to_move In the position that it is about.
 * @property {string} text
 * @typedef {object} Learned
 * @property {string} english
 * @property {string} rules In kibitz's own language.
 * @property {string} start
 * @property {Question[]} questions
 * @property {string[]} oddities
 * @typedef {{ log: string, names?: import("./setting.js").Setting }} Subject
 */

export class RulesView {
  /** @type {Learned | null} They are stale while it is busy. */
  learned = null;
  isBusy = false;
  #element;
  #onLearned;
  /** What it is about, as JSON. */
  #subject = "";

  /**
   * @param {HTMLElement} element
   * @param {() => void} [onLearned]
   */
  constructor(element, onLearned) {
    this.#element = element;
    this.#onLearned = onLearned;
  }

  /**
   * Learns again if the log is another. The sentences that are new get a mark.
   * @param {Subject} wanted
   */
  async learn(wanted) {
    const subject = JSON.stringify(wanted.log ? wanted : null);
    if (subject === this.#subject) return;
    [this.#subject, this.isBusy, this.#element.ariaBusy] = [subject, true, "true"];
    /** @type {Learned | null} */
    let learned = null;
    let excuse = "They appear here after the first game.";
    let isFinal = true;
    try {
      learned = await (wanted.log ? post("teach/learn", wanted) : null);
    } catch (error) {
      isFinal = !(error instanceof Unanswered);
      excuse = isFinal ? `So far ${sentence(words(error))}` : words(error);
    }
    if (subject !== this.#subject) return;
    this.#element.replaceChildren(
      ...(learned ? this.#paragraphs(learned) : [make("p", {}, excuse)]),
    );
    [this.learned, this.isBusy, this.#element.ariaBusy] = [learned, false, "false"];
    this.#onLearned?.();
    if (!isFinal) this.#subject = "";
  }

  /** @param {Learned} learned */
  #paragraphs({ english, oddities }) {
    return [
      ...paragraphs(english, this.learned?.english),
      ...oddities.map((text) => make("p", { className: "oddity" }, text)),
    ];
  }
}

/** A row of a drawn board has no word in it. */
const DRAWN = /^(?!.*\p{L}{2}).*\S/u;

/**
 * Rules in English, with a paragraph for each line, and a drawn board in a fixed-width font.
 * @param {string} english
 * @param {string} [earlier] The lines that it lacks get a mark.
 */
export function paragraphs(english, earlier = english) {
  /** @type {HTMLElement[]} */
  const all = [];
  for (const line of english.split("\n").filter((line) => line.trim())) {
    const text = earlier.includes(line) ? line : make("mark", {}, line);
    const last = all.at(-1);
    if (!DRAWN.test(line)) all.push(make("p", {}, text));
    else if (last instanceof HTMLPreElement) last.append("\n", text);
    else all.push(make("pre", {}, text));
  }
  return all;
}
