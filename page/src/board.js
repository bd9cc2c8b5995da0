// Boards, as text such as "xxx/.../ooo" and on the page. A square is its index, row by row.

import { attempt, make } from "./dom.js";

/**
 * @typedef {"x" | "o"} Side
 * @typedef {{ changed?: number[], chosen?: number[], open?: number[] }} Marks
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

/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, string>} */
const STONES = { x: "black", o: "white" };

/** A board in an element. With the class `go` it has Go's lines, stones and coordinates. */
export class BoardView {
  /** @type {HTMLElement[]} */
  #squares = [];
  #size = [0, 0];
  #element;
  #onChoose;

  /**
   * @param {HTMLElement} element
   * @param {(square: number) => unknown} [onChoose] Without it the board is only a picture.
   */
  constructor(element, onChoose) {
    this.#element = element;
    this.#onChoose = onChoose;
    element.role = onChoose ? "group" : "img";
    element.onkeydown = (event) => this.#step(event);
  }

  /**
   * @param {string} board
   * @param {Marks} [marks]
   */
  show(board, { changed = [], chosen = [], open = [] } = {}) {
    if (String(sizeOf(board)) !== String(this.#size)) this.#build(sizeOf(board));
    pieces(board).forEach((piece, square) => {
      const element = this.#squares[square];
      element.dataset.piece = piece;
      element.ariaLabel = `${this.name(square)}, ${piece === "." ? "empty" : this.#isGo ? STONES[piece] : piece}`;
      element.classList.toggle("changed", changed.includes(square));
      element.classList.toggle("chosen", chosen.includes(square));
      element.classList.toggle("open", open.includes(square));
    });
    this.#element.ariaLabel = this.#onChoose ? "The board. The arrow keys move over it." : board;
    return this.#element;
  }

  /**
   * As in the terminal, or as Go players say it.
   * @param {number} square
   */
  name(square) {
    const columns = this.#size[1];
    return this.#letter(square % columns) + this.#number(Math.floor(square / columns));
  }

  /** @param {number} [square] */
  focus(square) {
    this.#squares
      .find((element, index) => (square === undefined ? element.tabIndex === 0 : index === square))
      ?.focus();
  }

  get #isGo() {
    return this.#element.classList.contains("go");
  }

  /** @param {number} column */
  #letter(column) {
    return (this.#isGo ? "ABCDEFGHJKLMNOPQRSTU" : "abcdefghijklmnopqrst")[column];
  }

  /** @param {number} row */
  #number(row) {
    return String(this.#isGo ? this.#size[0] - row : row + 1);
  }

  /** @param {number[]} size */
  #build(size) {
    const [rows, columns] = (this.#size = size);
    const label = (/** @type {string} */ text) => make("span", { ariaHidden: "true" }, text);
    const children = [
      label(""),
      ...Array.from({ length: columns }, (_, column) => label(this.#letter(column))),
    ];
    this.#squares = Array.from({ length: rows * columns }, (_, square) => {
      const [row, column] = [Math.floor(square / columns), square % columns];
      const element = this.#square(square);
      const edges = {
        top: row === 0,
        bottom: row === rows - 1,
        left: column === 0,
        right: column === columns - 1,
      };
      Object.entries(edges).forEach(([edge, isOn]) => element.classList.toggle(edge, isOn));
      children.push(...(edges.left ? [label(this.#number(row))] : []), element);
      return element;
    });
    this.#element.style.setProperty("--rows", String(rows));
    this.#element.style.setProperty("--columns", String(columns));
    this.#element.replaceChildren(...children);
  }

  /**
   * The whole board is one stop for the Tab key.
   * @param {number} square
   */
  #square(square) {
    const onChoose = this.#onChoose;
    if (!onChoose) return make("div", { className: "square" });
    return make("button", {
      className: "square",
      tabIndex: square === 0 ? 0 : -1,
      onclick: () => attempt(() => onChoose(square)),
      onfocus: () =>
        this.#squares.forEach((other, index) => (other.tabIndex = index === square ? 0 : -1)),
    });
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const [step, [rows, columns]] = [STEPS[event.key], this.#size];
    if (!step) return;
    event.preventDefault();
    const square = this.#squares.findIndex((element) => element === event.target);
    const [row, column] = [Math.floor(square / columns) + step[0], (square % columns) + step[1]];
    if (row >= 0 && row < rows && column >= 0 && column < columns)
      this.focus(row * columns + column);
  }
}

/**
 * @param {string} board
 * @param {Marks} [marks]
 */
export const diagram = (board, marks) =>
  new BoardView(make("div", { className: "board" })).show(board, marks);
