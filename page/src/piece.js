// How a piece looks. That follows from the names of its kind and its side, and else from its letter.

import { make } from "./dom.js";

/**
 * @typedef {import("./board.js").Side} Side
 * @typedef {import("./setting.js").Setting} Setting
 */

/** The pawn's second character keeps a phone from drawing it as an emoji, which takes no colour. */
const FIGURES = new Map(
  Object.entries({
    king: "♚",
    queen: "♛",
    amazon: "♛",
    rook: "♜",
    bishop: "♝",
    knight: "♞",
    pawn: "♟\uFE0E",
  }),
);
/** Kinds that are discs with nothing on them. */
const BLANK = ["piece", "man", "stone", "disc", "counter"];
const COLOURS = ["white", "black", "red", "blue", "green", "yellow"];

/**
 * @param {Setting} setting
 * @param {string} letter
 */
export function drawPiece(setting, letter) {
  const { owner } = setting.pieces[letter];
  const [shape, text] = appearance(setting, letter);
  const element = make("span", { className: "piece", ariaHidden: "true" }, text);
  element.dataset.shape = shape;
  element.dataset.colour = owner ? colours(setting)[owner] : "grey";
  return element;
}

/**
 * @param {Setting} setting
 * @param {string} letter
 * @returns {string[]} Its shape, and what is written on it.
 */
function appearance({ pieces, sides }, letter) {
  const { kind, owner } = pieces[letter];
  const all = Object.entries(pieces);
  if (!owner) {
    const isAlone = all.filter(([, piece]) => !piece.owner).length === 1;
    return ["block", isAlone ? "" : letter];
  }
  const siblings = all.filter(([other, piece]) => piece.owner === owner && other !== letter);
  /** @param {(letter: string, kind: string) => unknown} look */
  const isDistinct = (look) =>
    siblings.every(([other, piece]) => look(other, piece.kind) !== look(letter, kind));
  if (letter === owner && sides[owner] === owner && kind === BLANK[0])
    return [owner === "x" ? "cross" : "ring", ""];
  const figure = FIGURES.get(kind);
  if (figure && isDistinct((_, kind) => FIGURES.get(kind))) {
    // Among discs, as in checkers, a king is a disc too.
    const isAmongDiscs = siblings.some(([, piece]) => BLANK.includes(piece.kind));
    return [isAmongDiscs ? "disc crowned" : "figure", figure];
  }
  if (BLANK.includes(kind) && isDistinct((_, kind) => BLANK.includes(kind))) return ["disc", ""];
  return ["disc", isDistinct((letter) => letter.toUpperCase()) ? letter.toUpperCase() : letter];
}

/**
 * A side that is named after a colour has it.
 * @param {Setting} setting
 * @returns {Record<Side, string>}
 */
function colours({ sides }) {
  const [x, o] = [sides.x, sides.o].map((name) => COLOURS.find((c) => c === name.toLowerCase()));
  const first = x ?? (o === "red" ? "blue" : "red");
  return { x: first, o: o && o !== first ? o : first === "blue" ? "red" : "blue" };
}

/**
 * A piece beside the board, on a tile of its own.
 * @param {Setting} setting
 * @param {string} letter
 */
export const sample = (setting, letter) =>
  make("span", { className: "sample" }, drawPiece(setting, letter));
