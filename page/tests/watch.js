// Starts a demo from the page, and follows it until the wannabe has seen a game.

import assert from "node:assert/strict";
import { PHONE, photograph, pieces, press, shows, visit } from "./support.js";

const drawing = (page) => page.locator("#arm").evaluate((canvas) => canvas.toDataURL());

await visit("watch", {}, async (page) => {
  await shows(page, "#watch-status", "Nothing is running");
  assert.equal(
    await page.textContent("#hearing dd.wannabe"),
    "/turn /protagonist/outcome /antagonist/outcome /wannabe/view /wannabe/moved",
  );
  await page.selectOption("#demo-game", "hexapawn");
  await press(page, "Start a simulated demo");
  await shows(page, "#watch-status", "The wannabe watches game 1");
  await page.waitForFunction(() => document.getElementById("camera").naturalWidth === 640);
  const earlier = await drawing(page);
  await shows(page, "#watch-rules", "On your turn, move one of your pieces");
  assert.notEqual(await drawing(page), earlier);
  // The seed is random, and a game may end with one side gone.
  for (const piece of ["x", "o"]) await shows(page, `#belief [data-piece="${piece}"]`);
  assert.match(await pieces(page, "belief"), /^[xo.]{9}$/);
  await shows(page, "#run-name", "The game is hexapawn");
  await shows(page, "#stages [aria-current=step]", /^Watch: [1-9] of 10 won games/);
  await shows(page, "#belief .changed");
  await photograph(page, "watch");
});

await visit("watch", PHONE, async (page) => {
  await shows(page, "#watch-rules", "On your turn");
  await press(page, "Stop it");
  await shows(page, "#watch-status", "The run has ended");
  const before = await drawing(page);
  await page.press("#arm", "ArrowLeft");
  assert.notEqual(await drawing(page), before);
  await photograph(page, "watch-phone");
});
