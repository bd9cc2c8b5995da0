// kibitz's questions as cards, and the answers that have been given.

import { diagram, differences } from "./board.js";
import { button, make } from "./dom.js";

/**
 * @typedef {import("./lesson.js").Answer} Answer
 * @typedef {import("./rules.js").Question} Question
 * @typedef {import("./setting.js").Setting} Setting
 */

/**
 * The board that a question is about, and the marks for its turn and for the one before.
 * @param {Question} question
 */
export function pictureOf({ asked, about }) {
  const [before, after] = asked.boards.slice(-2);
  const turn = differences(before, after);
  if (about === "end") return { board: after, marks: { changed: turn } };
  const changed = differences(before, asked.boards.at(-3) ?? before);
  return { board: before, marks: { changed, chosen: turn } };
}

/** @param {Question} question */
export const wordsOf = ({ text }) =>
  text.replace(/^\w\w/, (start) => start[0].toUpperCase() + start[1]);

/**
 * @param {Setting} setting
 * @param {Question} question
 * @param {(answer: Answer) => void} give
 */
export function answerButtons({ sides }, { asked, about }, give) {
  /** @type {[string, Omit<Answer, "asked">][]} */
  const choices =
    about === "move"
      ? [
          ["Yes", { legal: true }],
          ["No", { legal: false }],
        ]
      : [
          [`Yes, ${sides.x} won`, { legal: true, outcome: "x_wins" }],
          [`Yes, ${sides.o} won`, { legal: true, outcome: "o_wins" }],
          ["Yes, a draw", { legal: true, outcome: "draw" }],
          ["No", { legal: true, outcome: null }],
          ["The last move is not allowed", { legal: false }],
        ];
  const buttons = choices.map(([text, reply]) => button(text, () => give({ asked, ...reply })));
  for (const one of buttons) one.className = "main";
  return [...buttons, button("Skip", () => give({ asked, legal: null }))];
}

/**
 * @param {Setting} setting
 * @param {Question} question
 * @param {HTMLElement[]} buttons
 */
export function questionCard(setting, question, buttons) {
  const { board, marks } = pictureOf(question);
  const pictures = make("div", { className: "pictures" }, diagram(setting, board, marks));
  if (question.about === "move") {
    const [after] = question.asked.boards.slice(-1);
    pictures.append("→", diagram(setting, after, { chosen: marks.chosen }));
  }
  const controls = make("div", { className: "controls" }, ...buttons);
  const words = make("div", { className: "words" }, make("p", {}, wordsOf(question)), controls);
  return make("li", {}, pictures, words);
}

/**
 * What an answer has said of the last board of its question.
 * @param {Setting} setting
 * @param {Answer} answer
 */
export function gist({ sides }, { legal, outcome }) {
  if (!legal) return legal === null ? "skipped" : "not allowed";
  if (outcome === undefined) return "allowed";
  return outcome ? resultOf(sides, outcome) : "not over";
}

/**
 * @param {Setting["sides"]} sides
 * @param {NonNullable<import("./lesson.js").Outcome>} outcome
 */
export const resultOf = (sides, outcome) =>
  ({ x_wins: `${sides.x} won`, o_wins: `${sides.o} won`, draw: "a draw" })[outcome];
