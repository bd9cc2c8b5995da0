// Where a board's cells, lines and labels lie, in widths of a cell.

import { make } from "./dom.js";

/** @typedef {import("./setting.js").Setting} Setting */

/** @type {Record<string, number>} How far each row lies to the right of the one above. */
const LEANS = { hexagons: 0.5, "hexagons leaning left": -0.5 };
const SVG = "http://www.w3.org/2000/svg";

export class Layout {
  #setting;
  #lean;
  #isTurned;
  #cellHeight;
  #rowPitch;

  /**
   * @param {Setting} setting
   * @param {import("./board.js").Side} viewer Where x sits at the bottom, o sees the board turned round.
   */
  constructor(setting, viewer) {
    this.#setting = setting;
    this.#lean = LEANS[setting.lattice] ?? 0;
    this.#isTurned = viewer === "o" && setting.facing === "up";
    this.#cellHeight = this.#lean ? 2 / Math.sqrt(3) : 1;
    this.#rowPitch = this.#lean ? Math.sqrt(3) / 2 : 1;
    this.rows = setting.rows.length;
    this.columns = setting.columns.length;
    this.width = this.columns + Math.abs(this.#lean) * (this.rows - 1);
    this.height = this.#cellHeight + this.#rowPitch * (this.rows - 1);
    this.isNumbered = setting.notation.startsWith("numbered");
  }

  /** @returns {"hexagons" | "points" | "chequered" | "squares"} */
  get style() {
    const { lattice, notation, links } = this.#setting;
    if (this.#lean) return "hexagons";
    if (lattice !== "squares") return "points";
    const isLikeChess = notation === "rows up" && this.rows === this.columns && links.length === 0;
    return this.isNumbered || isLikeChess ? "chequered" : "squares";
  }

  /**
   * A square's row and column on the screen.
   * @param {number} square
   */
  seen(square) {
    const index = this.#isTurned ? this.rows * this.columns - 1 - square : square;
    return [Math.floor(index / this.columns), index % this.columns];
  }

  /** @param {number} square */
  isDark(square) {
    return (this.rows - Math.floor(square / this.columns) + (square % this.columns)) % 2 === 1;
  }

  /**
   * @param {HTMLElement} element
   * @param {number} square
   */
  placeCell(element, square) {
    const [x, y] = this.#middle(this.seen(square));
    this.#place(element, x - 0.5, y - this.#cellHeight / 2);
    element.style.width = `${100 / this.width}%`;
    element.style.height = `${(100 * this.#cellHeight) / this.height}%`;
  }

  /** The columns' letters stand beside row 1. Numbered squares carry their own names. */
  labels() {
    if (this.isNumbered) return [];
    const { rows, columns, notation } = this.#setting;
    const inOrder = (/** @type {string[]} */ all) => (this.#isTurned ? all.toReversed() : all);
    const [edge, row, way] =
      notation === "rows down" ? ["above", 0, -1] : ["below", this.rows - 1, 1];
    const numbers = inOrder(rows).map((text, row) => {
      const [x, y] = this.#middle([row, 0]);
      return this.#label(text, "beside", x - 0.5, y);
    });
    const letters = inOrder(columns).map((text, column) => {
      const [x, y] = this.#middle([row, column]);
      return this.#label(text, edge, x + (way * this.#lean) / 2, y + (way * this.#cellHeight) / 2);
    });
    return [...numbers, ...letters];
  }

  lines() {
    const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
    const strokes = this.#setting.links.map((ends) => {
      const [from, to] = ends.map((square) => this.#middle(this.seen(square)));
      return `M${from}L${to}`;
    });
    picture.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    picture.ariaHidden = "true";
    path.setAttribute("d", strokes.join(""));
    picture.append(path);
    return picture;
  }

  /** @param {number[]} seen */
  #middle([row, column]) {
    const indent = this.#lean * (this.#lean > 0 ? row : row - (this.rows - 1));
    return [indent + column + 0.5, row * this.#rowPitch + this.#cellHeight / 2];
  }

  /**
   * @param {string} text
   * @param {string} edge
   * @param {number} x
   * @param {number} y
   */
  #label(text, edge, x, y) {
    const label = make("span", { className: `label ${edge}`, ariaHidden: "true" }, text);
    this.#place(label, x, y);
    return label;
  }

  /**
   * @param {HTMLElement} element
   * @param {number} x
   * @param {number} y
   */
  #place({ style }, x, y) {
    [style.left, style.top] = [`${(100 * x) / this.width}%`, `${(100 * y) / this.height}%`];
  }
}
