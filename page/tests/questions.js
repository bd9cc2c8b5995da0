// Opens games.jsonl, and answers each question as the program in `teacher` does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { downloaded, isInView, PHONE, photograph, pieces, press, shows, visit } from "./support.js";

const count = (page, id) => page.locator(`#${id} > li`).count();
const onCard = (page, name) =>
  page.locator("#questions").getByRole("button", { name, exact: true });

/** What kibitz learns after `action`. */
async function after(page, action) {
  const [response] = await Promise.all([page.waitForResponse("**/teach/learn"), action()]);
  const learned = await response.json();
  await page.locator("#teach-rules[aria-busy=false]").waitFor();
  return learned;
}

function truth({ asked, about }) {
  const input = `${JSON.stringify(asked)}\n`;
  const { legal, outcome } = JSON.parse(execFileSync("sh", ["teacher"], { input }));
  if (legal === null) return "Skip";
  if (about === "end" && !legal) return "The last move is not allowed";
  if (about === "move") return legal ? "Yes" : "No";
  return { x_wins: "Yes, x won", o_wins: "Yes, o won", draw: "Yes, a draw" }[outcome] ?? "No";
}

await visit("teach", {}, async (page) => {
  let learned = await after(page, () => page.setInputFiles("#open-games", "games.jsonl"));

  // A question on the board lies over the game that is under way, and Ctrl-Z takes it away.
  for (const square of [0, 4]) await page.locator("#teach-board .square").nth(square).click();
  const asked = await page.locator("#questions .board").first().getAttribute("aria-label");
  await press(page, "Show it on the board");
  assert.equal(await pieces(page, "teach-board"), asked.replaceAll("/", ""));
  assert.equal(await page.textContent("#teach-status"), await page.textContent("#questions p"));
  await page.keyboard.press("Control+z");
  assert.equal(await pieces(page, "teach-board"), ".xx.x.ooo");

  // While it learns, its last question and its last rules are of no use.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/teach/learn", (route) => held.then(() => route.continue()), { times: 1 });
  await onCard(page, "Skip").click();
  await onCard(page, "Skip").click({ force: true });
  await page.locator("#play-x").click({ force: true });
  assert.deepEqual([await count(page, "answers"), await page.isVisible("#matching")], [1, false]);
  await after(page, release);
  learned = await after(page, () => press(page, "Forget answer 1"));

  for (let answers = 1; learned.questions.length > 0; answers++) {
    const choice = onCard(page, truth(learned.questions[0]));
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await isInView(choice));
    if (answers === 3) await photograph(page, "teach-question");
    learned = await after(page, () => choice.dblclick({ delay: 60 }));
    assert.equal(await count(page, "answers"), answers);
  }
  await shows(page, "#settled", "no question left");
  await writeFile("rules.pl", await downloaded(page, "Prolog"));
  await writeFile("answered.jsonl", await downloaded(page, "Save the games"));

  await page.getByRole("button", { name: "Forget game 1" }).dblclick();
  assert.equal(await count(page, "games"), 1);
});

await visit("teach", PHONE, async (page) => {
  await after(page, () => page.setInputFiles("#open-games", "games.jsonl"));
  assert.ok(await isInView(onCard(page, "No")));
  await page.screenshot({ path: `${process.argv[3]}/teach-phone-question.png` });
  await press(page, "Back to the board");
  const top = () => page.locator("#teach-board").evaluate((board) => board.offsetTop);
  const before = await top();
  for (const square of [0, 4, 6]) {
    await page.locator("#teach-board .square").nth(square).tap();
    assert.equal(await top(), before);
  }
});
