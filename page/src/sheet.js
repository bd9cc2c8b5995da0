// A recording's games, which a person can step through and correct.

import { BoardView, differences, sizeOf } from "./board.js";
import {
  attempt,
  button,
  byId,
  counted,
  download,
  enable,
  make,
  onPress,
  onPressOnce,
  onUndo,
  say,
  sentence,
} from "./dom.js";
import { add, current } from "./lesson.js";
import { enterMove, enterStart } from "./mending.js";
import { opening } from "./opening.js";
import { ask, post } from "./server.js";
import { goSetting } from "./setting.js";
import { Turn } from "./turn.js";

/**
 * @typedef {object} Move
 * @property {"x" | "o"} player
 * @property {string} board
 * @property {number[] | null} at The row and column that it fills.
 * @property {string | null} name On a board of cells.
 * @property {string} picture
 * @property {number} frame
 * @property {number[] | null} place In the picture, as shares of its width and height.
 * @property {string | null} doubt
 * @property {boolean} is_told
 * @typedef {object} Game
 * @property {string} start
 * @property {"x" | "o"} first
 * @property {number} frame
 * @property {Move[]} turns
 * @property {number[][]} unexplained
 * @property {Record<string, string>} heading
 * @typedef {object} Sheet
 * @property {number} revision
 * @property {string} rules `go`, `unknown`, a built-in game or a file's name.
 * @property {string[]} choices
 * @property {boolean} has_cells
 * @property {string} format
 * @property {number} corrections
 * @property {{ game: number, turn: number, words: string } | null} last_correction
 * @property {Game[]} games
 * @property {string[]} warnings
 * @typedef {object} State
 * @property {number} [progress]
 * @property {string} [failure]
 * @property {boolean} [has_picture]
 * @property {boolean} [is_gone]
 * @property {Sheet} [sheet]
 * @property {import("./setting.js").Setting | null} [setting]
 */

/** @type {Record<string, string>} */
const TITLES = { go: "Go", unknown: "Not known", gomoku: "Gomoku" };
const MOST_RULES_BYTES = 1 << 20;

const view = new BoardView(byId("record-board"), choose, goSetting);
const [slider, progress] = [byId("move", HTMLInputElement), byId("progress", HTMLProgressElement)];
const [rules, games] = ["rules", "game"].map((id) => byId(`record-${id}`, HTMLSelectElement));
const [heading, rulesFile] = [
  byId("heading", HTMLFormElement),
  byId("record-file", HTMLInputElement),
];

let id = "";
/** @type {Sheet | undefined} */
let sheet;
/** The number of the move that is shown; 0 for the start. */
let number = 0;
/** @type {import("./mending.js").Entry | null} What the clicks on the board are for, if not for going to a move. */
let entry = null;
let isWaiting = false;

export const shownId = () => id;
export const isBusy = () => isWaiting;
const game = () => sheet?.games[games.selectedIndex];
const doubtful = () =>
  (game()?.turns ?? []).flatMap(({ doubt }, index) => (doubt ? [index + 1] : []));
/** @param {number} count Of the moves that have been made. */
const boardAfter = (count) => game()?.turns[count - 1]?.board ?? game()?.start ?? "";
/** @param {number[]} at */
const squareAt = ([row, column]) => row * sizeOf(boardAfter(0))[1] + column;
/** With no start in sight, kinds cannot be told. */
const lacksStart = () =>
  game()?.turns.length === 0 && game()?.unexplained.length === view.setting.squares.length;

/**
 * @template T
 * @param {string} doing
 * @param {() => Promise<T>} work
 */
export async function busily(doing, work) {
  say("record-status", doing);
  progress.removeAttribute("value");
  [isWaiting, progress.hidden] = [true, false];
  try {
    return await work();
  } finally {
    [isWaiting, progress.hidden] = [false, true];
    summarise();
  }
}

/**
 * @param {string} its The recording's id.
 * @param {State} state
 */
