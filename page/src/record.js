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
  onPressOnce,
  pause,
  say,
  sentence,
} from "./dom.js";
import { ask, post } from "./server.js";
import { goSetting } from "./setting.js";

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
 * @typedef {object} Sheet
 * @property {number} revision
 * @property {boolean} is_go
 * @property {number} corrections
 * @property {Game[]} games
 * @property {string[]} warnings
 * @property {Record<string, string>} heading
 * @typedef {{ progress?: number, failure?: string, sheet?: Sheet }} State
 */

const POLL = 300;
const COLOURS = { x: "Black", o: "White" };

const view = new BoardView(byId("record-board"), choose, goSetting);
const [slider, chooser] = [byId("move", HTMLInputElement), byId("recording", HTMLInputElement)];
const [rules, games] = [
  byId("record-rules", HTMLSelectElement),
  byId("record-game", HTMLSelectElement),
];
const [progress, heading] = [
  byId("progress", HTMLProgressElement),
  byId("heading", HTMLFormElement),
];

const recordings = byId("recordings", HTMLSelectElement);

/** The recording that is shown, and the one that is waited for. */
let [id, awaited] = ["", ""];
/** @type {Sheet | null} */
let sheet = null;
/** The number of the move that is shown; 0 for the start. */
let number = 0;
let isPlacing = false;
let isBusy = false;

const game = () => sheet?.games[games.selectedIndex];

/** Shows the recording that the address names; or else this tab's last, or the newest. */
export async function open() {
  const ids = await list();
  const wanted = location.hash.split("/")[1] || [id, ids[0]].find((one) => ids.includes(one));
  if (wanted && wanted !== awaited && !isBusy) await follow(wanted);
}

/** @returns {Promise<string[]>} Their ids, the newest first. */
async function list() {
  /** @type {{ id: string, name: string }[]} */
  const all = (await ask("record/list")).recordings;
  recordings.replaceChildren(...all.map((one) => make("option", { value: one.id }, one.name)));
  recordings.value = id;
  byId("kept").hidden = all.length === 0;
  return all.map((one) => one.id);
}

/** @param {string} shown The recording that a reload is to open. */
function putInAddress(shown) {
  if (!location.hash.startsWith("#record")) return;
  history.replaceState(null, "", shown ? `#record/${shown}` : "#record");
}

/** @param {File[]} files */
async function send(files) {
  if (files.length === 0) return;
  if (isBusy) throw new Error("Drop them again when this is done");
  const [{ limit }, total] = [
    await ask("record/list"),
    files.reduce((sum, file) => sum + file.size, 0),
  ];
  if (total > limit) {
    throw new Error(
      `That is over ${limit / 2 ** 30} GiB. Start \`kibitz serve\` with the files' names instead`,
    );
  }
  const sent = await busily(`Sending ${counted(files.length, "file")}.`, async () => {
    const upload = await post("record/begin");
    for (const [index, body] of files.entries()) {
      progress.value = index / files.length;
      await ask(`record/${upload}/files/${encodeURIComponent(body.name)}`, { method: "PUT", body });
    }
    await post(`record/${upload}/read`);
    return upload;
  });
  await follow(sent);
}

/**
 * @template T
 * @param {string} doing
 * @param {() => Promise<T>} work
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

/**
 * Shows a recording when it has been read. Until then the one before stays, and can be corrected.
 * @param {string} wanted
 */
async function follow(wanted) {
  putInAddress((awaited = wanted));
  try {
    while (awaited === wanted) {
      /** @type {State} */
      const state = await ask(`record/${wanted}/state`);
      if (awaited !== wanted) return;
      if (state.failure) throw new Error(state.failure);
      if (state.sheet && !isBusy) return take(wanted, state.sheet);
      say("record-status", "Reading the pictures.");
      [progress.hidden, progress.value] = [false, state.progress ?? 1];
      await pause(POLL);
    }
  } finally {
    if (awaited === wanted) {
      [awaited, progress.hidden] = ["", true];
      putInAddress(id);
      summarise();
      await list();
    }
  }
}

/**
 * @param {string} its The recording's id.
 * @param {Sheet | null} taken
 */
function take(its, taken) {
  const isNew = its !== id;
  [id, sheet] = [its, taken];
  for (const input of isNew ? heading.querySelectorAll("input") : []) {
    input.value = sheet?.heading[input.name] ?? "";
  }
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

  for (const name of ["confirm", "elsewhere"]) enable(name, Boolean(turn));
  for (const name of ["was-pass", "no-move"]) enable(name, Boolean(turn?.at));
  byId("elsewhere").ariaPressed = String(isPlacing);
  showPicture(turn);
  listDoubts();
}

/** @param {Turn | null} turn */
function showPicture(turn) {
  const first = games.selectedIndex > 0 ? game()?.turns[0]?.frame : 0;
  const frame = turn?.frame ?? first ?? 0;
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

/** @param {object} change */
async function change(change) {
  if (isBusy) return;
  const where = { revision: sheet?.revision, game: games.selectedIndex, turn: number - 1 };
  await busily("Inferring the game again.", async () => {
    try {
      take(id, (await post(`record/${id}/change`, { ...where, ...change })).sheet);
    } catch (refusal) {
      const now = (await ask(`record/${id}/state`)).sheet;
      if (now.revision !== where.revision) take(id, now);
      throw refusal;
    }
  });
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
onPressOnce("confirm", async () => {
  const wasDoubtful = doubtful().includes(number);
  await change({ do: "place", at: game()?.turns[number - 1].at });
  if (wasDoubtful) go(doubtful()[0] ?? number);
});
onPress("elsewhere", () => {
  go(number, !isPlacing);
  view.focus();
});
onPressOnce("was-pass", () => change({ do: "place", at: null }));
onPressOnce("no-move", () => change({ do: "remove" }));
onPress("uncorrect", () => change({ do: "undo" }));

recordings.onchange = () => attempt(() => follow(recordings.value));
onPress("forget", async () => {
  const [chosen] = recordings.selectedOptions;
  if (!chosen || !confirm(`Remove ${chosen.text}, with its corrections?`)) return;
  await post(`record/${chosen.value}/remove`);
  take("", null);
  putInAddress("");
  await open();
});

const fields = () => Object.fromEntries(new FormData(heading));
/** Each waits for the one before, so that the last letter typed is stored last. */
let storing = Promise.resolve();
heading.oninput = () => {
  const [path, typed] = [`record/${id}/heading`, fields()];
  storing = storing.then(() => attempt(() => post(path, typed)));
};
heading.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  attempt(async () => download("game.sgf", await post(`record/${id}/sgf`, fields())));
};
