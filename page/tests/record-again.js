// A new server has the recording that record.js has corrected, with the corrections.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { point, truth } from "./game.js";
import { downloaded, PHONE, photograph, press, shows, visit } from "./support.js";

await visit("record", PHONE, async (page) => {
  await shows(page, "#verdict", `Move ${truth.length}:`);
  assert.equal(await downloaded(page, "Download the SGF"), await readFile("game.sgf", "utf8"));
  await page.press("#move", "ArrowLeft");
  await shows(page, "#verdict", `at ${point(truth.at(-2))}`);
  for (let count = 0; count < 2; count++) {
    await Promise.all([page.waitForResponse(/change/), press(page, "Undo the last correction")]);
    // The page takes no click until it has read the answer.
    await page.locator("#progress").waitFor({ state: "hidden" });
  }
  await press(page, "Move 7");
  await shows(page, "#verdict", "Doubtful");
  await photograph(page, "record-phone");
});
