// A finished run of a game with kinds of piece, as test/page.rs has left it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { photograph, pieces, shows, visit } from "./support.js";

await visit("watch", {}, async (page) => {
  await shows(page, "#watch-status", "The run has ended, after all its");
  await shows(page, "#run-name", "The game is crowns");
  await shows(page, "#stages", "Play: 3 of 3 games");
  await shows(page, "#sureness", "The last move is marked");
  assert.equal(await pieces(page, "belief"), await readFile("last-board.txt", "utf8"));
  assert.equal(await page.locator("#belief .changed").count(), 2);
  assert.equal(await page.locator('#belief [data-piece="*"] [data-colour=grey]').count(), 1);
  await photograph(page, "watch-kinds");
});
