// Rules in English, and those that kibitz learns from some games.

import { make, sentence, words } from "./dom.js";
import { post, Unanswered } from "./server.js";

/**
 * @typedef {import("./lesson.js").Game} Game
 * @typedef {{ board: string, to_move: import("./board.js").Side, text: string, way: Game | null }} Question
 * @typedef {{ english: string, questions: Question[], oddities: string[] }} Learned
 */

export class RulesView {
  /** @type {Learned | null} */
  learned = null;
  #element;
  #onLearned;
  /** The games that it is about, as JSON. */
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
   * Learns again if the games are others. The sentences that are new get a mark.
   * @param {Game[]} games
   */
  async learn(games) {
    const subject = JSON.stringify(games);
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#element.ariaBusy = "true";
    /** @type {Learned | null} */
    let learned = null;
    let excuse = "They appear here after the first game.";
    let isFinal = true;
    try {
      learned = games.length > 0 ? await post("teach/learn", games) : null;
    } catch (error) {
      isFinal = !(error instanceof Unanswered);
      excuse = isFinal ? `So far ${sentence(words(error))}` : words(error);
    }
    if (subject !== this.#subject) return;
    this.#element.replaceChildren(
      ...(learned ? this.#paragraphs(learned) : [make("p", {}, excuse)]),
    );
    this.#element.ariaBusy = "false";
    this.learned = learned;
    this.#onLearned?.();
    if (!isFinal) this.#subject = "";
  }

  /** @param {Learned} learned */
  #paragraphs({ english, oddities }) {
    return [
      ...paragraphs(english, this.learned?.english),
      ...oddities.map((text) =>
        make("p", { className: "oddity" }, sentence(`In ${withSquareNames(text)}`)),
      ),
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

/** The learner's name for a square, as in "r0 c2". */
export const SQUARE = /r(\d+) c(\d+)/g;

/** @param {string} text */
export function withSquareNames(text) {
  return text.replace(
    SQUARE,
    (_, row, column) => String.fromCharCode(97 + Number(column)) + (Number(row) + 1),
  );
}
