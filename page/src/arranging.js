// Drawing a game's box: its board, its kinds of piece and its start.

import { pieces, sizeOf, withPiece } from "./board.js";
import { attempt, byId, make, say } from "./dom.js";
import { current, settingOf } from "./lesson.js";
import { sample } from "./piece.js";
import { PLAIN_KIND, pieceName } from "./setting.js";

/**
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./setting.js").Setting} Setting
 */

/** @type {Record<string, string>} */
const NEXT_PIECE = { ".": "x", x: "o" };
const [LETTERS, MARKS] = ["abcdefghijklmnpqrstuvwyz", "*@+=%&"];
const LONGEST_SIDE = 20;

const [rows, columns] = ["rows", "columns"].map((id) => byId(id, HTMLInputElement));
const [first, lattice] = ["first", "lattice"].map((id) => byId(id, HTMLSelectElement));

export class Arranging {
  #view;
  #act;
  /** What a click gives. With none, the pieces take turns. */
  #brush = "";
  /** @type {string | null} The start before a size was typed: on the way to 10, a 1 must cut nothing off. */
  #beforeTyping = null;

  /**
   * @param {import("./board.js").BoardView} view
   * @param {(step: import("./lesson.js").Step) => void} act
   */
  constructor(view, act) {
    this.#view = view;
    this.#act = act;
    // A change would come only as the next click begins, and move the board away under it.
    for (const input of [rows, columns]) {
      input.oninput = () => input.value && attempt(() => this.#resize());
      input.onblur = () => {
        this.#beforeTyping = null;
        [rows.valueAsNumber, columns.valueAsNumber] = sizeOf(current().start);
      };
    }
    for (const select of [first, lattice]) select.onchange = () => attempt(() => this.#resize());
    byId("new-kind").onsubmit = (event) => {
      event.preventDefault();
      const isNeutral = event.submitter?.getAttribute("value") === "neither";
      attempt(() => this.#addKind(byId("kind", HTMLInputElement), isNeutral));
    };
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    const setting = settingOf(lesson);
    if (!(this.#brush in setting.pieces) && this.#brush !== "#") this.#brush = "";
    const gives = !this.#brush
      ? "x, then o, then nothing"
      : this.#brush === "#"
        ? "a hole, or fills one"
        : `${pieceName(setting, this.#brush)}, or takes it away`;
    say("teach-title", "Invent a game");
    say("teach-status", `Draw its starting position. A click on a cell gives ${gives}.`);
    if (this.#beforeTyping === null)
      [rows.valueAsNumber, columns.valueAsNumber] = sizeOf(lesson.start);
    [first.value, lattice.value] = [lesson.first, setting.lattice];
    const brushes = ["", ...Object.keys(setting.pieces), "#"];
    showBrushes("brushes", setting, brushes, this.#brush, (brush) => {
      this.#brush = brush;
      this.show(current());
    });
    this.#view.show(lesson.start);
  }

  /** @param {number} square */
  choose(square) {
    const { start, first, box } = current();
    const there = pieces(start)[square];
    const piece = this.#brush ? (there === this.#brush ? "." : this.#brush) : NEXT_PIECE[there];
    this.#act({ do: "arrange", board: withPiece(start, square, piece ?? "."), first, box });
  }

  /** Keeps the pieces that still fit. */
  #resize() {
    const lesson = current();
    const isTyping = [rows, columns].some((input) => input === document.activeElement);
    if (isTyping) this.#beforeTyping ??= lesson.start;
    const old = (this.#beforeTyping ?? lesson.start).split("/");
    const [height, width] = [rows, columns].map((input) =>
      Math.min(Math.max(Math.round(input.valueAsNumber) || 1, 1), LONGEST_SIDE),
    );
    const lines = Array.from({ length: height }, (_, row) =>
      (old[row] ?? "").padEnd(width, ".").slice(0, width),
    );
    const cells = lattice.value === "hexagons" ? "hexagons" : "squares";
    this.#act({
      do: "arrange",
      board: lines.join("/"),
      first: first.value === "o" ? "o" : "x",
      box: { pieces: lesson.box.pieces, lattice: cells },
    });
  }

  /**
   * @param {HTMLInputElement} input
   * @param {boolean} isNeutral
   */
  #addKind(input, isNeutral) {
    const [kind, known] = [input.value.trim().toLowerCase(), settingOf(current()).pieces];
    if (!/^[a-z]{2,}$/.test(kind))
      throw new Error("Name the kind by one word, of the letters a to z");
    if (kind === PLAIN_KIND || Object.values(known).some((piece) => piece.kind === kind))
      throw new Error(`There is a kind called ${kind} already`);
    const choices = isNeutral
      ? [...MARKS]
      : [...kind, ...LETTERS].filter((c) => LETTERS.includes(c));
    const letter = choices.find((c) => !(c in known) && !(c.toUpperCase() in known));
    if (!letter) throw new Error("There is no room for another such kind");
    /** @type {Setting["pieces"]} */
    const added = isNeutral
      ? { [letter]: { kind, owner: null } }
      : { [letter.toUpperCase()]: { kind, owner: "x" }, [letter]: { kind, owner: "o" } };
    [this.#brush, input.value] = [letter.toUpperCase(), ""];
    this.#act({ do: "kinds", pieces: { ...known, ...added } });
  }
}

/**
 * Buttons of which one is pressed. They are left alone if they are the same, since one may have the focus.
 * @param {string} id
 * @param {Setting} setting
 * @param {string[]} letters
 * @param {string} chosen
 * @param {(letter: string) => void} choose
 */
export function showBrushes(id, setting, letters, chosen, choose) {
  const [list, key] = [byId(id), JSON.stringify([letters, setting.pieces])];
  const label = (/** @type {string} */ letter) =>
    letter in setting.pieces
      ? [sample(setting, letter), pieceName(setting, letter)]
      : [letter === "#" ? "Hole" : "x, o, nothing"];
  if (list.dataset.key !== key) {
    list.dataset.key = key;
    const brush = (/** @type {string} */ letter) =>
      make("button", { onclick: () => attempt(() => choose(letter)) }, ...label(letter));
    list.replaceChildren(...letters.map(brush));
  }
  letters.forEach((letter, at) => (list.children[at].ariaPressed = String(letter === chosen)));
}
