// Plays turns of every shape by clicks. Both sides are played, except where kibitz's reply is the point.

import assert from "node:assert/strict";
import { PHONE, photograph, pieces, press, shows, visit } from "./support.js";

const cell = (page, name) => page.locator(`#play-board [aria-label^="${name},"]`);
const content = async (page, name) =>
  (await cell(page, name).getAttribute("aria-label")).split(", ")[1];
const contents = (page, names) => Promise.all(names.split(" ").map((name) => content(page, name)));
const says = (page, text) => shows(page, "#play-status", text);
const settled = (page) => page.locator("#play-board[aria-busy=false]").waitFor();

async function click(page, names) {
  for (const name of names.split(" ")) {
    await settled(page);
    await cell(page, name).click();
  }
  await settled(page);
}

async function choose(page, list, option) {
  await page.selectOption(`#play-${list}`, option);
  await settled(page);
}

async function openFile(page, name, text) {
  await page.setInputFiles("#play-file", {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await settled(page);
}

async function chess(page) {
  await click(page, "e7");
  await says(page, "The pawn on e7 is not yours.");
  await click(page, "g1 g3");
  await says(page, "The knight on g1 cannot go to g3. Try f3 or h3.");
  await click(page, "e2 e4 e7 e6 g1 f3 f8 b4 d2");
  await says(page, /The pawn on d2 cannot move now\. “.*king.*”/);
  await click(page, "f1 c4 a7 a6 e1 g1");
  assert.deepEqual(await contents(page, "e1 f1 g1 h1"), [
    "empty",
    "White rook",
    "White king",
    "empty",
  ]);
  await says(page, "White played O-O.");
  assert.equal(await page.locator("#play-board .changed").count(), 4);

  // The same board, but the king has moved.
  await press(page, "Undo");
  await click(page, "e1 e2 g8 f6 e2 e1 f6 g8 e1 g1");
  await says(page, "The king on e1 cannot go to g1.");

  await click(page, "e4 e5 f7 f5 e5 f6");
  assert.deepEqual(await contents(page, "f5 f6"), ["empty", "White pawn"]);
  await click(page, "a6 a5 f6 g7 a5 a4 g7 h8");
  await photograph(page, "play-promotion");
  await press(page, "knight");
  await settled(page);
  await page.reload();
  await says(page, "Black to move");
  assert.equal(await content(page, "h8"), "White knight");
}

async function checkers(page) {
  await click(page, "9 14 23 19 11 15 22 18 12");
  await says(page, /The man on 12 cannot move now\. “.*must.*” Try 14 or 15\./);
  await click(page, "14 23 27 18");
  await says(page, "Click where it jumps next.");
  await click(page, "11");
  await says(page, "White played 27x18x11.");
  const jumped = await pieces(page, "play-board");
  assert.deepEqual(await contents(page, "23 15 11"), ["empty", "empty", "White man"]);
  await press(page, "Undo");
  await click(page, "27 11");
  assert.equal(await pieces(page, "play-board"), jumped);
}

async function jumps(page) {
  await openFile(
    page,
    "jumps.rules",
    `diagram("x..../.o.../...../...o./o....").
     may(pick(yours); one_or_more(jump_capture(diagonally))).
     may(move_piece(yours, go(straight), empty)).`,
  );
  await click(page, "a1 c3");
  await says(page, "Click where it jumps next, or end your turn.");
  assert.deepEqual(await contents(page, "a1 b2 c3 d4"), ["empty", "empty", "x", "o"]);
  await click(page, "e5");
  assert.deepEqual(await contents(page, "c3 d4 e5"), ["empty", "empty", "x"]);
  await press(page, "Undo");
  await click(page, "a1 c3");
  await press(page, "End the turn");
  await says(page, "o to move");
  assert.deepEqual(await contents(page, "b2 c3 d4"), ["empty", "x", "o"]);
}

async function amazons(page) {
  await click(page, "d1 d7");
  await says(page, "Click where to put an arrow.");
  await photograph(page, "play-amazons");
  await click(page, "e9");
  await says(page, "You cannot put an arrow on e9.");
  await click(page, "d1");
  assert.deepEqual(await contents(page, "d1 d7"), ["arrow", "White amazon"]);
}

async function morris(page) {
  await click(page, "a1 b2 d1 d2 g1");
  await says(page, "Click a piece to take off.");
  await click(page, "d2");
  assert.deepEqual(await contents(page, "g1 b2 d2"), ["White", "Black", "empty"]);
  assert.match(await page.innerText("#play-hands"), /Black: 7 in hand\s+White: 6 in hand/);
  await photograph(page, "play-morris");
}

async function go(page) {
  await choose(page, "size", "5×5");
  await click(page, "b3 d4 c4 d2 c2 e3 d3 c3 d3");
  assert.deepEqual(await contents(page, "c3 d3"), ["White stone", "empty"]);
  await says(page, /You cannot put a stone on d3\. “/);
  await press(page, "Pass");
  await says(page, "Black passed.");
  await press(page, "Pass");
  await says(page, "White won.");
}

async function connectFour(page) {
  await click(page, "c1 c2");
  assert.deepEqual(await contents(page, "c1 c5 c6"), ["empty", "o", "x"]);
}

async function hex(page) {
  await choose(page, "side", "x");
  await click(page, "f6");
  await says(page, /^kibitz played \w+\. Your move, as x\./);
  assert.equal([...(await pieces(page, "play-board"))].sort().join("").replaceAll(".", ""), "ox");
  assert.equal(await content(page, "f6"), "x");
  await photograph(page, "play-hex");
  await press(page, "Undo");
  await says(page, /^Your move/);
  assert.equal(await pieces(page, "play-board"), ".".repeat(121));
}

await visit("play", {}, async (page) => {
  await settled(page);
  await choose(page, "side", "both");
  await choose(page, "level", "1");
  await chess(page);
  await jumps(page);
  await openFile(page, "bad.rules", "may(<b>).");
  await shows(page, "#trouble", "bad.rules: line 1");
  assert.equal(await content(page, "c3"), "x");
  for (const [game, play] of Object.entries({
    checkers,
    amazons,
    "nine-mens-morris": morris,
    "connect-four": connectFour,
    go,
    hex,
  })) {
    await choose(page, "game", game);
    await play(page);
  }
});

await visit("play", PHONE, async (page) => {
  await settled(page);
  await choose(page, "level", "1");
  await choose(page, "side", "o");
  const games = await page.locator("#play-game option").allTextContents();
  assert.ok(games.includes("xiangqi"));
  for (const game of games) {
    await choose(page, "game", game);
    await says(page, "Your move");
    assert.ok((await page.innerText("#play-rules")).split(" ").length > 20, game);
    await photograph(page, `play-phone-${game}`);
  }

  // The arrow keys pass over holes.
  await choose(page, "side", "both");
  await choose(page, "game", "nine-mens-morris");
  await page.focus("#play-level");
  for (const key of "Tab ArrowRight ArrowDown ArrowLeft Enter".split(" "))
    await page.keyboard.press(key);
  await says(page, "White played b6.");
});
