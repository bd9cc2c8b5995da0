// Teach: draw a start, show some games, answer kibitz's questions, and play by the rules that it makes of them.

import { Arranging } from "./arranging.js";
import { BoardView, diagram, differences } from "./board.js";
import {
  attempt,
  button,
  byId,
  download,
  enable,
  make,
  onPress,
  onPressOnce,
  onUndo,
  say,
} from "./dom.js";
import { add, canUndo, current, logOf, settingOf, undo } from "./lesson.js";
import { Match } from "./match.js";
import { opening } from "./opening.js";
import { answerButtons, gist, pictureOf, questionCard, resultOf, wordsOf } from "./questions.js";
import { RulesView } from "./rules.js";
import { post } from "./server.js";
import { Showing } from "./showing.js";

/**
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./lesson.js").Step} Step
 * @typedef {import("./rules.js").Question} Question
 */

/** A long log that has been opened shows only its end. */
const MOST_LISTED = 40;
const MOST_REMARKS = 8;

const view = new BoardView(byId("teach-board"), choose);
const rules = new RulesView(byId("teach-rules"), () => {
  showLearned(current());
  // On a narrow screen they lie below the board.
  if (awaitsNews && byId("to-board").checkVisibility()) byId("findings").scrollIntoView();
  awaitsNews = false;
});
const match = new Match(view, { status: "teach-status", choices: "choices", level: "level" }, act);
const [arranging, showing] = [new Arranging(view, act), new Showing(view, act)];

/** @type {Question | null} One that is shown on the board. What was there waits beneath it. */
let question = null;
/** Whether the person has just done something to learn from. */
let awaitsNews = false;
/** The log in the lists. */
let listed = "";

export function open() {
  question = null;
  showing.reset();
  show();
}

/** @param {Step} step */
function act(step) {
  add(step);
  awaitsNews = ["end", "answer", "open", "add"].includes(step.do);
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
  if (question) return say("teach-status", `${wordsOf(question)} Answer below, or go back.`);
  return (lesson.match ? match : lesson.isBegun ? showing : arranging).choose(square);
}

function show() {
  const lesson = current();
  const setting = settingOf(lesson);
  const stage = question
    ? "asking"
    : lesson.match
      ? "matching"
      : lesson.isBegun
        ? "showing"
        : "arranging";
  for (const id of ["arranging", "showing", "matching", "asking"]) byId(id).hidden = id !== stage;
  byId("new-kind").hidden = stage === "matching" || stage === "asking";
  byId("begin").hidden = stage !== "arranging";
  byId("anew").hidden = !lesson.isBegun;
  enable("undo", canUndo());
  view.use(setting, "x");
  view.showsHoles = stage === "arranging";
  if (stage !== "matching") match.leave();
  if (question) showQuestion(lesson, question);
  else if (lesson.match) {
    say("teach-title", "Against kibitz");
    match.show(lesson.match);
  } else (lesson.isBegun ? showing : arranging).show(lesson);
  const log = logOf(lesson);
  if (log !== listed) listLog(lesson);
  listed = log;
  enable("save-games", log !== "");
  rules.learn({ log, names: setting });
  showLearned(lesson);
}

/**
 * @param {Lesson} lesson
 * @param {Question} shown
 */
function showQuestion(lesson, shown) {
  const { board, marks } = pictureOf(shown);
  view.show(board, marks);
  say("teach-title", "kibitz wonders");
  say("teach-status", wordsOf(shown));
  const playOn = button("Play on from here", () => {
    if (lesson.boards.length > 1) add({ do: "end", outcome: null });
    actOnBoard({ do: "ask", way: { first: shown.to_move, boards: [board], outcome: null } });
  });
  const answers = answerButtons(settingOf(lesson), shown, give);
  byId("asking").replaceChildren(...answers, playOn, button("Back", open));
}

/** @param {import("./lesson.js").Answer} answer */
function give(answer) {
  act({ do: "answer", answer });
}

/**
 * An answer may settle the later questions too, so they come one at a time. While kibitz learns, neither
 * its question nor its rules can be used.
 * @param {Lesson} lesson
 */
