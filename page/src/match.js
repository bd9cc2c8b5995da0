// A game against kibitz, by the rules that it had when the game began.

import { differences, pieces } from "./board.js";
import { attempt, button, byId, say } from "./dom.js";
import { toMove } from "./lesson.js";
import { post } from "./server.js";

/**
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {NonNullable<Lesson["match"]>} Standing
 * @typedef {{ name: string, board: string }} Move A name is like "b2", "a1-a2", "a1-a2/2" or "pass".
 */

export class Match {
  #view;
  #act;
  /** The position that the rest is about, as JSON. */
  #subject = "";
  /** @type {string[]} */
  #boards = [];
  /** @type {Move[]} */
  #moves = [];
  /** @type {number[]} The squares that have been clicked toward a move. */
  #path = [];

  /**
   * @param {import("./board.js").BoardView} view
   * @param {(step: import("./lesson.js").Step) => void} act
   */
  constructor(view, act) {
    this.#view = view;
    this.#act = act;
  }

  /** Answers that are still to come are dropped. */
  leave() {
    this.#subject = "";
  }

  /**
   * @param {Lesson} lesson
   * @param {Standing} standing
   */
  show(lesson, standing) {
    const subject = JSON.stringify(standing);
    if (subject === this.#subject) return;
    [this.#subject, this.#boards, this.#moves, this.#path] = [subject, standing.boards, [], []];
    this.#paint();
    attempt(() =>
      this.#advance(lesson, standing).catch((error) => {
        this.leave();
        throw error;
      }),
    );
  }

  /**
   * @param {Lesson} lesson
   * @param {Standing} standing
   */
  async #advance(lesson, { side, english, boards }) {
    const [subject, level] = [this.#subject, Number(byId("level", HTMLSelectElement).value)];
    const situation = { english, level, board: boards.at(-1), to_move: toMove(lesson, boards) };
    const { outcome, moves } = await post("teach/moves", situation);
    if (subject !== this.#subject) return;
    if (outcome) {
      const won = outcome === `${side}_wins` ? "You win." : "kibitz wins.";
      say("teach-status", outcome === "draw" ? "It is a draw." : won);
    } else if (situation.to_move === side) {
      this.#moves = moves;
      this.#paint();
      say("teach-status", `Your move, as ${side}.`);
    } else {
      say("teach-status", "kibitz is thinking.");
      const board = await post("teach/reply", situation);
      if (subject === this.#subject) this.#act({ do: "reply", board });
    }
  }

  /** @param {number} square */
  choose(square) {
    const paths = [[...this.#path, square], [square]];
    this.#path = paths.find((path) => this.#along(path).length > 0) ?? [];
    const whole = this.#whole();
    if (whole.length === 1 && this.#along(this.#path).length === 1)
      this.#act({ do: "move", board: whole[0].board });
    else this.#paint();
  }

  /** @param {Move} move */
  #squaresOf({ name }) {
    const names = pieces(this.#boards[0]).map((_, square) => this.#view.name(square));
    return name === "pass"
      ? []
      : name
          .split("/")[0]
          .split("-")
          .map((part) => names.indexOf(part));
  }

  /** @param {number[]} path */
  #along(path) {
    return this.#moves.filter((move) =>
      path.every((square, index) => this.#squaresOf(move)[index] === square),
    );
  }

  /** The moves that need no more clicks. */
  #whole() {
    return this.#along(this.#path).filter(
      (move) => this.#squaresOf(move).length === this.#path.length,
    );
  }

  #paint() {
    const [before, board = before] = this.#boards.slice(-2);
    const open = this.#along(this.#path).flatMap(
      (move) => this.#squaresOf(move)[this.#path.length] ?? [],
    );
    this.#view.show(board, { changed: differences(board, before), chosen: this.#path, open });
    const choice = (/** @type {Move} */ { name, board: next }) => {
      const changes = differences(board, next).map((square) => this.#view.name(square));
      return button(name === "pass" ? "Pass" : `Change ${changes.join(", ")}`, () => {
        this.#act({ do: "move", board: next });
        this.#view.focus();
      });
    };
    byId("choices").replaceChildren(...this.#whole().map(choice));
  }
}
