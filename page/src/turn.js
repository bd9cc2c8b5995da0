// A person's turn, as far as they have clicked it.

import { pieces, sizeOf, withPiece } from "./board.js";

/**
 * @typedef {{ does: "lift" | "land" | "put" | "remove", at: number, over?: number }} Click
 * @typedef {{ board: string, series: Click[][] }} Move The board that it leads to, by any of the series.
 * @typedef {{ board: string, clicks: Click[] }} Candidate
 */

export class Turn {
  /**
   * @param {string} start The board as the turn began.
   * @param {Candidate[]} candidates Those that begin with the clicks so far.
   * @param {number} length How many clicks there have been.
   */
  constructor(start, candidates, length) {
    this.start = start;
    this.candidates = candidates;
    this.length = length;
  }

  /**
   * @param {string} start
   * @param {Move[]} moves
   */
  static begin(start, moves) {
    const candidates = moves.flatMap(({ board, series }) =>
      series.map((clicks) => ({ board, clicks })),
    );
    return new Turn(start, candidates, 0);
  }

  get clicks() {
    return this.candidates[0]?.clicks.slice(0, this.length) ?? [];
  }

  /** The clicks that can come next. */
  get next() {
    return this.candidates.flatMap(({ clicks }) => clicks[this.length] ?? []);
  }

  /** The boards of the moves that need no more clicks. */
  get finished() {
    const whole = this.candidates.filter(({ clicks }) => clicks.length === this.length);
    return [...new Set(whole.map(({ board }) => board))];
  }

  /** The board of the only move that is left, once it needs no more clicks. */
  get result() {
    return this.length > 0 && this.next.length === 0 && this.finished.length === 1
      ? this.finished[0]
      : null;
  }

  /**
   * The turn with one more click, if that leads on.
   * @param {number} square
   */
  after(square) {
    const fitting = this.candidates.filter(({ clicks }) => clicks[this.length]?.at === square);
    return fitting.length > 0 ? new Turn(this.start, fitting, this.length + 1) : null;
  }

  /**
   * The board of the only chain of jumps that ends on `square`, if there is just one.
   * @param {number} square
   */
  chainTo(square) {
    const ending = this.candidates.filter(({ clicks }) => {
      const last = clicks.at(-1);
      return (
        this.length > 0 &&
        clicks.length > this.length &&
        last?.over !== undefined &&
        last.at === square
      );
    });
    const boards = new Set(ending.map(({ board }) => board));
    return boards.size === 1 && pieces(this.board)[square] === "." ? ending[0].board : null;
  }

  /**
   * Where pieces fall, a click anywhere in a column stands for its lowest empty cell.
   * @param {number} square
   */
  dropAt(square) {
    const [board, width] = [pieces(this.start), sizeOf(this.start)[1]];
    const lowest = [...board.keys()].filter((at) => board[at] === "." && board[at + width] !== ".");
    const puts = this.next.filter(({ does }) => does === "put").map(({ at }) => at);
    const fall = this.length === 0 && String(puts.sort((a, b) => a - b)) === String(lowest);
    const target = lowest.find((at) => at % width === square % width);
    return fall && board[square] === "." && target !== undefined ? this.after(target) : null;
  }

  /** The board as the clicks so far leave it. */
  get board() {
    let [board, held] = [this.start, 0];
    for (const { does, at, over } of this.clicks) {
      if (does === "land") board = withPiece(withPiece(board, held, "."), at, pieces(board)[held]);
      if (does === "put") board = withPiece(board, at, pieces(this.candidates[0].board)[at]);
      if (does === "remove") board = withPiece(board, at, ".");
      if (over !== undefined) board = withPiece(board, over, ".");
      held = at;
    }
    return board;
  }
}
