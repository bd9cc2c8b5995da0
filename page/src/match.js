// A game against kibitz. The server knows the rules, and gives the clicks for each legal move.

import { advice, refusal, suggestion } from "./advice.js";
import { differences, opponent, pieces } from "./board.js";
import { choices } from "./choices.js";
import { attempt, button, byId, make, say } from "./dom.js";
import { sample } from "./piece.js";
import { post } from "./server.js";
import { pieceName } from "./setting.js";
import { Turn } from "./turn.js";

/**
 * @typedef {import("./board.js").Side} Side
 * @typedef {{ name: string, size?: string } | { file: string, text: string }} Rules
 * @typedef {{ rules: Rules, side: Side | "both", boards: string[] }} Standing `side` is the person's.
 * @typedef {object} Situation What the rules say of the last board.
 * @property {Side} to_move
 * @property {import("./lesson.js").Outcome} outcome
 * @property {import("./turn.js").Move[]} moves
 * @property {Record<string, number>} hands By letter.
 * @property {string | null} last The name of the move that led here.
 * @typedef {{ status: string, choices: string, level: string, hands?: string }} Parts Ids of elements.
 */

/** Where a piece may be put on more than this share of the empty cells, marks would only be clutter. */
const MOST_MARKED = 0.8;

export class Match {
  #view;
  #parts;
  #act;
  /** @type {Standing | null} */
  #standing = null;
  /** @type {Situation | null} */
  #situation = null;
  /** @type {Turn | null} Only while the person is to move. */
  #turn = null;
  /** Counts what the person does, so that a late answer is dropped. */
  #clicks = 0;
  /** @type {(() => void) | null} After a request has failed. */
  #retry = null;

  /**
   * @param {import("./board.js").BoardView} view
   * @param {Parts} parts
   * @param {(step: { do: "move" | "reply", board: string }) => void} act
   */
  constructor(view, parts, act) {
    this.#view = view;
    this.#parts = parts;
    this.#act = act;
  }