function showLearned(lesson) {
  const [setting, [first, ...later]] = [settingOf(lesson), rules.learned?.questions ?? []];
  byId("learned").hidden = !rules.learned;
  byId("wondering").hidden = !first;
  for (const id of ["questions", "languages", "play-x", "play-o"]) enable(id, !rules.isBusy);
  say("play-x", `Play it as ${setting.sides.x}`);
  say("play-o", `Play it as ${setting.sides.o}`);
  const doubts = !first
    ? "kibitz has no question left."
    : later.length > 0
      ? "It has more questions after this one."
      : "";
  say("settled", rules.isBusy ? "kibitz is learning." : rules.learned ? doubts : "");
  const [list, key] = [byId("questions"), JSON.stringify([first, setting])];
  if (!first || rules.isBusy || list.dataset.key === key) return;
  const hadFocus = list.contains(document.activeElement);
  const enlarge = button("Show it on the board", () => {
    question = first;
    show();
    view.focus();
  });
  list.dataset.key = key;
  list.replaceChildren(
    questionCard(setting, first, [...answerButtons(setting, first, give), enlarge]),
  );
  if (hadFocus) list.querySelector("button")?.focus({ preventScroll: true });
}

/** @param {Lesson} lesson */
function listLog(lesson) {
  const setting = settingOf(lesson);
  /** @type {(what: string, number: number, picture: Node, words: string, step: Step) => Node} */
  const card = (what, number, picture, words, step) => {
    const forget = button("Forget", () => act(step));
    forget.ariaLabel = `Forget ${what} ${number + 1}`;
    return make("li", {}, picture, `${number + 1}: ${words}`, forget);
  };
  const games = [...lesson.games.entries()]
    .slice(-MOST_LISTED)
    .map(([game, { boards, outcome, stated_result }]) => {
      const ending = outcome ?? stated_result;
      const words = ending ? resultOf(setting.sides, ending) : "unfinished";
      return card("game", game, diagram(setting, boards[boards.length - 1]), words, {
        do: "forget",
        game,
      });
    });
  const answers = [...lesson.answers.entries()].slice(-MOST_LISTED).map(([answer, said]) => {
    const [before, after] = said.asked.boards.slice(-2);
    const picture = diagram(setting, after, { changed: differences(before, after) });
    return card("answer", answer, picture, gist(setting, said), { do: "unsay", answer });
  });
  byId("games").replaceChildren(...games);
  byId("answers").replaceChildren(...answers);
  byId("answered").hidden = answers.length === 0;
}

function takeBack() {
  if (!question && !showing.reset() && !match.takeBackClicks()) undo();
  byId("remarks").replaceChildren();
  open();
}

byId("answered").hidden = true;
onPress("begin", () => actOnBoard({ do: "begin" }));
onUndo("undo", takeBack);
onPressOnce("anew", () => {
  const { start, first, box } = current();
  actOnBoard({ do: "arrange", board: start, first, box });
});
onPress("teach-on", () => actOnBoard({ do: "teach" }));
onPress("to-board", () => byId("teach-title").scrollIntoView());
for (const side of /** @type {const} */ (["x", "o"])) {
  onPressOnce(`play-${side}`, () => {
    const { rules: text, start } = rules.learned ?? {};
    actOnBoard({ do: "challenge", side, rules: text, start });
  });
}
for (const language of byId("languages").querySelectorAll("button")) {
  const file = language.value;
  const save = async () =>
    download(file, await post("teach/print", { rules: rules.learned?.rules, file }));
  language.onclick = () => rules.isBusy || attempt(save);
}
onPress("save-games", () => download("games.jsonl", logOf(current())));

const chooser = byId("open-games", HTMLInputElement);
chooser.onchange = () =>
  attempt(async () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length === 0) return;
    const { step, remarks } = await opening(current(), files);
    const more =
      remarks.length > MOST_REMARKS ? [`And ${remarks.length - MOST_REMARKS} more.`] : [];
    const items = [...remarks.slice(0, MOST_REMARKS), ...more].map((text) => make("li", {}, text));
    byId("remarks").replaceChildren(...items);
    if (step) actOnBoard(step);
  });

// Another tab has changed the lesson.
addEventListener("storage", () => attempt(open));
