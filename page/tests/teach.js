// Clicks the games in games.jsonl, and leaves the downloaded rules beside them.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { downloaded, isInView, PHONE, photograph, pieces, press, shows, visit } from "./support.js";

const log = await readFile("games.jsonl", "utf8");
const games = log.trim().split("\n").map(JSON.parse);
const click = (page, square) => page.locator("#teach-board .square").nth(square).click();
const board = (page) => pieces(page, "teach-board");
const learned = (page) => page.locator("#teach-rules[aria-busy=false]").innerText();

async function show(page, { boards, outcome }) {
  const flat = boards.map((board) => [...board.replaceAll("/", "")]);
  for (const [turn, after] of flat.slice(1).entries()) {
    const changed = [...after.keys()].filter((square) => after[square] !== flat[turn][square]);
    await click(
      page,
      changed.find((square) => after[square] === "."),
    );
    await click(
      page,
      changed.find((square) => after[square] !== "."),
    );
  }
  await press(page, outcome.replace("_wins", " won"));
}

await visit("teach", {}, async (page) => {
  for (const square of [0, 1, 2, 6, 6, 7, 7, 8, 8, 4]) await click(page, square);
  await press(page, "Undo");
  assert.equal(await board(page), "xxx...ooo");
  await press(page, "Start playing");
  await show(page, games[0]);
  const firstRules = await learned(page);
  assert.match(firstRules, /The 3 by 3 board starts like this:\s+x x x/);

  for (const square of [0, 8]) await click(page, square);
  await page.reload();
  assert.deepEqual([await board(page), await learned(page)], [".xx...oox", firstRules]);
  await press(page, "Take a piece off");
  await click(page, 7);
  await press(page, "Turn a piece over");
  await click(page, 6);
  assert.equal(await board(page), ".xx...x.x");
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");

  for (const game of games.slice(1)) await show(page, game);
  assert.notEqual(await learned(page), firstRules);
  assert.equal(await downloaded(page, "Save the games"), log);
  for (const [language, extension] of Object.entries({
    English: "txt",
    Prolog: "pl",
    Scheme: "scm",
    GDL: "kif",
  })) {
    await writeFile(`rules.${extension}`, await downloaded(page, language));
  }

  // The second player wins hexapawn.
  await page.route("**/play/moves", (route) => route.abort(), { times: 1 });
  await press(page, "Play it as x");
  await press(page, "Try again");
  await shows(page, "#teach-status", "Your move");
  for (const square of [0, 6]) await click(page, square);
  await shows(page, "#teach-status", "The piece on a1 cannot go to a3. Try a2.");
  await click(page, 0);
  assert.equal(await board(page), "xxx...ooo");
  while ((await page.textContent("#teach-status")) !== "kibitz wins.") {
    for (let part = 0; part < 2; part++) await page.locator("#teach-board .open").first().click();
    await page
      .locator("#teach-status", { hasText: "kibitz wins" })
      .or(page.locator("#teach-board .open"))
      .first()
      .waitFor();
  }
  await photograph(page, "teach-match");
});

await visit("teach", PHONE, async (page) => {
  const keys = async (line) => {
    for (const key of line.split(" ")) await page.keyboard.press(key);
  };
  await keys(`${"Tab ".repeat(7)}ArrowUp ${"Tab ".repeat(10)}Enter`);
  await keys(
    "Enter ArrowDown Space ArrowUp ArrowRight Enter ArrowDown Enter ArrowUp ArrowRight Enter Tab Enter",
  );
  await shows(page, "#games", "1: x won");
  assert.equal(await page.getAttribute("#games .board", "aria-label"), "xxx./oo../....");

  const markup = "<img src=x onerror=alert(1)>";
  const bad = `{"first": "${markup}"}`;
  await page.setInputFiles("#open-games", {
    name: "a.jsonl",
    mimeType: "text/plain",
    buffer: Buffer.from(bad),
  });
  await shows(page, "#trouble", `a.jsonl: line 1: unknown player "${markup}"`);
  page.once("dialog", (dialog) => dialog.accept());
  await page.setInputFiles("#open-games", "games.jsonl");
  await shows(page, "#teach-rules", "You lose if you cannot move.");
  assert.ok(await isInView(page.locator("#teach-rules p").first()));
  await photograph(page, "teach-phone");

  const stored = await readFile(new URL("../../test/stored/lesson.json", import.meta.url), "utf8");
  await page.evaluate((text) => localStorage.setItem("kibitz-lesson", text), stored);
  await page.reload();
  await shows(page, "#teach-title", "Game 2");
  assert.equal(await board(page), ".x.x..ooo");
});
