// Record: from photos or a video to a game, which a person can step through and correct.

import { BoardView, sizeOf } from "./board.js";
import {
  attempt,
  button,
  byId,
  counted,
  download,
  enable,
  make,
  onPress,
  pause,
  say,
  sentence,
} from "./dom.js";
import { ask, post } from "./server.js";

/**
 * @typedef {object} Turn
 * @property {"x" | "o"} player
 * @property {string} board
 * @property {number[] | null} at Its row and column.
 * @property {string} picture
 * @property {number} frame
 * @property {number[] | null} place In the picture, as shares of its width and height.
 * @property {string | null} doubt
 * @property {boolean} is_told
 * @typedef {{ start: string, turns: Turn[], unexplained: number[][] }} Game
 * @typedef {{ id: number, is_go: boolean, corrections: number, games: Game[], warnings: string[] }} Sheet
 * @typedef {{ progress: number | null, failure: string | null, sheet: Sheet | null, limit: number }} State
 */

const POLL = 300;
const HEADING_KEY = "kibitz-heading";
const COLOURS = { x: "Black", o: "White" };

const view = new BoardView(byId("record-board"), choose);
const [slider, chooser] = [byId("move", HTMLInputElement), byId("recording", HTMLInputElement)];
const [rules, games] = [
  byId("record-rules", HTMLSelectElement),
  byId("record-game", HTMLSelectElement),
];
const [progress, heading] = [
  byId("progress", HTMLProgressElement),
  byId("heading", HTMLFormElement),
];

/** @type {Sheet | null} */
let sheet = null;
/** The number of the move that is shown; 0 for the start. */
let number = 0;
let isPlacing = false;
let isBusy = false;

const game = () => sheet?.games[games.selectedIndex];

export async function open() {
  if (!isBusy) await follow(await ask("record/state"));
}

/** @param {File[]} files */
async function send(files) {
  if (files.length === 0 || isBusy) return;
  if (sheet?.corrections && !confirm("Replace the recording that you have corrected?")) return;
  const [{ limit }, total] = [
    await ask("record/state"),
    files.reduce((sum, file) => sum + file.size, 0),
  ];
  if (total > limit) {
    throw new Error(
      `That is over ${limit / 2 ** 30} GiB. Start \`kibitz serve\` with the files' names instead`,
    );
  }
  const state = await busily(`Sending ${counted(files.length, "file")}.`, async () => {
    await post("record/begin");
    for (const [index, body] of files.entries()) {
      progress.value = index / files.length;
      await ask(`record/files/${encodeURIComponent(body.name)}`, { method: "PUT", body });
    }
    return post("record/read");
  });
  await follow(state);
}

/**
 * @param {string} doing
 * @param {() => Promise<State>} work
 */
async function busily(doing, work) {
  say("record-status", doing);
  progress.removeAttribute("value");
  [isBusy, progress.hidden] = [true, false];
  try {
    return await work();
  } finally {
    [isBusy, progress.hidden] = [false, true];
    summarise();
  }
}

/** @param {State} state */
async function follow(state) {
  while (state.progress !== null) {
    say("record-status", "Reading the pictures.");
    [progress.hidden, progress.value] = [false, state.progress];
    await pause(POLL);
    state = await ask("record/state");
  }
  progress.hidden = true;
  take(state, state.sheet?.id !== sheet?.id);
  if (state.failure) throw new Error(state.failure);
}

/**
 * @param {State} state
 * @param {boolean} isNew
 */
function take(state, isNew) {
  sheet = state.sheet;
  const chosen = isNew ? 0 : games.selectedIndex;
  games.replaceChildren(
    ...(sheet?.games ?? []).map((_, index) => make("option", {}, String(index + 1))),
  );
  games.selectedIndex = Math.min(chosen, games.length - 1);
  byId("games-in-it").hidden = games.length < 2;
  byId("sheet").hidden = !sheet;
  rules.selectedIndex = sheet?.is_go ? 0 : 1;
  enable("uncorrect", Boolean(sheet?.corrections));
  byId("warnings").replaceChildren(
    ...(sheet?.warnings ?? []).map((text) => make("li", {}, `kibitz ${text}`)),
  );
  if (isNew) showFirstDoubt();
  else go(number);
}

const doubtful = () =>
  (game()?.turns ?? []).flatMap(({ doubt }, index) => (doubt ? [index + 1] : []));

function showFirstDoubt() {
  go(doubtful()[0] ?? Infinity);
}

function summarise() {
  const [shown, doubts] = [game(), doubtful().length];
  const size = shown && sizeOf(shown.start).join("×");
  const verdict = doubts > 0 ? `Please check the ${doubts} in doubt.` : "None is in doubt.";
  say(
    "record-status",
    shown ? `${counted(shown.turns.length, "move")} on a ${size} board. ${verdict}` : "",
  );
}

