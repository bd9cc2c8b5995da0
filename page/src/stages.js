// How far a run has come, as a list of its stages.

import { counted, make } from "./dom.js";

const PHASES = ["calibrating", "training", "learning", "playing", "finished"];

/**
 * What each stage is, and how much of it is done.
 * @param {import("./watch.js").Run} run
 * @returns {{ name: string, count?: string, share?: number }[]}
 */
function stages({ programme, results, answers = [] }) {
  const watched = results.filter((result) => !result.is_wannabes);
  const won = watched.filter((result) => result.outcome?.endsWith("wins")).length;
  /** @type {(done: number, wanted: number | null | undefined, noun: string) => object} */
  const toward = (done, wanted, noun) =>
    wanted && done <= wanted
      ? { count: `${done} of ${counted(wanted, noun)}`, share: done / wanted }
      : { count: counted(done, noun) };
  return [
    { name: "Calibrate" },
    { name: "Watch", ...toward(won, programme?.games_to_win, "won game") },
    { name: "Learn and ask", count: counted(answers.length, "question") },
    { name: "Play", ...toward(results.length - watched.length, programme?.games_to_play, "game") },
  ];
}

/**
 * @param {HTMLElement} list
 * @param {import("./watch.js").Run} run
 */
export function showStages(list, run) {
  const [all, now] = [stages(run), PHASES.indexOf(run.turn?.phase ?? "")];
  const subject = JSON.stringify([all, now]);
  if (list.dataset.subject === subject) return;
  list.dataset.subject = subject;
  const items = all.map(({ name, count, share = 0 }, index) => {
    const bar = make("progress", { value: index < now ? 1 : share, ariaLabel: name });
    const item = make("li", { ariaCurrent: index === now ? "step" : null }, bar);
    item.append(make("b", {}, name), index <= now && count ? `: ${count}` : "");
    return item;
  });
  list.replaceChildren(...items);
}
