// Files of games, as a step of a lesson.

import { pieces, sizeOf } from "./board.js";
import { counted, words } from "./dom.js";
import { settingOf, storedLength } from "./lesson.js";
import { ask } from "./server.js";
import { PLAIN_KIND } from "./setting.js";

/**
 * @typedef {import("./lesson.js").Game} Game
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./setting.js").Setting} Setting
 * @typedef {{ games: Game[], answers: import("./lesson.js").Answer[], setting: Setting | null, remarks: string[] }} Read
 */

const MOST_MIB = 16;
/** Browsers store some 5 million characters. The rest is for Undo, and for the steps to come. */
const [MOST_OPENED, MOST_STORED] = [1_500_000, 4_500_000];

/**
 * The games join the lesson if they are of its game. Otherwise they take its place, if the person agrees.
 * @param {Lesson} lesson
 * @param {File[]} files
 * @returns {Promise<{ step: import("./lesson.js").Step | null, remarks: string[] }>}
 */
export async function opening(lesson, files) {
  const { reads, remarks } = await readAll(files);
  const shape = (/** @type {Game} */ { boards }) => String(sizeOf(boards[0]));
  const all = reads.flatMap((read) => read.games);
  const usual = commonest(all, shape);
  const alike = reads.filter((read) => shape(read.games[0]) === shape(usual));
  const sized = alike.flatMap((read) => read.games);
  if (sized.length < all.length)
    remarks.push(
      `Left out, for a board of another size: ${counted(all.length - sized.length, "game")}.`,
    );

  let room = Math.min(MOST_OPENED, MOST_STORED - storedLength());
  const games = sized.filter(
    (game, index) => (room -= JSON.stringify(game).length) > 0 || index === 0,
  );
  if (games.length < sized.length)
    remarks.push(
      `The browser has room for the first ${games.length} of ${sized.length} games. “kibitz learn” reads them all.`,
    );

  const whole = games.filter((game) => game.gaps?.[0]?.before !== 0);
  const { first, boards } = commonest(
    whole.length > 0 ? whole : games,
    (game) => game.first + game.boards[0],
  );
  const answers = alike.flatMap((read) => read.answers);
  const box = alike[0].setting ?? boxOf(games);
  const known = settingOf(lesson).pieces;
  const isKnown = Object.entries(box.pieces ?? {}).every(
    ([letter, { owner }]) => known[letter]?.owner === owner,
  );
  if (lesson.isBegun && boards[0] === lesson.start && first === lesson.first && isKnown)
    return { step: { do: "add", games, answers }, remarks };

  const hasWork =
    lesson.games.length > 0 ||
    lesson.boards.length > 1 ||
    pieces(lesson.start).some((cell) => cell !== ".");
  if (
    hasWork &&
    !confirm(
      "These are of another game. Put them in the place of this lesson? Undo brings it back.",
    )
  )
    return { step: null, remarks: [] };
  const start = { first, boards: [boards[0]], outcome: null };
  return { step: { do: "open", games, answers, start, box }, remarks };
}

/**
 * It fails only if no file can be read.
 * @param {File[]} files
 */
async function readAll(files) {
  const [reads, remarks] = /** @type {[Read[], string[]]} */ ([[], []]);
  for (const file of files) {
    try {
      if (file.size > MOST_MIB << 20)
        throw new Error(`${file.name} is too large: the limit is ${MOST_MIB} MiB`);
      const name = encodeURIComponent(file.name);
      /** @type {Read} */
      const read = await ask(`teach/open?name=${name}`, { method: "POST", body: file });
      reads.push(read);
      remarks.push(...read.remarks);
    } catch (error) {
      remarks.push(words(error));
    }
  }
  if (reads.length === 0) throw new Error(remarks[0]);
  return { reads, remarks };
}

/**
 * @param {Game[]} games
 * @param {(game: Game) => string} key
 */
const commonest = (games, key) =>
  [...Map.groupBy(games, key).values()].reduce((most, own) =>
    own.length > most.length ? own : most,
  )[0];

/**
 * A log names its kinds only by their letters.
 * @param {Game[]} games
 * @returns {import("./lesson.js").Box}
 */
function boxOf(games) {
  /** @type {Setting["pieces"]} */
  const all = {};
  for (const { pieces = { x: "x", o: "o" } } of games) {
    for (const [side, letters] of Object.entries(pieces)) {
      const owner = side === "x" || side === "o" ? side : null;
      for (const letter of letters) {
        const kind = owner ? letter.toUpperCase() : `block ${Object.keys(all).length}`;
        all[letter] ??= { kind: letter === owner ? PLAIN_KIND : kind, owner };
      }
    }
  }
  return {
    ...(games.some((game) => game.pieces) && { pieces: all }),
    ...(games.some((game) => game.lattice === "hexagons") && { lattice: "hexagons" }),
  };
}