/**
 * @param {number} wanted
 * @param {boolean} [toPlace] Shows the board before the move, for the person to make it.
 */
function go(wanted, toPlace = false) {
  const shown = game();
  summarise();
  if (!shown) return;
  [number, isPlacing] = [Math.min(Math.max(wanted, 0), shown.turns.length), toPlace];
  [slider.max, slider.value] = [String(shown.turns.length), String(number)];
  const turn = number > 0 ? shown.turns[number - 1] : null;
  const square = (/** @type {number[]} */ [row, column]) => row * sizeOf(shown.start)[1] + column;
  const odd = number === shown.turns.length ? shown.unexplained.map(square) : [];
  const board = shown.turns[number - (isPlacing ? 2 : 1)]?.board ?? shown.start;
  view.show(board, { changed: turn?.at ? [square(turn.at)] : [], chosen: odd });

  const remarks = [];
  if (turn)
    remarks.push(
      `Move ${number}: ${COLOURS[turn.player]} ${turn.at ? `at ${view.name(square(turn.at))}` : "passes"}.`,
    );
  else remarks.push("The start.");
  if (isPlacing) remarks.push("Click the point where it was played.");
  else if (turn?.doubt) remarks.push(sentence(`Doubtful: ${turn.doubt}`));
  else if (turn?.is_told) remarks.push("You have checked it.");
  if (odd.length > 0) remarks.push("No legal move explains the last picture at the framed points.");
  say("verdict", remarks.join(" "));

  for (const id of ["confirm", "elsewhere"]) enable(id, Boolean(turn));
  for (const id of ["was-pass", "no-move"]) enable(id, Boolean(turn?.at));
  byId("elsewhere").ariaPressed = String(isPlacing);
  showPicture(turn);
  listDoubts();
}

/** @param {Turn | null} turn */
function showPicture(turn) {
  const first = games.selectedIndex > 0 ? game()?.turns[0]?.frame : 0;
  const frame = turn?.frame ?? first ?? 0;
  byId("photo", HTMLImageElement).src = `record/pictures/${frame}?of=${sheet?.id}`;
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

/** @param {object} change */
async function change(change) {
  if (isBusy) return;
  const where = { game: games.selectedIndex, turn: number - 1 };
  take(
    await busily("Inferring the game again.", () => post("record/change", { ...where, ...change })),
    false,
  );
}

/**
 * Places the move; or else goes to the one that was made there.
 * @param {number} square
 */
function choose(square) {
  const shown = game();
  if (!shown) return;
  const columns = sizeOf(shown.start)[1];
  const at = [Math.floor(square / columns), square % columns];
  if (isPlacing) return change({ do: "place", at });
  const moves = shown.turns.flatMap((turn, index) =>
    String(turn.at) === String(at) ? [index + 1] : [],
  );
  go(moves.findLast((move) => move <= number) ?? moves[0] ?? number);
}

chooser.onchange = () => {
  const files = [...(chooser.files ?? [])];
  chooser.value = "";
  attempt(() => send(files));
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!byId("drop").checkVisibility()) return;
  attempt(() => {
    const items = [...(event.dataTransfer?.items ?? [])];
    if (items.some((item) => item.webkitGetAsEntry()?.isDirectory))
      throw new Error("Drop the folder's files, and not the folder");
    return send(files);
  });
});

slider.oninput = () => go(slider.valueAsNumber);
games.onchange = showFirstDoubt;
rules.onchange = () => attempt(() => change({ do: "rules", is_go: rules.selectedIndex === 0 }));
onPress("previous", () => go(number - 1));
onPress("next", () => go(number + 1));
onPress("confirm", async () => {
  const wasDoubtful = doubtful().includes(number);
  await change({ do: "place", at: game()?.turns[number - 1].at });
  if (wasDoubtful) go(doubtful()[0] ?? number);
});
onPress("elsewhere", () => {
  go(number, !isPlacing);
  view.focus();
});
onPress("was-pass", () => change({ do: "place", at: null }));
onPress("no-move", () => change({ do: "remove" }));
onPress("uncorrect", () => change({ do: "undo" }));

const fields = () => Object.fromEntries(new FormData(heading));
const typed = JSON.parse(sessionStorage.getItem(HEADING_KEY) ?? "{}");
for (const input of heading.querySelectorAll("input")) input.value = typed[input.name] ?? "";
heading.oninput = () => sessionStorage.setItem(HEADING_KEY, JSON.stringify(fields()));
heading.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  attempt(async () => download("game.sgf", await post("record/sgf", fields())));
};
