// Showing a game by playing both sides, with no rules to go by.

import { showBrushes } from "./arranging.js";
import { differences, opponent, pieces, sizeOf, withPiece } from "./board.js";
import { byId, enable, onPress, onPressOnce, say } from "./dom.js";
import { current, settingOf, toMove } from "./lesson.js";

/**
 * @typedef {import("./board.js").Side} Side
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./setting.js").Setting} Setting
 */

const OUTCOMES = /** @type {const} */ (["x_wins", "o_wins", "draw", null]);
const TOOLS = { take: "take off", turn: "turn over", change: "change", again: "" };

export class Showing {
  #view;
  #act;
  /** @type {number | null} The square of the piece that is about to move. */
  #lifted = null;
  /** @type {keyof TOOLS | null} What the next click adds to the last turn. */
  #tool = null;
  /** @type {{ at: number, piece: string } | null} What the last click has taken by a jump. */
  #jumped = null;
  /** The kind that a click puts down, if the person has chosen one. */
  #kind = "";

  /**
   * @param {import("./board.js").BoardView} view
   * @param {(step: import("./lesson.js").Step) => void} act
   */
  constructor(view, act) {
    this.#view = view;
    this.#act = act;
    for (const outcome of OUTCOMES) {
      onPressOnce(outcome ?? "unfinished", () => {
        act({ do: "end", outcome });
        view.focus();
      });
    }
    for (const tool of /** @type {(keyof TOOLS)[]} */ (Object.keys(TOOLS))) {
      onPress(tool, () => {
        const lifted = tool === "again" ? null : this.#lifted;
        [this.#lifted, this.#tool] = [null, this.#tool === tool ? null : tool];
        if (lifted === null) this.show(current());
        else this.choose(lifted);
        view.focus();
      });
    }
    onPress("pass", () => act({ do: "move", board: current().boards.slice(-1)[0] }));
  }

  /** Drops what has been begun, and says whether there was such a thing. */
  reset() {
    const hasBegun = this.#lifted !== null || this.#tool !== null;
    [this.#lifted, this.#tool, this.#jumped] = [null, null, null];
    return hasBegun;
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    const [before, board = before] = lesson.boards.slice(-2);
    const [setting, hasMoved] = [settingOf(lesson), lesson.boards.length > 1];
    const chosen = this.#lifted === null ? [] : [this.#lifted];
    this.#view.show(board, { changed: differences(board, before), chosen });
    say("teach-title", `Game ${lesson.games.length + 1}: play both sides`);
    say("teach-status", this.#advice(lesson));
    say("x_wins", `${setting.sides.x} won`);
    say("o_wins", `${setting.sides.o} won`);
    for (const outcome of OUTCOMES) enable(outcome ?? "unfinished", hasMoved);
    for (const tool of Object.keys(TOOLS)) {
      enable(tool, hasMoved);
      byId(tool).ariaPressed = String(tool === this.#tool);
    }
    byId("change").hidden = lettersOf(setting, "x").length + lettersOf(setting, "o").length <= 2;
    const hand = this.#hand(lesson);
    showBrushes("hand", setting, hand.length > 1 ? hand : [], this.#toPut(lesson), (letter) => {
      this.#kind = settingOf(current()).pieces[letter].kind;
      this.show(current());
    });
  }

  /** @param {number} square */
  choose(square) {
    const lesson = current();
    const [setting, [board]] = [settingOf(lesson), lesson.boards.slice(-1)];
    const [letter, side, lifted] = [pieces(board)[square], toMove(lesson), this.#lifted];
    const owner = (/** @type {number} */ at) => setting.pieces[pieces(board)[at]]?.owner;
    if (this.#tool && this.#tool !== "again") return this.#alter(setting, board, square);
    if (lifted !== null && (letter === "." || owner(square) !== owner(lifted)))
      return this.#move(lesson, lifted, square);
    if (this.#jumped?.at === square) {
      const back = withPiece(board, square, this.#jumped.piece);
      return this.#act({ do: "amend", board: back, spares: true });
    }
    if (letter === ".") {
      const piece = this.#toPut(lesson);
      const isMore = setting.pieces[piece].owner !== side && lesson.boards.length > 1;
      return this.#act({ do: isMore ? "amend" : "move", board: withPiece(board, square, piece) });
    }
    if (owner(square) === opponent(side) && lesson.boards.length === 1) {
      const [theirs, ours] = [setting.sides[opponent(side)], setting.sides[side]];
      return say("teach-status", `That piece is ${theirs}'s, and ${ours} is to move.`);
    }
    this.#lifted = lifted === square ? null : square;
    this.show(lesson);
  }

  /**
   * A piece of the side that has just moved goes on with that turn. One that jumps an enemy takes it.
   * @param {Lesson} lesson
   * @param {number} from
   * @param {number} to
   */
  #move(lesson, from, to) {
    const [setting, [before]] = [settingOf(lesson), lesson.boards.slice(-1)];
    const [cells, width] = [pieces(before), sizeOf(before)[1]];
    const { owner } = setting.pieces[cells[from]];
    const [down, right] = [
      Math.floor(to / width) - Math.floor(from / width),
      (to % width) - (from % width),
    ];
    const over = [down, right].every((steps) => [0, 2].includes(Math.abs(steps)))
      ? (from + to) / 2
      : from;
    const isJump =
      owner && cells[to] === "." && setting.pieces[cells[over]]?.owner === opponent(owner);
    const takes = isJump && !lesson.spares;
    const board = withPiece(withPiece(before, from, "."), to, cells[from]);
    this.#act({
      do: this.#goesOn(lesson) ? "amend" : "move",
      board: takes ? withPiece(board, over, ".") : board,
    });
    this.#jumped = takes ? { at: over, piece: cells[over] } : null;
    this.show(current());
  }

  /**
   * @param {Setting} setting
   * @param {string} board
   * @param {number} square
   */
  #alter(setting, board, square) {
    const letter = pieces(board)[square];
    const { kind, owner = null } = setting.pieces[letter] ?? {};
    const [own, theirs] = [
      lettersOf(setting, owner),
      owner ? lettersOf(setting, opponent(owner)) : [],
    ];
    const other = {
      take: ".",
      turn: theirs.find((other) => setting.pieces[other].kind === kind) ?? theirs[0],
      change: own[(own.indexOf(letter) + 1) % own.length],
      again: letter,
    }[this.#tool ?? "again"];
    if (letter === ".") say("teach-status", `There is no piece on ${setting.squares[square]}.`);
    else if (!other || other === letter) say("teach-status", "That piece cannot become another.");
    else this.#act({ do: "amend", board: withPiece(board, square, other) });
  }

  /**
   * Whether the lifted piece would move as a part of the last turn.
   * @param {Lesson} lesson
   */
  #goesOn(lesson) {
    const letter = pieces(lesson.boards.slice(-1)[0])[this.#lifted ?? -1];
    return (
      this.#tool === "again" || settingOf(lesson).pieces[letter]?.owner === opponent(toMove(lesson))
    );
  }

  /**
   * What can be put down.
   * @param {Lesson} lesson
   */
  #hand(lesson) {
    const side = this.#tool === "again" ? opponent(toMove(lesson)) : toMove(lesson);
    return [side, null].flatMap((owner) => lettersOf(settingOf(lesson), owner));
  }

  /** @param {Lesson} lesson */
  #toPut(lesson) {
    const hand = this.#hand(lesson);
    return hand.find((letter) => settingOf(lesson).pieces[letter].kind === this.#kind) ?? hand[0];
  }

  /** @param {Lesson} lesson */
  #advice(lesson) {
    const { sides, squares } = settingOf(lesson);
    const [mover, last] = [sides[toMove(lesson)], sides[opponent(toMove(lesson))]];
    if (this.#tool && TOOLS[this.#tool])
      return `Click the piece to ${TOOLS[this.#tool]}, as part of ${last}'s last turn.`;
    if (this.#goesOn(lesson))
      return `${last} goes on with the same turn. Click ${this.#lifted === null ? "what else it does" : "where the piece goes"}.`;
    if (this.#lifted !== null) return `${mover} to move. Click where the piece goes.`;
    if (this.#jumped)
      return `${last} has taken the piece on ${squares[this.#jumped.at]}; if it should stay, click there. Click the jumper to go on, or else ${mover} is to move.`;
    return `${mover} to move. Click a cell to put a piece there, or a piece to move it. At the end, say who won.`;
  }
}

/**
 * @param {Setting} setting
 * @param {Side | null} owner
 */
const lettersOf = (setting, owner) =>
  Object.keys(setting.pieces).filter((letter) => setting.pieces[letter].owner === owner);
