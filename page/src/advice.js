// What a turn needs next, and why a click does not lead on.

import { pieces } from "./board.js";
import { pieceName } from "./setting.js";

/**
 * @typedef {import("./setting.js").Setting} Setting
 * @typedef {import("./turn.js").Turn} Turn
 */

/** Longer lists of squares are left to the marks on the board. */
const MOST_NAMED = 6;

/**
 * What to click next.
 * @param {Setting} setting
 * @param {Turn} turn
 */
export function advice(setting, turn) {
  const [needs, mayEnd] = [new Set(turn.next.map(({ does }) => does)), turn.finished.length > 0];
  if (needs.size === 0)
    return turn.length === 0 ? "You can only pass." : "Choose one, below the board.";
  const wishes = {
    lift: "a piece to move",
    land: turn.clicks.at(-1)?.does === "land" ? "where it jumps next" : "where it goes",
    put: needs.has("put") ? `where to put ${putPiece(setting, turn)}` : "",
    remove: "a piece to take off",
  };
  const otherwise = mayEnd ? (turn.length === 0 ? ", or pass" : ", or end your turn") : "";
  return `Click ${[...needs].map((does) => wishes[does]).join(", or ")}${otherwise}.`;
}

/**
 * @param {Setting} setting
 * @param {Turn} turn
 */
function putPiece(setting, { candidates, length }) {
  const kinds = new Set();
  for (const { board, clicks } of candidates) {
    if (clicks[length]?.does === "put")
      kinds.add(setting.pieces[pieces(board)[clicks[length].at]].kind);
  }
  const [kind] = kinds.size === 1 ? kinds : ["piece"];
  return `${/^[aeiou]/i.test(kind) ? "an" : "a"} ${kind}`;
}

/**
 * Why a click on `square` is no part of `turn`.
 * @param {Setting} setting
 * @param {import("./board.js").Side} side
 * @param {Turn} turn
 * @param {number} square
 */
export function refusal(setting, side, turn, square) {
  const [board, place] = [pieces(turn.board), setting.squares[square]];
  const [piece, held] = [setting.pieces[board[square]], turn.clicks.at(-1)?.at];
  const can = (/** @type {string} */ does) => turn.next.some((click) => click.does === does);
  const it = (/** @type {number} */ at) =>
    `The ${setting.pieces[board[at]].kind} on ${setting.squares[at]}`;
  if (can("land") && held !== undefined) return `${it(held)} cannot go to ${place}.`;
  if (can("remove"))
    return piece ? `${it(square)} cannot be taken.` : `There is no piece on ${place}.`;
  if (can("lift") && piece?.owner === side) return `${it(square)} cannot move now.`;
  if (can("put") && piece) return `${place} is taken, by ${owned(setting, board[square])}.`;
  if (can("put")) return `You cannot put ${putPiece(setting, turn)} on ${place}.`;
  if (can("lift")) return piece ? `${it(square)} is not yours.` : `There is no piece on ${place}.`;
  return "";
}

/**
 * @param {Setting} setting
 * @param {string} letter
 */
function owned(setting, letter) {
  const { kind, owner } = setting.pieces[letter];
  return owner ? `${setting.sides[owner]}'s ${kind}` : `the ${pieceName(setting, letter)}`;
}

/**
 * Such as "Try a3 or c3.", if there are few squares to name.
 * @param {Setting} setting
 * @param {Turn} turn
 */
export function suggestion(setting, turn) {
  const names = [...new Set(turn.next.map(({ at }) => setting.squares[at]))];
  if (names.length === 0 || names.length > MOST_NAMED) return advice(setting, turn);
  const sorted = names.sort(new Intl.Collator("en", { numeric: true }).compare);
  return `Try ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(sorted)}.`;
}
