// What a person enters on a recording's board: a move, or the start.

import { advice } from "./advice.js";
import { opponent, pieces, withPiece } from "./board.js";
import { choices } from "./choices.js";
import { button, byId, say } from "./dom.js";
import { sample } from "./piece.js";
import { pieceName } from "./setting.js";

/**
 * @typedef {import("./board.js").BoardView} BoardView
 * @typedef {import("./board.js").Side} Side
 * @typedef {{ choose: (square: number) => unknown }} Entry It takes the clicks on the board.
 */

/**
 * @param {BoardView} view
 * @param {string} wish What the person is asked for.
 * @param {import("./turn.js").Turn} start
 * @param {(board: string) => unknown} play
 * @returns {Entry}
 */
export function enterMove(view, wish, start, play) {
  let turn = start;
  const paint = (remark = "") => {
    const at = (/** @type {{ at: number }[]} */ clicks) => clicks.map((click) => click.at);
    const leading = turn.length > 0 || turn.next.some(({ does }) => does === "lift");
    view.show(turn.board, { chosen: at(turn.clicks), open: leading ? at(turn.next) : [] });
    say("verdict", `${wish} ${remark}${advice(view.setting, turn)}`);
    byId("entering").replaceChildren(...choices(view.setting, turn, play));
  };
  paint();
  return {
    choose(square) {
      const [further, chain] = [turn.after(square) ?? turn.dropAt(square), turn.chainTo(square)];
      const board = further ? further.result : chain;
      if (board) return play(board);
      turn = further ?? start.after(square) ?? start;
      paint(turn === start ? "The rules allow no such move. " : "");
    },
  };
}

/**
 * @param {BoardView} view
 * @param {string} board
 * @param {Side} first
 * @param {(board: string, first: Side) => unknown} done
 * @returns {Entry}
 */
export function enterStart(view, board, first, done) {
  const { setting } = view;
  let brush = Object.keys(setting.pieces)[0];
  const palette = Object.keys(setting.pieces).map((letter) => {
    const choice = button("", () => {
      brush = letter;
      paint();
    });
    choice.ariaLabel = choice.title = pieceName(setting, letter);
    choice.append(sample(setting, letter));
    return choice;
  });
  const mover = button("", () => {
    first = opponent(first);
    paint();
  });
  const finish = button("This is the start", () => done(board, first));
  finish.className = "main";
  const paint = () => {
    view.show(board);
    mover.textContent = `${setting.sides[first]} to move`;
    Object.keys(setting.pieces).forEach((letter, index) => {
      palette[index].ariaPressed = String(letter === brush);
    });
  };
  say("verdict", "Choose a piece, and click where it stands. Another click takes it away.");
  byId("entering").replaceChildren(...palette, mover, finish);
  paint();
  return {
    choose(square) {
      board = withPiece(board, square, pieces(board)[square] === brush ? "." : brush);
      paint();
    },
  };
}