export function take(its, state) {
  const isNew = its !== id || state.sheet?.rules !== sheet?.rules;
  [id, sheet] = [its, state.sheet];
  byId("sheet").hidden = byId("about-it").hidden = !sheet;
  const all = sheet?.games ?? [];
  const chosen = isNew ? 0 : games.selectedIndex;
  games.replaceChildren(
    ...all.map((_, index) => make("option", {}, `${index + 1} of ${all.length}`)),
  );
  games.selectedIndex = Math.min(Math.max(chosen, 0), all.length - 1);
  byId("games-in-it").hidden = all.length < 2;
  tellOf(sheet?.warnings ?? [], all.length);
  if (!sheet) return;
  view.use(state.setting ?? goSetting(sizeOf(all[0]?.start ?? ".")), "x");
  const names = [...new Set([sheet.has_cells ? "unknown" : "go", ...sheet.choices, sheet.rules])];
  rules.replaceChildren(...names.map((value) => make("option", { value }, TITLES[value] ?? value)));
  rules.value = sheet.rules;
  const isKnown = sheet.rules !== "unknown";
  byId("mending").hidden = !isKnown;
  byId("was-pass").hidden = sheet.has_cells;
  for (const label of heading.querySelectorAll("label"))
    label.hidden = !isKnown || (label.id === "komi" && sheet?.has_cells);
  byId("result", HTMLInputElement).placeholder = sheet.has_cells ? "1-0" : "B+R";
  say("elsewhere", sheet.has_cells ? "It was another move" : "It was elsewhere");
  say(
    "save-record",
    `Download the ${sheet.format === "jsonl" ? "log" : sheet.format.toUpperCase()}`,
  );
  enable("uncorrect", sheet.corrections > 0);
  if (isNew || chosen !== games.selectedIndex) showGame();
  else go(number);
}

/**
 * @param {string[]} warnings
 * @param {number} count Of the games.
 */
function tellOf(warnings, count) {
  byId("left-out").hidden = warnings.length === 0;
  say("left-out-count", `kibitz left out ${counted(warnings.length, "part")} of the recording`);
  byId("warnings").replaceChildren(
    ...warnings.map((text) => make("li", {}, text.replace("left out ", ""))),
  );
  say("more-games", count > 1 ? `This recording has ${count} games.` : "");
}

function showGame() {
  for (const input of heading.querySelectorAll("input"))
    input.value = game()?.heading[input.name] ?? "";
  go(doubtful()[0] ?? Infinity);
}

export function summarise() {
  const [shown, doubts] = [game(), doubtful().length];
  if (!shown) return say("record-status", sheet ? "The board is in sight, but no one moves." : "");
  const size = sizeOf(shown.start).join("×");
  const moves = `${counted(shown.turns.length, "move")} on ${/^(8|11|18)×/.test(size) ? "an" : "a"} ${size} board.`;
  const verdict =
    sheet?.rules === "unknown"
      ? "Choose its rules, or make it a lesson."
      : doubts > 0
        ? `Please check the ${doubts} in doubt.`
        : "None is in doubt.";
  say("record-status", lacksStart() ? "No picture shows the start." : `${moves} ${verdict}`);
}

/** @param {number} count The move's number. */
function nameOf(count) {
  const turn = game()?.turns[count - 1];
  if (!turn) return "The start";
  const side = view.setting.sides[turn.player];
  const deed = turn.name ?? (turn.at ? `at ${view.name(squareAt(turn.at))}` : "passes");
  return `Move ${count}: ${side.length > 1 ? side[0].toUpperCase() + side.slice(1) : side} ${deed}`;
}

/**
 * @param {number} wanted
 * @param {string} [news]
 */
