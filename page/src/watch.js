// Watch: the newest run on this machine, as its observer sees it.

import { BoardView, sizeOf } from "./board.js";
import {
  button,
  byId,
  counted,
  download,
  make,
  onPress,
  pause,
  say,
  sentence,
  words,
} from "./dom.js";
import { jsonLines } from "./lesson.js";
import { RulesView } from "./rules.js";
import { SceneView } from "./scene.js";
import { ask, post } from "./server.js";
import { plainSetting } from "./setting.js";
import { showStages } from "./stages.js";

/**
 * @typedef {object} Programme
 * @property {string | null} name
 * @property {import("./setting.js").Setting | null} setting
 * @property {Record<string, import("./board.js").Side | null>} owners By letter.
 * @property {number | null} games_to_win
 * @property {number} games_to_play
 * @typedef {object} Run
 * @property {Programme} [programme]
 * @property {{ run: number, phase: string, game: number, turn: number, side: string | null, is_question?: boolean } | null} turn
 * @property {import("./lesson.js").Answer[]} [answers]
 * @property {{ board: string, sureness: number[], last_move?: number[] } | null} belief
 * @property {{ viewer: string, stamp: number } | null} shot
 * @property {string | null} plea
 * @property {import("./scene.js").Solid[]} solids
 * @property {import("./lesson.js").Game[]} games
 * @property {Result[]} results
 * @typedef {{ outcome: string | null, is_illegal: boolean, is_wannabes: boolean }} Result
 */

/** Milliseconds between two looks at a run, and at an empty table. */
const [BUSY, IDLE] = [80, 1000];
/** A square of which the wannabe is less sure gets a mark. */
const SURE = 0.99;
const NOTHING =
  "Nothing is running. Start a demo here, or run `kibitz demo` or a robot on this machine.";

const arm = new SceneView(byId("arm", HTMLCanvasElement));
const belief = new BoardView(byId("belief"));
const rules = new RulesView(byId("watch-rules"));
const [camera, games] = [byId("camera", HTMLImageElement), byId("demo-game", HTMLSelectElement)];

let isFollowing = false;
/** @type {Run | null} The last that was shown. */
let shown = null;

export async function open() {
  if (isFollowing) return;
  isFollowing = true;
  try {
    while (byId("watch-status").checkVisibility()) await pause(await look());
  } finally {
    isFollowing = false;
  }
}

/** @param {{ games: string[], hearing: Record<string, string[]> }} about */
function describe(about) {
  games.append(...about.games.map((name) => make("option", {}, name)));
  const roles = Object.entries(about.hearing).sort(
    ([a], [b]) => Number(b === "wannabe") - Number(a === "wannabe"),
  );
  for (const [role, topics] of roles) {
    const names = new Set(topics.map((topic) => topic.replace(/.*heartbeat/, "/*/heartbeat")));
    const heard = role === "observer" ? `all ${topics.length} topics` : [...names].join(" ");
    byId("hearing").append(
      make("dt", { className: role }, role),
      make("dd", { className: role }, heard),
    );
  }
}

/** Says how long to wait for the next look. */
async function look() {
  if (document.hidden) return IDLE;
  try {
    if (games.length === 0) describe(await ask("watch/about"));
    const { run, is_live, is_ours, last_words } = await ask("watch/run");
    [byId("demo-start").hidden, byId("demo-stop").hidden] = [is_ours, !is_ours];
    if (run) show(run);
    let status = run ? ending(run) : NOTHING;
    if (is_live) status = run.plea ? `Please help. ${run.plea}` : doings(run);
    else if (is_ours) status = `The demo is starting. ${last_words}`;
    else if (last_words) status = `The demo has failed: ${last_words}`;
    say("watch-status", status);
    return is_live ? BUSY : IDLE;
  } catch (error) {
    say("watch-status", `${sentence(words(error))} This page keeps trying.`);
    return IDLE;
  }
}

