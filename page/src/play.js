// Play: any built-in game, or one from a rules file, against kibitz.

import { BoardView, sizeOf } from "./board.js";
import { attempt, byId, make, onPress, onUndo, say } from "./dom.js";
import { Match } from "./match.js";
import { sample } from "./piece.js";
import { paragraphs } from "./rules.js";
import { ask, post } from "./server.js";

/**
 * @typedef {import("./match.js").Rules} Rules
 * @typedef {import("./match.js").Standing["side"]} Seat
 * @typedef {{ do: "move" | "reply", board: string }} Step
 * @typedef {{ rules: Rules, side: Seat, steps: Step[] }} Played
 * @typedef {object} Opened What the server makes of some rules.
 * @property {import("./setting.js").Setting} setting
 * @property {string} start
 * @property {string | null} english
 * @property {string[]} warnings
 * @property {boolean} takes_size
 */

const [KEY, VERSION] = ["kibitz-matches", 1];
/** @type {Played} */
const FIRST = { rules: { name: "chess" }, side: "x", steps: [] };
/** The browser's room is shared with the lesson. */
const MOST_FILE_BYTES = 1 << 20;
const SIZES = Array.from({ length: 18 }, (_, index) => `${index + 3}×${index + 3}`);

const view = new BoardView(byId("play-board"), (square) => match.choose(square));
const parts = {
  status: "play-status",
  choices: "play-choices",
  level: "play-level",
  hands: "play-hands",
};
/** @type {Match} */
const match = new Match(view, parts, (step) => change({ steps: [...current().steps, step] }));
const [games, sizes, sides] = ["game", "size", "side"].map((id) =>
  byId(`play-${id}`, HTMLSelectElement),
);

/** @type {string[]} */
let names = [];
/** @type {{ subject: string, game: Opened } | null} The rules that are shown, as JSON, and their game. */
let opened = null;
/** Of several games that are chosen in quick succession, the last one counts. */
let requests = 0;

/** @returns {Played[]} The match, after the one that it replaced, if Undo can bring that back. */
function matches() {
  const { version = VERSION, matches = [FIRST] } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  if (version !== VERSION)
    throw new Error(`This kibitz cannot read the stored match, of version ${version}`);
  return matches;
}

const current = () => matches().slice(-1)[0];

/** @param {Played[]} matches */
function store(matches) {
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, matches }));
  attempt(show);
}

/** @param {Partial<Played>} changes */
const change = (changes) => store(matches().with(-1, { ...current(), ...changes }));

/**
 * Rules that cannot be opened leave the match as it is.
 * @param {Rules} rules
 */
async function begin(rules) {
  const request = ++requests;
  wait();
  try {
    const game = await post("play/open", rules);
    if (request !== requests) return;
    const earlier = matches().filter(({ steps }) => steps.length > 0);
    opened = { subject: JSON.stringify(rules), game };
    store([...earlier.slice(-1), { rules, side: current().side, steps: [] }]);
  } catch (error) {
    await show().catch(() => {});
    throw error;
  }
}

function wait() {
  match.leave();
  view.busy = "true";
}

export async function open() {
  if (names.length === 0) names = (await ask("play/games")).sort();
  await show();
}

async function show() {
  const { rules, side, steps } = current();
  const subject = JSON.stringify(rules);
  listGames(rules);
  if (opened?.subject !== subject) {
    wait();
    const game = await post("play/open", rules);
    if (subject !== JSON.stringify(current().rules)) return;
    opened = { subject, game };
  }
  const { game } = opened;
  if (view.setting !== game.setting) showRules(game);
  listChoices(game, side);
  view.use(game.setting, side === "o" ? "o" : "x");
  match.show({ rules, side, boards: [game.start, ...steps.map(({ board }) => board)] });
}

/**
 * Leaves an unchanged list alone, since it may be open.
 * @param {HTMLSelectElement} list
 * @param {string[][]} options Each one's value and text.
 * @param {string} value
 */
function fill(list, options, value) {
  const there = [...list.options].map((option) => [option.value, option.text]);
  if (String(there) !== String(options))
    list.replaceChildren(...options.map(([value, text]) => make("option", { value }, text)));
  if (list.value !== value) list.value = value;
}

/** @param {Rules} rules */
function listGames(rules) {
  const options = names.map((name) => [name, name]);
  if ("file" in rules) fill(games, [["", rules.file], ...options], "");
  else fill(games, options, rules.name);
}

/**
 * @param {Opened} game
 * @param {Seat} side
 */
function listChoices({ setting, start, takes_size }, side) {
  const size = sizeOf(start).join("×");
  byId("play-sizing").hidden = !takes_size;
  fill(
    sizes,
    (SIZES.includes(size) ? SIZES : [size, ...SIZES]).map((one) => [one, one]),
    size,
  );
  fill(sides, [...Object.entries(setting.sides), ["both", "both sides"]], side);
}

/** @param {Opened} game */
function showRules({ setting, english, warnings }) {
  const text = english ?? "kibitz can play by these rules, but cannot put them into English.";
  const remarks = warnings.map((warning) => make("p", { className: "oddity" }, warning));
  byId("play-rules").replaceChildren(...paragraphs(text), ...remarks);
  const all = Object.entries(setting.pieces);
  const item = (/** @type {string} */ name, /** @type {typeof all} */ pieces) =>
    make("li", {}, ...pieces.map(([letter]) => sample(setting, letter)), name);
  const kinds = [...new Set(all.map(([, { kind }]) => kind))];
  const items =
    kinds.length > 1
      ? kinds.map((kind) =>
          item(
            kind,
            all.filter(([, piece]) => piece.kind === kind),
          ),
        )
      : all.map((piece) =>
          item(piece[1].owner ? setting.sides[piece[1].owner] : piece[1].kind, [piece]),
        );
  byId("play-key").replaceChildren(...items);
  byId("play-hands").replaceChildren();
  say("play-status", "");
}

/** A move goes together with kibitz's reply to it. Before the first move comes the match before. */
function undo() {
  if (match.takeBackClicks()) return;
  const { steps } = current();
  const last = steps.findLastIndex((step) => step.do === "move");
  if (last >= 0) change({ steps: steps.slice(0, last) });
  else if (matches().length > 1) store(matches().slice(0, -1));
}

games.onchange = () => attempt(() => begin({ name: games.value }));
sizes.onchange = () => attempt(() => begin({ name: games.value, size: sizes.value }));
sides.onchange = () => attempt(() => change({ side: /** @type {Seat} */ (sides.value) }));
onPress("play-again", () => begin(current().rules));
onUndo("play-undo", undo);

const chooser = byId("play-file", HTMLInputElement);
chooser.onchange = () =>
  attempt(async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file.size > MOST_FILE_BYTES)
      throw new Error(`${file.name} is too large: the limit is 1 MiB`);
    await begin({ file: file.name, text: await file.text() });
  });

// Another tab has changed the match.
addEventListener("storage", () => byId("play-board").checkVisibility() && attempt(show));
