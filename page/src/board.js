// Boards, as text such as "xxx/.../ooo" and on the page. A square is its index, row by row.

import { attempt, make } from "./dom.js";
import { Layout } from "./layout.js";
import { drawPiece } from "./piece.js";
import { pieceName, plainSetting } from "./setting.js";

/**
 * @typedef {"x" | "o"} Side
 * @typedef {import("./setting.js").Setting} Setting
 * @typedef {object} Marks
 * @property {number[]} [changed]
 * @property {number[]} [chosen]
 * @property {number[]} [open] Where a click leads on.
 * @property {number[]} [movable] Those of them that pick a piece up.
 */

/** @param {string} board */
export const pieces = (board) => [...board.replaceAll("/", "")];

/** @param {string} board */
export const sizeOf = (board) => [board.split("/").length, board.split("/")[0].length];

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opponent = (side) => (side === "x" ? "o" : "x");

/**
 * @param {string} board
 * @param {number} square
 * @param {string} piece
 */
export function withPiece(board, square, piece) {
  const at = square + Math.floor(square / sizeOf(board)[1]);
  return board.slice(0, at) + piece + board.slice(at + 1);
}

/**
 * @param {string} board
 * @param {string} other
 */
export function differences(board, other) {
  const theirs = pieces(other);
  return pieces(board).flatMap((piece, square) => (piece === theirs[square] ? [] : [square]));
}

/** @type {Record<string, number[]>} Down and to the right, by the arrow key. */
export const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const MARKS = /** @type {const} */ (["changed", "chosen", "open", "movable"]);

/** A board in an element. */
export class BoardView {
  /** @type {HTMLElement[]} */
  #squares = [];
  /** The size that they were made for. */
  #size = "";
  /** @type {Side} */
  #viewer = "x";
  #element;
  #onChoose;
  #settingFor;
  /** That of the board that was last shown. */
  setting = plainSetting([1, 1]);
  /** Whether a hole can be seen and clicked, as while a board is drawn. */
  showsHoles = false;
  #layout = new Layout(this.setting, "x");

  /**
   * @param {HTMLElement} element
   * @param {(square: number) => unknown} [onChoose] Without it the board is only a picture.
   * @param {(size: number[]) => Setting} [settingFor]
   */
  constructor(element, onChoose, settingFor = plainSetting) {
    this.#element = element;
    this.#onChoose = onChoose;
    this.#settingFor = settingFor;
    element.role = onChoose ? "group" : "img";
    element.onkeydown = (event) => this.#step(event);
  }

  /**
   * The boards from here on are one game's, as one side sees it.
   * @param {Setting} setting
   * @param {Side} viewer
   */
  use(setting, viewer) {
    if (setting === this.setting && viewer === this.#viewer) return;
    [this.#settingFor, this.#viewer, this.#size] = [() => setting, viewer, ""];
  }

  /**
   * @param {string} board
   * @param {Marks} [marks]
   */
  show(board, marks = {}) {
    if (String(sizeOf(board)) !== this.#size) this.#build(board);
    pieces(board).forEach((letter, square) => {
      const element = this.#squares[square];
      if (element.dataset.piece !== letter) this.#fill(square, letter);
      element.hidden = letter === "#" && !this.showsHoles;
      for (const mark of MARKS) element.classList.toggle(mark, !!marks[mark]?.includes(square));
    });
    if (!this.#squares.some((element) => element.tabIndex === 0 && !element.hidden))
      this.#makeTabStop(this.#squares.findIndex((element) => !element.hidden));
    this.#element.ariaLabel = this.#onChoose ? "The board. The arrow keys move over it." : board;
    return this.#element;
  }

  /** @param {"true" | "false"} value Whether it waits for the server, and so takes no clicks. */
  set busy(value) {
    this.#element.ariaBusy = value;
  }

  /** @param {number} square */
  name(square) {
    return this.setting.squares[square];
  }

  /** @param {number} [square] */
  focus(square) {
    this.#squares
      .find((element, index) => (square === undefined ? element.tabIndex === 0 : index === square))
      ?.focus();
  }

  /** @param {string} board */
  #build(board) {
    this.#size = String(sizeOf(board));
    this.setting = this.#settingFor(sizeOf(board));
    const layout = (this.#layout = new Layout(this.setting, this.#viewer));
    this.#squares = pieces(board).map((_, square) => this.#square(square));
    const parts = [...this.#squares, layout.lines(), ...layout.labels()];
    this.#element.dataset.style = layout.style;
    this.#element.dataset.notation = this.setting.notation;
    this.#element.style.setProperty("--width", String(layout.width));
    this.#element.style.setProperty("--height", String(layout.height));
    this.#element.replaceChildren(make("div", { className: "cells" }, ...parts));
  }

  /** @param {number} square */
  #square(square) {
    const onChoose = this.#onChoose;
    const element = onChoose
      ? make("button", {
          tabIndex: -1,
          onclick: () => attempt(() => onChoose(square)),
          onfocus: () => this.#makeTabStop(square),
        })
      : make("div");
    const isDark = this.#layout.isDark(square);
    element.className = isDark ? "square dark" : "square";
    if (isDark && this.#layout.isNumbered) element.dataset.number = this.name(square);
    this.#layout.placeCell(element, square);
    return element;
  }

  /**
   * @param {number} square
   * @param {string} letter
   */
  #fill(square, letter) {
    const [element, isPiece] = [this.#squares[square], Object.hasOwn(this.setting.pieces, letter)];
    element.dataset.piece = letter;
    element.ariaLabel = `${this.name(square)}, ${isPiece ? pieceName(this.setting, letter) : letter === "#" ? "a hole" : "empty"}`;
    element.replaceChildren(...(isPiece ? [drawPiece(this.setting, letter)] : []));
  }

  /**
   * The whole board is one stop for the Tab key.
   * @param {number} square
   */
  #makeTabStop(square) {
    if (!this.#onChoose) return;
    this.#squares.forEach((other, index) => (other.tabIndex = index === square ? 0 : -1));
  }

  /**
   * Goes to the nearest cell that way. A cell in line comes before any to the side.
   * @param {KeyboardEvent} event
   */
  #step(event) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const [down, right] = STEPS[event.key];
    const [row, column] = this.#layout.seen(this.#squares.findIndex((one) => one === event.target));
    let [nearest, least] = [-1, Infinity];
    for (const [square, { hidden }] of this.#squares.entries()) {
      const [otherRow, otherColumn] = this.#layout.seen(square);
      const ahead = (otherRow - row) * down + (otherColumn - column) * right;
      const aside = Math.abs((otherRow - row) * right + (otherColumn - column) * down);
      const distance = ahead + aside * this.#squares.length;
      if (!hidden && ahead > 0 && distance < least) [nearest, least] = [square, distance];
    }
    this.focus(nearest);
  }
}

/**
 * @param {Setting} setting
 * @param {string} board
 * @param {Marks} [marks]
 */
export const diagram = (setting, board, marks) =>
  new BoardView(make("div", { className: "board" }), undefined, () => setting).show(board, marks);