/** @param {Run} run */
function show(run) {
  byId("run").hidden = byId("programme").hidden = false;
  const isAnother = !shown || shown.turn?.run !== run.turn?.run;
  say("run-name", run.programme?.name ? `The game is ${run.programme.name}` : "The run");
  showStages(byId("stages"), run);
  arm.show(run.solids, isAnother);
  const source = `watch/picture?stamp=${run.shot?.stamp}`;
  // A picture that did not come is asked for again.
  if (run.shot && camera.complete && !(camera.src.endsWith(source) && camera.naturalWidth)) {
    camera.src = source;
    say("camera-title", `The camera, for the ${run.shot.viewer}`);
  }
  camera.hidden = !run.shot;
  byId("belief").hidden = !run.belief;
  if (run.belief) showBelief(run.belief, run.programme, isAnother || !shown?.belief);
  say("watch-rules-title", `The rules after ${counted(run.games.length, "game")}`);
  rules.learn({ log: log(run) });
  byId("run-files").hidden = run.games.length === 0;
  byId("results").hidden = run.results.length === 0;
  const played = run.results.filter((result) => result.is_wannabes);
  say(
    "watched-results",
    listed(
      "The wannabe watched",
      run.results.filter((result) => !result.is_wannabes),
    ),
  );
  say("played-results", listed("It played o in", played));
  shown = run;
}

/**
 * @param {NonNullable<Run["belief"]>} seen
 * @param {Programme | undefined} programme
 * @param {boolean} isFirst Of its run.
 */
function showBelief({ board, sureness, last_move = [] }, programme, isFirst) {
  if (isFirst) belief.use(programme?.setting ?? unnamed(board, programme?.owners), "x");
  const doubts = sureness.flatMap((share, square) => (share < SURE ? [square] : []));
  belief.show(board, { changed: last_move, open: doubts });
  const least = Math.floor(1000 * Math.min(...sureness)) / 10;
  const marks = [
    last_move.length > 0 ? "The last move is marked." : "",
    doubts.length > 0 ? "A square in doubt has a dot." : "",
  ];
  say("sureness", [`It is at least ${least}% sure of each square.`, ...marks].join(" ").trim());
}

/**
 * The setting of a game that the observer was not told.
 * @param {string} board
 * @param {Programme["owners"]} [owners]
 */
function unnamed(board, owners = {}) {
  const plain = plainSetting(sizeOf(board));
  const kinds = Object.entries(owners).map(([letter, owner]) => [letter, { kind: letter, owner }]);
  const isPlain = Object.entries(owners).every(([letter, owner]) => letter === owner);
  return isPlain ? plain : { ...plain, pieces: Object.fromEntries(kinds) };
}

/**
 * @param {string} lead
 * @param {Result[]} results
 */
function listed(lead, results) {
  if (results.length === 0) return "";
  /** @type {Map<string, number[]>} */
  const byEnding = new Map();
  results.forEach(({ outcome, is_illegal }, index) => {
    let end = is_illegal ? "An illegal move ended" : "No one finished";
    if (outcome) end = outcome === "draw" ? "A draw ended" : outcome.replace("_wins", " won");
    byEnding.set(end, [...(byEnding.get(end) ?? []), index + 1]);
  });
  const sentences = [...byEnding].map(
    ([end, games]) => `${end} ${games.length > 1 ? "games" : "game"} ${games.join(", ")}.`,
  );
  return `${lead} ${counted(results.length, "game")}. ${sentences.join(" ")}`;
}

/** @param {Run | null} run */
const log = (run) => jsonLines([...(run?.games ?? []), ...(run?.answers ?? [])]);

/** @param {Run} run One that is no longer going on. */
function ending({ turn, results }) {
  if (turn?.phase === "finished")
    return `The run has ended, after all its ${results.length} games.`;
  return `The run has ended early, after ${counted(results.length, "game")}.`;
}

/** @param {Run} run */
function doings({ turn, games, answers = [] }) {
  const side = turn?.side ? `, ${turn.side} to move` : "";
  switch (turn?.phase) {
    case "calibrating":
      return "Vision is calibrating from each viewpoint.";
    case "training":
      return `The wannabe watches game ${turn.game}${side}.`;
    case "learning":
      return turn.is_question
        ? `The wannabe asks question ${answers.length + 1}: it sets a position up, and tries a move.`
        : "The wannabe is learning.";
    case "playing":
      return `The wannabe plays o in its game ${turn.game - games.length - answers.length}${side}.`;
    case "finished":
      return "The run has ended.";
    default:
      return "The nodes are starting.";
  }
}

for (const file of ["rules.txt", "rules.pl"]) {
  const save = async () => {
    const { rules } = await post("teach/learn", { log: log(shown) });
    download(file, await post("teach/print", { rules, file }));
  };
  byId("run-files").append(button(file, save));
}
byId("run-files").append(button("games.jsonl", () => download("games.jsonl", log(shown))));
onPress("demo-start", () => post("watch/start", games.value));
onPress("demo-stop", () => post("watch/stop"));