  /** Answers that are still to come are dropped. */
  leave() {
    [this.#standing, this.#situation, this.#turn] = [null, null, null];
    this.#retry = null;
    this.#view.busy = "false";
  }

  /** @param {Standing} standing */
  show(standing) {
    if (JSON.stringify(standing) === JSON.stringify(this.#standing)) return;
    this.leave();
    this.#standing = standing;
    this.#paint();
    attempt(() =>
      this.#advance(standing).catch((error) => {
        if (standing !== this.#standing) return;
        this.leave();
        this.#retry = () => this.show(standing);
        say(this.#parts.status, "kibitz could not go on. Click the board to try again.");
        byId(this.#parts.choices).replaceChildren(button("Try again", this.#retry));
        throw error;
      }),
    );
  }

  /** Goes back to the start of the person's turn, and says whether they had begun it. */
  takeBackClicks() {
    const hasBegun = !!this.#turn?.length;
    if (hasBegun) this.#go(this.#beginning());
    return hasBegun;
  }

  /** @param {number} square */
  async choose(square) {
    const [turn, situation] = [this.#turn, this.#situation];
    if (this.#retry) return this.#retry();
    if (!turn || !situation) {
      const words = situation?.outcome ? `The game is over. ${this.#news()}` : "Wait for kibitz.";
      if (this.#standing) say(this.#parts.status, words);
      return;
    }
    const [further, chain] = [turn.after(square) ?? turn.dropAt(square), turn.chainTo(square)];
    const isHeld = square === turn.clicks.at(-1)?.at;
    if (further) return this.#go(further);
    if (chain) return this.#act({ do: "move", board: chain });
    if (isHeld && turn.finished.length === 1)
      return this.#act({ do: "move", board: turn.finished[0] });
    if (isHeld && turn.length === 1) return this.#go(this.#beginning());
    // Until a piece has moved, a click on another of one's own begins anew.
    const { owner } = this.#view.setting.pieces[pieces(turn.start)[square]] ?? {};
    if (turn.length > 0 && turn.board === turn.start && owner === situation.to_move) {
      this.#go(this.#beginning());
      await this.choose(square);
    } else await this.#refuse(turn, situation.to_move, square);
  }

  /** @param {Standing} standing */
  async #advance(standing) {
    const { rules, side, boards } = standing;
    /** @type {Situation} */
    const situation = await post("play/moves", { rules, boards });
    if (standing !== this.#standing) return;
    this.#situation = situation;
    if (!situation.outcome && [situation.to_move, "both"].includes(side))
      return this.#go(this.#beginning());
    this.#paint();
    say(this.#parts.status, this.#news());
    if (situation.outcome) return;
    const level = Number(byId(this.#parts.level, HTMLSelectElement).value);
    const board = await post("play/reply", { rules, boards, level });
    if (standing === this.#standing) this.#act({ do: "reply", board });
  }

  #beginning() {
    return Turn.begin(this.#standing?.boards.at(-1) ?? "", this.#situation?.moves ?? []);
  }

  /** @param {Turn} turn */
  #go(turn) {
    this.#clicks++;
    if (turn.result) return this.#act({ do: "move", board: turn.result });
    this.#turn = turn;
    this.#paint();
    const news = turn.length === 0 ? `${this.#news()} ` : "";
    say(this.#parts.status, news + advice(this.#view.setting, turn));
  }

  /**
   * Says at once what is wrong, and then the rule that stands in the way, if the server finds one.
   * @param {Turn} turn
   * @param {Side} side
   * @param {number} square
   */
  async #refuse(turn, side, square) {
    const [{ setting }, click] = [this.#view, ++this.#clicks];
    const [fault, hint] = [refusal(setting, side, turn, square), suggestion(setting, turn)];
    say(this.#parts.status, `${fault} ${hint}`.trim());
    const squares = [...turn.clicks.map(({ at }) => at), square];
    const { rules, boards } = this.#standing ?? {};
    const rule = await post("play/why", { rules, boards, squares });
    if (rule && click === this.#clicks && turn === this.#turn)
      say(this.#parts.status, `${fault} “${rule}” ${hint}`);
  }

  /** What has happened, and whose turn it is. */
  #news() {
    if (!this.#situation || !this.#standing) return "";
    const [{ outcome, to_move, last }, { side }] = [this.#situation, this.#standing];
    const { sides } = this.#view.setting;
    if (outcome === "draw") return "It is a draw.";
    if (outcome && side === "both") return `${outcome === "x_wins" ? sides.x : sides.o} won.`;
    if (outcome) return outcome === `${side}_wins` ? "You win." : "kibitz wins.";
    if (side !== "both" && side !== to_move) return "kibitz is thinking.";
    const mover = side === "both" ? sides[opponent(to_move)] : "kibitz";
    const before = !last ? "" : last === "pass" ? `${mover} passed. ` : `${mover} played ${last}. `;
    return (
      before + (side === "both" ? `${sides[to_move]} to move.` : `Your move, as ${sides[to_move]}.`)
    );
  }

  #paint() {
    const [before, board = before] = this.#standing?.boards.slice(-2) ?? [];
    const turn = this.#turn ?? Turn.begin(board, []);
    const squares = (/** @type {{ at: number }[]} */ clicks) => [
      ...new Set(clicks.map(({ at }) => at)),
    ];
    const [next, empty] = [turn.next, pieces(board).filter((letter) => letter === ".")];
    const isAnywhere =
      turn.length === 0 &&
      next.every(({ does }) => does === "put") &&
      squares(next).length > MOST_MARKED * empty.length;
    this.#view.show(turn.board, {
      changed: turn.board === board ? differences(board, before) : [],
      chosen: squares(turn.clicks),
      open: isAnywhere ? [] : squares(next),
      movable: squares(next.filter(({ does }) => does === "lift")),
    });
    this.#view.busy = this.#turn || this.#situation?.outcome ? "false" : "true";
    const play = (/** @type {string} */ board) => {
      this.#act({ do: "move", board });
      this.#view.focus();
    };
    byId(this.#parts.choices).replaceChildren(...choices(this.#view.setting, turn, play));
    if (this.#parts.hands && this.#situation)
      showHands(byId(this.#parts.hands), this.#view.setting, this.#situation.hands);
  }
}

/**
 * @param {HTMLElement} list
 * @param {import("./setting.js").Setting} setting
 * @param {Situation["hands"]} hands
 */
function showHands(list, setting, hands) {
  const held = Object.entries(hands).filter(([, count]) => count > 0);
  const items = held.map(([letter, count]) =>
    make("li", {}, sample(setting, letter), `${pieceName(setting, letter)}: ${count} in hand`),
  );
  list.replaceChildren(...items);
}