function go(wanted, news = "") {
  const shown = game();
  summarise();
  entry = null;
  byId("entering").replaceChildren();
  for (const name of ["elsewhere", "add-move", "mend-start"]) byId(name).ariaPressed = "false";
  byId("sheet").hidden = !shown;
  if (!shown) return;
  number = Math.min(Math.max(wanted, 0), shown.turns.length);
  [slider.max, slider.value] = [String(shown.turns.length), String(number)];
  const [turn, board] = [shown.turns[number - 1], boardAfter(number)];
  const odd = number === shown.turns.length && !lacksStart() ? shown.unexplained.map(squareAt) : [];
  const filled = turn?.at ? [squareAt(turn.at)] : [];
  const changed = turn && sheet?.has_cells ? differences(board, boardAfter(number - 1)) : filled;
  view.show(board, { changed, chosen: odd });

  const remarks = [news, `${nameOf(number)}.`];
  if (turn?.doubt) remarks.push(sentence(`Doubtful: ${turn.doubt}`));
  else if (turn?.is_told) remarks.push("You have checked it.");
  if (odd.length > 0) remarks.push("No legal move explains the last picture where it is framed.");
  if (lacksStart())
    remarks.push("Press “Correct the start”, and set the pieces out as in the picture.");
  say("verdict", remarks.join(" ").trim());

  for (const name of ["confirm", "elsewhere"]) enable(name, Boolean(turn));
  enable("was-pass", Boolean(turn?.at));
  enable("no-move", Boolean(turn));
  showPicture(turn?.frame ?? shown.frame, turn);
  listDoubts();
}

/**
 * @param {number} frame
 * @param {Move} [turn]
 */
function showPicture(frame, turn) {
  byId("photo", HTMLImageElement).src = `record/${id}/pictures/${frame}`;
  say("photo-name", turn?.picture ?? "");
  const [spot, [left, top]] = [byId("spot"), turn?.place ?? [0, 0]];
  spot.hidden = !turn?.place;
  Object.assign(spot.style, { left: `${100 * left}%`, top: `${100 * top}%` });
}

function listDoubts() {
  const [list, moves] = [byId("doubts"), doubtful()];
  if (list.dataset.moves !== String(moves)) {
    list.dataset.moves = String(moves);
    list.replaceChildren(...moves.map((move) => button(`Move ${move}`, () => go(move))));
  }
  moves.forEach((move, index) => (list.children[index].ariaPressed = String(move === number)));
}

/**
 * @param {object} change It is of the move that is shown, unless it has a `turn`.
 * @param {string} [words] What Undo is to call it.
 */
async function change(change, words = "") {
  if (isWaiting) return;
  const where = { revision: sheet?.revision, game: games.selectedIndex, turn: number - 1, words };
  await busily("Inferring the game again.", async () => {
    try {
      take(id, await post(`record/${id}/change`, { ...where, ...change }));
    } catch (refusal) {
      const now = await ask(`record/${id}/state`);
      if (now.sheet?.revision !== where.revision) take(id, now);
      rules.value = sheet?.rules ?? "";
      throw refusal;
    }
  });
}

/**
 * Enters a click; or else goes to the move that was made there.
 * @param {number} square
 */
function choose(square) {
  if (entry) return entry.choose(square);
  const isThere = (/** @type {Move} */ { at }) => at && squareAt(at) === square;
  const moves = (game()?.turns ?? []).flatMap((turn, index) => (isThere(turn) ? [index + 1] : []));
  go(moves.findLast((move) => move <= number) ?? moves[0] ?? number);
}

/**
 * A button that begins an entry, and that calls it off when it is pressed again.
 * @param {string} name
 * @param {() => import("./mending.js").Entry | Promise<import("./mending.js").Entry>} begin
 */
function onEntry(name, begin) {
  onPress(name, async () => {
    const wasOn = byId(name).ariaPressed === "true";
    go(number);
    if (wasOn) return;
    entry = await begin();
    byId(name).ariaPressed = "true";
    view.focus();
  });
}

/** @param {number} count Of the moves before it. */
async function turnAfter(count) {
  return Turn.begin(
    boardAfter(count),
    await ask(`record/${id}/games/${games.selectedIndex}/moves/${count}`),
  );
}

