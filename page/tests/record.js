// The server starts with a video. The photos lack two moves, whose order is then put right.

import assert from "node:assert/strict";
import { readdir, writeFile } from "node:fs/promises";
import { moves, point, truth } from "./game.js";
import { address, downloaded, photograph, press, shows, visit } from "./support.js";

const names = (await readdir("photos")).map((name) => `photos/${name}`);

await visit("record", {}, async (page) => {
  const recorded = async () => moves(await downloaded(page, "Download the SGF"));
  await shows(page, "#record-status", `${truth.length} moves on a 9×9 board. None is in doubt.`);
  assert.deepEqual(await recorded(), truth);

  const markup = "<img src=x onerror=alert(1)>.jpg";
  await page.evaluate((name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["junk"], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, markup);
  await shows(page, "#trouble", `${markup}: not a JPEG`);
  assert.deepEqual(await recorded(), truth);

  await page.setInputFiles("#recording", names);
  await shows(page, "#record-status", "Please check the 2 in doubt");
  await shows(page, "#verdict", /^Move 5: Black at .*Doubtful/);
  await page.waitForFunction(() => document.getElementById("photo").naturalWidth > 0);
  await photograph(page, "record");

  // Whichever order it guessed, the other one can be had.
  const guess = await recorded();
  for (const order of [guess.with(4, guess[6]).with(6, guess[4]), truth]) {
    await press(page, "It was elsewhere");
    await press(page, `${point(order[4])}, empty`);
    await shows(page, "#verdict", `Move 5: Black at ${point(order[4])}. You have checked it.`);
    assert.deepEqual(await recorded(), order);
  }
  await press(page, "It was elsewhere");
  await press(page, `${point(truth[0])}, black`);
  await shows(page, "#trouble", "the rules do not allow that move there");

  // Another tab has a recording of its own, and leaves this one alone.
  const other = await page.context().browser().newPage();
  await other.goto(`${address}#record`);
  await shows(other, "#record-status", "on a 9×9 board");
  await other.setInputFiles("#recording", ["photos/IMG #0.jpg", "photos/IMG #1.jpg"]);
  await shows(other, "#record-status", /^1 move on/);
  assert.deepEqual(await recorded(), truth);

  await page.getByLabel("Black", { exact: true }).fill("Zoë ] <b>");
  const stored = page.waitForResponse((answer) => answer.request().postData()?.includes("6,5"));
  await page.getByLabel("Komi").fill("6,5");
  await stored;
  await page.reload();
  await shows(page, "#record-status", "None is in doubt");
  await writeFile("game.sgf", await downloaded(page, "Download the SGF"));
});
