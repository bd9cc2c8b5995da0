// A lesson is the list of what the person has done. The browser stores that list, and undoing
// drops its last step.

import { opponent, sizeOf } from "./board.js";
import { plainSetting } from "./setting.js";

/**
 * @typedef {import("./board.js").Side} Side
 * @typedef {import("./setting.js").Setting} Setting
 * @typedef {"x_wins" | "o_wins" | "draw" | null} Outcome
 * @typedef {Partial<Record<Side | "neither", string>>} Letters
 * @typedef {object} Game A line of a log.
 * @property {Side} first
 * @property {Letters} [pieces]
 * @property {string[]} boards
 * @property {Outcome} outcome
 * @property {{ before: number, boards: number }[]} [gaps]
 * @property {string} [lattice]
 * @property {Outcome} [stated_result]
 * @typedef {{ asked: { first: Side, boards: string[] }, legal: boolean | null, outcome?: Outcome }} Answer
 * @typedef {Partial<Pick<Setting, "lattice" | "pieces">>} Box What is added to a plain setting.
 * @typedef {{ games: Game[], answers?: Answer[], start?: Game, box?: Box }} Opened
 * @typedef {{ do: "arrange", board: string, first: Side, box?: Box }
 *   | { do: "kinds", pieces: Setting["pieces"] }
 *   | { do: "begin" }
 *   | { do: "move" | "amend" | "reply", board: string, spares?: boolean }
 *   | { do: "end", outcome: Outcome }
 *   | { do: "ask", way: Game }
 *   | { do: "answer", answer: Answer }
 *   | { do: "unsay", answer: number }
 *   | { do: "dismiss" }
 *   | { do: "forget", game: number }
 *   | { do: "open" | "add" } & Opened
 *   | { do: "challenge", side: Side, english?: string, rules?: string, start?: string }
 *   | { do: "teach" }} Step
 * @typedef {object} Lesson
 * @property {string} start
 * @property {Side} first
 * @property {Box} box
 * @property {boolean} isBegun
 * @property {Game[]} games Those that have been shown.
 * @property {Answer[]} answers
 * @property {string[]} boards Those of the game that is being shown.
 * @property {Side} opener Who is to move on the first of them.
 * @property {boolean} spares Whether the person has shown that a piece that is jumped stays.
 * @property {import("./match.js").Standing | null} match One against kibitz.
 */

const [KEY, VERSION] = ["kibitz-lesson", 1];

/** @type {{ text: string, steps: Step[], lesson: Lesson } | null} What the stored text last came to. */
let known = null;

/** @returns {NonNullable<typeof known>} */
function read() {
  const text = localStorage.getItem(KEY) ?? "{}";
  if (known?.text === text) return known;
  const { version = 1, steps = [] } = JSON.parse(text);
  if (version !== VERSION)
    throw new Error(`This kibitz cannot read the stored lesson, of version ${version}`);
  return (known = { text, steps, lesson: steps.reduce(after, arranged(".../.../...", "x")) });
}

/** @param {Step[]} steps */
function store(steps) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, steps }));
  } catch {
    throw new Error(
      "The browser has no room for more of this lesson. Save the games, and then undo something large",
    );
  }
}

/** @param {Step} step */
export function add(step) {
  store([...read().steps, step]);
}

/** A move goes together with kibitz's reply to it. */
export function undo() {
  const { steps } = read();
  const last = steps.findLastIndex((step) => step.do !== "reply");
  store(steps.slice(0, Math.max(last, 0)));
}

export const canUndo = () => read().steps.length > 0;

/** How many characters the lesson takes in the browser. */
export const storedLength = () => read().text.length;

export const current = () => read().lesson;

/** @param {Lesson} lesson */
export const toMove = ({ opener, boards }) => (boards.length % 2 === 1 ? opener : opponent(opener));

/** @type {Setting | null} A board is drawn anew for each other object, so an equal one is given again. */
let lastSetting = null;

/**
 * @param {Lesson} lesson
 * @returns {Setting}
 */
export function settingOf({ start, box }) {
  const setting = { ...plainSetting(sizeOf(start)), ...box };
  if (!lastSetting || JSON.stringify(setting) !== JSON.stringify(lastSetting))
    lastSetting = setting;
  return lastSetting;
}

/** @param {object[]} values */
export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

/** @param {Lesson} lesson */
export const logOf = ({ games, answers }) =>
  games.length > 0 ? jsonLines([...games, ...answers]) : "";

/**
 * @param {string} start
 * @param {Side} first
 * @param {Box} box
 * @returns {Lesson}
 */
function arranged(start, first, box = {}) {
  const blank = { games: [], answers: [], spares: false, match: null };
  return { ...blank, start, first, box, isBegun: false, boards: [start], opener: first };
}

/**
 * The lesson with the game that is being shown among its games, if a turn has been made.
 * @param {Lesson} lesson
 * @param {Outcome} outcome
 * @returns {Lesson}
 */
function filed(lesson, outcome) {
  const { start, first, box, games, boards, opener } = lesson;
  /** @type {Letters} */
  const pieces = {};
  for (const [letter, { owner }] of Object.entries(box.pieces ?? {}))
    pieces[owner ?? "neither"] = (pieces[owner ?? "neither"] ?? "") + letter;
  const game = {
    first: opener,
    ...(box.pieces && { pieces }),
    boards,
    outcome,
    ...((boards[0] !== start || opener !== first) && { gaps: [{ before: 0, boards: 0 }] }),
    ...(box.lattice === "hexagons" && { lattice: box.lattice }),
  };
  const isShown = boards.length > 1 || outcome;
  return { ...lesson, games: isShown ? [...games, game] : games, boards: [start], opener: first };
}

/**
 * @param {Lesson} lesson
 * @param {Step} step
 * @returns {Lesson}
 */
function after(lesson, step) {
  const { start, box, games, answers, boards, match } = lesson;
  switch (step.do) {
    case "arrange":
      return arranged(step.board, step.first, step.box);
    case "kinds":
      return { ...lesson, box: { ...box, pieces: step.pieces } };
    case "open": {
      const { boards, first } = step.start ?? step.games[0];
      const opened = { isBegun: true, games: step.games, answers: step.answers ?? [] };
      return { ...arranged(boards[0], first, step.box), ...opened };
    }
    case "add":
      return {
        ...lesson,
        games: [...games, ...step.games],
        answers: [...answers, ...(step.answers ?? [])],
      };
    case "begin":
      return { ...lesson, isBegun: true };
    case "move":
    case "reply":
      return match
        ? { ...lesson, match: { ...match, boards: [...match.boards, step.board] } }
        : { ...lesson, boards: [...boards, step.board] };
    case "amend":
      return {
        ...lesson,
        boards: boards.with(-1, step.board),
        spares: step.spares ?? lesson.spares,
      };
    case "end":
      return filed(lesson, step.outcome);
    case "ask":
      return { ...lesson, boards: step.way.boards, opener: step.way.first, match: null };
    case "answer":
      return { ...lesson, answers: [...answers, step.answer] };
    case "unsay":
      return { ...lesson, answers: answers.toSpliced(step.answer, 1) };
    // A stored lesson may have this step. It hid a question, and does not tell which.
    case "dismiss":
      return lesson;
    case "forget":
      return { ...lesson, games: games.toSpliced(step.game, 1) };
    case "challenge": {
      const file = step.rules ? "rules.rules" : "rules.txt";
      const rules = { file, text: step.rules ?? step.english ?? "" };
      return { ...lesson, match: { rules, side: step.side, boards: [step.start ?? start] } };
    }
    case "teach":
      return { ...lesson, match: null };
  }
}