onEntry("elsewhere", async () => {
  const words = `the correction of ${nameOf(number)}`;
  if (sheet?.has_cells) {
    const replace = (/** @type {string} */ board) => change({ do: "replace", board }, words);
    return enterMove(
      view,
      `Make move ${number} as it was played.`,
      await turnAfter(number - 1),
      replace,
    );
  }
  view.show(boardAfter(number - 1));
  say("verdict", `${nameOf(number)}. Click the point where it was played.`);
  const columns = sizeOf(boardAfter(0))[1];
  return {
    choose: (square) =>
      change({ do: "place", at: [Math.floor(square / columns), square % columns] }, words),
  };
});
onEntry("add-move", async () => {
  const turn = number;
  return enterMove(view, "Make the move that is missing.", await turnAfter(turn), async (board) => {
    await change({ do: "add", turn, board }, `the adding of move ${turn + 1}`);
    go(turn + 1);
  });
});
onEntry("mend-start", () => {
  go(0);
  return enterStart(view, boardAfter(0), game()?.first ?? "x", (board, first) =>
    change({ do: "start", turn: 0, board, first }, "the correction of the start"),
  );
});
onPressOnce("confirm", async () => {
  const [wasDoubtful, turn] = [doubtful().includes(number), game()?.turns[number - 1]];
  const same = sheet?.has_cells
    ? { do: "replace", board: turn?.board }
    : { do: "place", at: turn?.at };
  await change(same, `the checking of ${nameOf(number)}`);
  if (wasDoubtful) go(doubtful()[0] ?? number);
});
onPressOnce("was-pass", () =>
  change({ do: "place", at: null }, `the pass in place of ${nameOf(number)}`),
);
onPressOnce("no-move", async () => {
  const name = nameOf(number);
  await change({ do: "remove" }, `the removal of ${name}`);
  go(number, `Removed ${name}.`);
});
onUndo("uncorrect", async () => {
  const last = sheet?.last_correction;
  if (isWaiting || !sheet?.corrections) return;
  await change({ do: "undo" });
  if (last && last.game < games.length && last.game !== games.selectedIndex) {
    games.selectedIndex = last.game;
    showGame();
  }
  go(
    last ? last.turn + Number(!last.words.endsWith("start")) : number,
    `Undid ${last?.words ?? "a correction"}.`,
  );
});

slider.oninput = () => go(slider.valueAsNumber);
onPress("previous", () => go(number - 1));
onPress("next", () => go(number + 1));
games.onchange = showGame;
rules.onchange = () => {
  const choice = ["go", "unknown"].includes(rules.value) ? rules.value : { name: rules.value };
  attempt(() => change({ do: "rules", choice }));
};
rulesFile.onchange = () => {
  const [file] = rulesFile.files ?? [];
  rulesFile.value = "";
  attempt(async () => {
    if (file.size > MOST_RULES_BYTES)
      throw new Error(`${file.name} is too large: the limit is 1 MiB`);
    await change({ do: "rules", choice: { file: [file.name, await file.text()] } });
  });
};

/** Each waits for the one before, so that the last letter typed is stored last. */
let storing = Promise.resolve();
heading.oninput = () => {
  const [path, shown] = [`record/${id}/games/${games.selectedIndex}/heading`, game()];
  const typed = Object.fromEntries(
    [...heading.querySelectorAll("input")].map((own) => [own.name, own.value]),
  );
  if (shown) shown.heading = typed;
  storing = storing.then(() => attempt(() => post(path, typed)));
};

async function record() {
  await storing;
  return { name: `game.${sheet?.format}`, text: await ask(`record/${id}/record`) };
}

heading.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  attempt(() => record().then(({ name, text }) => download(name, text)));
};
onPress("make-lesson", async () => {
  const { name, text } = await record();
  const { step } = await opening(current(), [new File([text], name)]);
  if (!step) return;
  add(step);
  location.hash = "#teach";
});
