// Buttons for the moves that need no more clicks, such as the four promotions of a pawn.

import { differences, pieces } from "./board.js";
import { button } from "./dom.js";
import { sample } from "./piece.js";

/**
 * Each names what sets its move apart from the others.
 * @param {import("./setting.js").Setting} setting
 * @param {import("./turn.js").Turn} turn
 * @param {(board: string) => unknown} play
 */
export const choices = (setting, { length, finished }, play) =>
  finished.map((board) => {
    const choice = button(length === 0 ? "Pass" : "End the turn", () => play(board));
    const squares = [...new Set(finished.flatMap((other) => differences(board, other)))];
    const parts = squares.flatMap((square) => {
      const [letter, place] = [
        pieces(board)[square],
        squares.length > 1 ? ` on ${setting.squares[square]}` : "",
      ];
      return letter === "."
        ? [`nothing${place}`]
        : [sample(setting, letter), setting.pieces[letter].kind + place];
    });
    if (parts.length > 0) choice.replaceChildren(...parts);
    if (length > 0) choice.className = "main";
    return choice;
  });
