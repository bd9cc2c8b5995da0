// A lesson is the list of what the person has done. The browser stores that list, and undoing
// drops its last step.

import { opponent } from "./board.js";

/**
 * @typedef {import("./board.js").Side} Side
 * @typedef {"x_wins" | "o_wins" | "draw" | null} Outcome
 * @typedef {{ first: Side, boards: string[], outcome: Outcome }} Game
 * @typedef {{ do: "arrange", board: string, first: Side }
 *   | { do: "begin" }
 *   | { do: "move" | "amend" | "reply", board: string }
 *   | { do: "end", outcome: Outcome }
 *   | { do: "ask", way: Game }
 *   | { do: "dismiss", question: string }
 *   | { do: "forget", game: number }
 *   | { do: "open", games: Game[] }
 *   | { do: "challenge", side: Side, english: string }
 *   | { do: "teach" }} Step
 * @typedef {object} Lesson
 * @property {string} start
 * @property {Side} first
 * @property {boolean} isBegun
 * @property {Game[]} games Those that have been shown.
 * @property {string[]} boards Those of the game that is being shown.
 * @property {string[]} dismissed
 * @property {{ side: Side, english: string, boards: string[] } | null} match One against kibitz.
 */

const [KEY, VERSION] = ["kibitz-lesson", 1];

/** @returns {Step[]} */
function steps() {
  const { version = 1, steps = [] } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  if (version !== VERSION)
    throw new Error(`This kibitz cannot read the stored lesson, of version ${version}`);
  return steps;
}

/** @param {Step[]} steps */
function store(steps) {
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, steps }));
}

/** @param {Step} step */
export function add(step) {
  store([...steps(), step]);
}

/** A move goes together with kibitz's reply to it. */
export function undo() {
  const all = steps();
  const last = all.findLastIndex((step) => step.do !== "reply");
  store(all.slice(0, Math.max(last, 0)));
}

export const canUndo = () => steps().length > 0;

export const current = () => steps().reduce(after, arranged(".../.../...", "x"));

/**
 * @param {Lesson} lesson
 * @param {string[]} boards
 */
export const toMove = ({ first }, boards) => (boards.length % 2 === 1 ? first : opponent(first));

/**
 * @param {string} start
 * @param {Side} first
 * @returns {Lesson}
 */
function arranged(start, first) {
  return { start, first, isBegun: false, games: [], boards: [start], dismissed: [], match: null };
}

/**
 * @param {Lesson} lesson
 * @param {Step} step
 * @returns {Lesson}
 */
function after(lesson, step) {
  const { start, first, games, boards, dismissed, match } = lesson;
  switch (step.do) {
    case "arrange":
      return arranged(step.board, step.first);
    case "open":
      return {
        ...arranged(step.games[0].boards[0], step.games[0].first),
        isBegun: true,
        games: step.games,
      };
    case "begin":
      return { ...lesson, isBegun: true };
    case "move":
    case "reply":
      return match
        ? { ...lesson, match: { ...match, boards: [...match.boards, step.board] } }
        : { ...lesson, boards: [...boards, step.board] };
    case "amend":
      return { ...lesson, boards: boards.with(-1, step.board) };
    case "end":
      return {
        ...lesson,
        games: [...games, { first, boards, outcome: step.outcome }],
        boards: [start],
      };
    case "ask":
      return { ...lesson, boards: step.way.boards, match: null };
    case "dismiss":
      return { ...lesson, dismissed: [...dismissed, step.question] };
    case "forget":
      return { ...lesson, games: games.toSpliced(step.game, 1) };
    case "challenge":
      return { ...lesson, match: { side: step.side, english: step.english, boards: [start] } };
    case "teach":
      return { ...lesson, match: null };
  }
}
