// The server starts with a folder of two games of chess and a broken photo. The first game lacks pictures.

import assert from "node:assert/strict";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { downloaded, isInView, photograph, press, shows, visit } from "./support.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** Drops a folder as a person does, through the browser's own protocol. */
async function dropFolder(page, folder) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${process.cwd()}/${folder}`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 90, data });
}

await visit("record", LAPTOP, async (page) => {
  const square = (name) =>
    page
      .locator("#record-board")
      .getByRole("button", { name: new RegExp(`^${name},`) })
      .click();
  const settled = () => page.locator("#progress").waitFor({ state: "hidden" });
  await shows(page, "#record-status", "12 moves on an 8×8 board. Please check the 2 in doubt.");
  assert.equal(await page.inputValue("#record-rules"), "chess");
  await shows(page, "#verdict", /^Move 7: White .*Doubtful/);
  await page.waitForFunction(() => document.getElementById("photo").naturalWidth > 0);
  await shows(page, "#more-games", "This recording has 2 games.");
  await shows(page, "#left-out-count", "left out 1 part");
  for (const part of ["#more-games", "#left-out", "#record-board", "#photo", "#doubts", "#mending"])
    assert.ok(await isInView(page.locator(part)), part);
  await photograph(page, "record-chess");

  await press(page, "It was another move");
  await shows(page, "#verdict", "Make move 7 as it was played");
  await square("g1");
  await square("f3");
  await shows(page, "#verdict", "Move 7: White Ng1-f3. You have checked it.");
  await page.locator("#move").fill("1");
  await press(page, "No such move");
  await shows(page, "#trouble", /cannot be made without it|does not fit with a later move/);
  await page.locator("#move").fill("12");
  await press(page, "No such move");
  await shows(page, "#verdict", "Removed Move 12: Black O-O-O.");
  await press(page, "Undo the last correction");
  await shows(page, "#verdict", "Undid the removal of Move 12: Black O-O-O. Move 12");
  await press(page, "Add a move after it");
  await shows(page, "#verdict", "Make the move that is missing");
  await square("h2");
  await square("h3");
  await shows(page, "#verdict", "Move 13: White h2-h3.");

  await page.getByLabel("White", { exact: true }).fill("Ada");
  await page.selectOption("#record-game", "2 of 2");
  assert.equal(await page.getByLabel("White", { exact: true }).inputValue(), "");
  await page.getByLabel("Result").fill("1/2-1/2");
  await press(page, "Correct the start");
  await press(page, "White rook");
  await square("h1");
  await press(page, "This is the start");
  await shows(page, "#verdict", "The start.");
  await settled();
  await writeFile("games.pgn", await downloaded(page, "Download the PGN"));

  // Other rules have corrections of their own, and lose none of these.
  await page.selectOption("#record-rules", "unknown");
  await shows(page, "#record-status", "make it a lesson");
  await page.selectOption("#record-rules", "chess");
  await shows(page, "#record-status", "13 moves");
  assert.equal(await downloaded(page, "Download the PGN"), await readFile("games.pgn", "utf8"));

  await page.setInputFiles("#recording", {
    name: "junk.jpg",
    mimeType: "image/jpeg",
    buffer: Buffer.from("junk"),
  });
  await shows(page, "#trouble", "junk.jpg");
  for (const part of ["Play", "Record"]) await page.getByRole("link", { name: part }).click();
  await page.waitForURL(/#record\/./);
  // The page rewrites its address, which Playwright's goBack would take for having gone back.
  for (const part of ["play", "record"]) {
    await page.evaluate(() => history.back());
    await page.locator(`section[data-part=${part}]`).waitFor();
  }
  await page.reload();
  await shows(page, "#record-status", "13 moves");
  assert.equal(await page.textContent("#trouble"), "");

  // No board is found in these.
  await page.setInputFiles(
    "#recording",
    (await readdir("hard")).map((name) => `hard/${name}`),
  );
  await shows(page, "#pointing", "Drag the four corners");
  await page.waitForFunction(() => document.getElementById("unread").naturalWidth > 0);
  const { x, y, width, height } = await page.locator("#unread").boundingBox();
  for (const [index, [left, top]] of JSON.parse(await readFile("corners.json", "utf8")).entries()) {
    await page.locator(".corner").nth(index).hover();
    await page.mouse.down();
    await page.mouse.move(x + left * width, y + top * height);
    await page.mouse.up();
  }
  await page.getByLabel("Size").last().fill("8");
  await photograph(page, "record-corners");
  await press(page, "Read it with these corners");
  await shows(page, "#record-status", "2 moves on an 8×8 board");

  await dropFolder(page, "new game");
  await shows(page, "#record-status", "4×4 board. Choose its rules, or make it a lesson.");
  await press(page, "Make it a lesson");
  await shows(page, "#teach-rules", "forward");
});
