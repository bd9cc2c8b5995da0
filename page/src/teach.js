// Teach: draw a start, show some games, and play by the rules that kibitz makes of them.

import { BoardView, diagram, differences, opponent, pieces, sizeOf, withPiece } from "./board.js";
import { attempt, button, byId, download, enable, make, onPress, onUndo, say } from "./dom.js";
import { add, canUndo, current, toMove, undo } from "./lesson.js";
import { Match } from "./match.js";
import { RulesView, SQUARE, withSquareNames } from "./rules.js";
import { ask, post } from "./server.js";

/**
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./lesson.js").Step} Step
 * @typedef {import("./rules.js").Question} Question
 */

/** One answer often settles the later questions too. */
const QUESTIONS_SHOWN = 3;
/** A long log that has been opened shows only its end. */
const GAMES_SHOWN = 40;
const RESULTS = { x_wins: "x won", o_wins: "o won", draw: "a draw", unfinished: "unfinished" };
const TOOLS = { take: "take off", turn: "turn over" };
/** @type {Record<string, string>} */
const NEXT_PIECE = { ".": "x", x: "o", o: "." };

const view = new BoardView(byId("teach-board"), choose);
const rules = new RulesView(byId("teach-rules"), () => showLearned(current()));
const match = new Match(view, { status: "teach-status", choices: "choices", level: "level" }, act);
const [rows, columns] = ["rows", "columns"].map((id) => byId(id, HTMLInputElement));
const first = byId("first", HTMLSelectElement);

/** @type {number | null} The square of the piece that is about to move. */
let lifted = null;
/** @type {keyof TOOLS | null} What the next click adds to the last turn. */
let tool = null;
/** The games in the list, as JSON. */
let listed = "";

export function open() {
  [lifted, tool] = [null, null];
  show();
}

/** @param {Step} step */
function act(step) {
  add(step);
  open();
}

/**
 * For a button that is gone afterwards.
 * @param {Step} step
 */
function actOnBoard(step) {
  act(step);
  view.focus();
}

/**
 * @param {number} square
 * @returns {unknown}
 */
function choose(square) {
  const lesson = current();
  if (lesson.match) return match.choose(square);
  const [board] = lesson.boards.slice(-1);
  const [piece, side] = [pieces(board)[square], toMove(lesson, lesson.boards)];
  if (!lesson.isBegun) {
    act({ do: "arrange", board: withPiece(board, square, NEXT_PIECE[piece]), first: lesson.first });
  } else if (tool && piece !== ".") {
    const turned = piece === "x" ? "o" : "x";
    act({ do: "amend", board: withPiece(board, square, tool === "take" ? "." : turned) });
  } else if (tool) {
    open();
  } else if (piece === side) {
    lifted = lifted === square ? null : square;
    show();
  } else if (lifted !== null) {
    act({ do: "move", board: withPiece(withPiece(board, lifted, "."), square, side) });
  } else if (piece === ".") {
    act({ do: "move", board: withPiece(board, square, side) });
  } else {
    say("teach-status", `That piece is ${opponent(side)}'s, and ${side} is to move.`);
  }
}

function show() {
  const lesson = current();
  const stage = lesson.match ? "matching" : lesson.isBegun ? "showing" : "arranging";
  for (const id of ["arranging", "showing", "matching"]) byId(id).hidden = id !== stage;
  enable("undo", canUndo());
  enable("anew", lesson.isBegun);
  if (lesson.match) {
    say("teach-title", "Against kibitz");
    const { side, english, boards } = lesson.match;
    match.show({ rules: { file: "rules.txt", text: english }, side, boards });
  } else {
    match.leave();
    (lesson.isBegun ? showGame : showStart)(lesson);
  }
  listGames(lesson);
  showLearned(lesson);
  rules.learn(lesson.games);
}

/** @param {Lesson} lesson */
function showStart(lesson) {
  say("teach-title", "Invent a game");
  say(
    "teach-status",
    "Draw its starting position. A click on a square gives x, then o, then nothing.",
  );
  [rows.valueAsNumber, columns.valueAsNumber] = sizeOf(lesson.start);
  first.value = lesson.first;
  view.show(lesson.start);
}

/** @param {Lesson} lesson */
function showGame(lesson) {
  const [before, board = before] = lesson.boards.slice(-2);
  const side = toMove(lesson, lesson.boards);
  view.show(board, {
    changed: differences(board, before),
    chosen: lifted === null ? [] : [lifted],
  });
  const question = rules.learned?.questions.find(
    (asked) => asked.board === board && asked.to_move === side,
  );
  const usual =
    "Click a square to put a piece there, or a piece to move it. At the end, say who won.";
  const advice =
    lifted === null
      ? question
        ? `kibitz wonders: ${withSquareNames(question.text)}`
        : usual
      : "Click where it goes.";
  say("teach-title", `Game ${lesson.games.length + 1}: play both sides`);
  say(
    "teach-status",
    tool
      ? `Click the piece to ${TOOLS[tool]}, as part of ${opponent(side)}'s last turn.`
      : `${side} to move. ${advice}`,
  );
  for (const id of [...Object.keys(RESULTS), ...Object.keys(TOOLS)])
    enable(id, lesson.boards.length > 1);
  for (const id of Object.keys(TOOLS)) byId(id).ariaPressed = String(id === tool);
}

