// Invents a game with all that the page offers, and then opens the records in club.pdn.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { downloaded, photograph, pieces, press, shows, visit } from "./support.js";

const board = (page) => pieces(page, "teach-board");

async function click(page, ...squares) {
  for (const square of squares) await page.locator("#teach-board .square").nth(square).click();
}

await visit("teach", {}, async (page) => {
  // The first click after typing counts, and the 1 on the way to a 12 cuts nothing off.
  await click(page, 2);
  await page.locator("#columns").selectText();
  await page.keyboard.type("12");
  await click(page, 0);
  assert.equal((await board(page)).slice(0, 12), "x.x.........");
  await page.fill("#columns", "5");
  await page.selectOption("#lattice", "hexagons");
  await click(page, 2, 2, 1, 1, 3, 3, 14, 14);
  await page.fill("#kind", "King");
  await press(page, "For both sides");
  await click(page, 10);
  await press(page, "Hole");
  await click(page, 7);
  await page.fill("#kind", "<b>");
  await press(page, "Neutral");
  await shows(page, "#trouble", "one word");
  await page.fill("#kind", "rock");
  await press(page, "Neutral");
  assert.equal(await board(page), "xo.o...#..K...o");
  await photograph(page, "teach-arranging");
  await press(page, "Start playing");

  // Two jumps and a crowning, then a step and a rock.
  await click(page, 0, 2, 2, 4);
  await press(page, "Change its kind");
  await click(page, 4);
  await click(page, 14, 13);
  await press(page, "rock");
  await click(page, 14);
  await shows(page, "#teach-status", "x to move");
  await photograph(page, "teach-kinds");
  await click(page, 10, 11, 13, 12, 4, 9, 12, 13, 9, 4, 13, 12, 4, 9);
  await press(page, "x won");
  await shows(page, "#teach-rules", "put a neutral rock");
  await shows(page, "#teach-rules", "do not explain turn 1, in which x changes a1, b1, d1 and e1.");
  const log = await downloaded(page, "Save the games");
  const game = JSON.parse(log);
  assert.deepEqual(
    { ...game, boards: game.boards.slice(0, 4) },
    {
      first: "x",
      pieces: { x: "xK", o: "ok", neither: "*" },
      boards: ["xo.o./..#../K...o", "....K/..#../K...o", "....K/..#../K..o*", "....K/..#../.K.o*"],
      outcome: "x_wins",
      lattice: "hexagons",
    },
  );

  // A piece that is jumped can be put back, and from then on such pieces stay.
  await click(page, 0, 2, 1, 2, 4);
  assert.equal(await board(page), ".o.ox..#..K...o");
  await press(page, "Leave unfinished");

  for (const [name, buffer, cause] of [
    ["a.png", Buffer.from([137, 80, 78, 71, 0, 255]), "a.png: it is no game log"],
    ["big.pgn", Buffer.alloc(17 << 20, " "), "big.pgn is too large: the limit is 16 MiB"],
  ]) {
    await page.setInputFiles("#open-games", { name, mimeType: "text/plain", buffer });
    await shows(page, "#trouble", cause);
  }

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.setInputFiles("#open-games", "club.pdn");
  await asked;
  assert.equal(await page.locator("#games > li").count(), 2);
  page.once("dialog", (dialog) => dialog.accept());
  await page.setInputFiles("#open-games", "club.pdn");
  await shows(page, "#teach-rules", "If you can capture, you must.");
  await photograph(page, "teach-records");
  await press(page, "Play it as White");
  await shows(page, "#teach-status", "Your move, as White");
  for (let step = 0; step < 2; step++) await page.keyboard.press("Control+z");
  assert.equal(await board(page), "xo.o...#..K...o");

  // Games of the same kind join the lesson. The start is that of most, and not of the first.
  const other = { ...game, boards: game.boards.slice(2) };
  await writeFile("invented.jsonl", log.repeat(3));
  await writeFile("more.jsonl", `${JSON.stringify(other)}\n${log}${log}`);
  await page.setInputFiles("#open-games", "more.jsonl");
  await shows(page, "#teach-title", "Game 6");
});