/** @param {Lesson} lesson */
function showLearned({ dismissed }) {
  const questions = (rules.learned?.questions ?? []).filter(
    ({ text }) => !dismissed.includes(text),
  );
  byId("learned").hidden = !rules.learned;
  byId("wondering").hidden = questions.length === 0;
  byId("questions").replaceChildren(...questions.slice(0, QUESTIONS_SHOWN).map(questionCard));
}

/** @param {Question} question */
function questionCard({ board, text, way }) {
  const chosen = [...text.matchAll(SQUARE)].map(
    ([, row, column]) => Number(row) * sizeOf(board)[1] + Number(column),
  );
  const answers = make("div", { className: "controls" });
  if (way) answers.append(button("Show it on the board", () => actOnBoard({ do: "ask", way })));
  answers.append(
    button(text.startsWith("may") ? "No" : "Skip", () =>
      actOnBoard({ do: "dismiss", question: text }),
    ),
  );
  return make(
    "li",
    {},
    diagram(board, { chosen }),
    make("div", {}, make("p", {}, withSquareNames(text).replace(/^may/, "May")), answers),
  );
}

/** @param {Lesson} lesson */
function listGames({ games }) {
  enable("save-games", games.length > 0);
  if (listed === JSON.stringify(games)) return;
  listed = JSON.stringify(games);
  const cards = [...games.entries()].slice(-GAMES_SHOWN).map(([game, { boards, outcome }]) => {
    const forget = button("Forget", () => actOnBoard({ do: "forget", game }));
    forget.ariaLabel = `Forget game ${game + 1}`;
    return make(
      "li",
      {},
      diagram(boards[boards.length - 1]),
      `${game + 1}: ${RESULTS[outcome ?? "unfinished"]}`,
      forget,
    );
  });
  byId("games").replaceChildren(...cards);
}

/** Keeps the pieces that still fit. */
function arrange() {
  const [old, side] = [current().start.split("/"), first.value === "o" ? "o" : "x"];
  const [height, width] = [rows, columns].map((input) =>
    Math.min(Math.max(Math.round(input.valueAsNumber) || 1, 1), 20),
  );
  const lines = Array.from({ length: height }, (_, row) =>
    (old[row] ?? "").padEnd(width, ".").slice(0, width),
  );
  act({ do: "arrange", board: lines.join("/"), first: /** @type {"x" | "o"} */ (side) });
}

function takeBack() {
  if (lifted === null && !tool && !match.takeBackClicks()) undo();
  open();
}

for (const input of [rows, columns, first]) input.onchange = () => attempt(arrange);
onPress("begin", () => actOnBoard({ do: "begin" }));
for (const outcome of /** @type {const} */ (["x_wins", "o_wins", "draw", null])) {
  onPress(outcome ?? "unfinished", () => actOnBoard({ do: "end", outcome }));
}
for (const id of /** @type {const} */ (["take", "turn"])) {
  onPress(id, () => {
    [lifted, tool] = [null, tool === id ? null : id];
    show();
    view.focus();
  });
}
onPress("pass", () => act({ do: "move", board: current().boards.slice(-1)[0] }));
onUndo("undo", takeBack);
onPress("anew", () =>
  actOnBoard({ do: "arrange", board: current().start, first: current().first }),
);
onPress("teach-on", () => actOnBoard({ do: "teach" }));
for (const side of /** @type {const} */ (["x", "o"])) {
  onPress(
    `play-${side}`,
    () => rules.learned && actOnBoard({ do: "challenge", side, english: rules.learned.english }),
  );
}
for (const language of byId("languages").querySelectorAll("button")) {
  const file = language.value;
  language.onclick = () =>
    attempt(async () =>
      download(file, await post("teach/print", { english: rules.learned?.english, file })),
    );
}
onPress("save-games", () =>
  download(
    "games.jsonl",
    current()
      .games.map((game) => `${JSON.stringify(game)}\n`)
      .join(""),
  ),
);

const log = byId("open-games", HTMLInputElement);
log.onchange = () =>
  attempt(async () => {
    const [file] = log.files ?? [];
    log.value = "";
    const games = await ask("teach/open", { method: "POST", body: file }).catch((error) => {
      throw new Error(`${file.name}: ${error.message}`);
    });
    act({ do: "open", games });
  });

// Another tab has changed the lesson.
addEventListener("storage", () => attempt(open));
