// What is in a game's box: how its board is drawn, and what its cells, sides and pieces are called.

/**
 * @typedef {import("./board.js").Side} Side
 * @typedef {object} Setting
 * @property {"squares" | "points" | "lines" | "hexagons" | "hexagons leaning left"} lattice
 * @property {number[][]} links The pairs of squares that a line joins.
 * @property {string} notation As a rules file names it.
 * @property {string[]} rows Their labels, from the top.
 * @property {string[]} columns
 * @property {string[]} squares Their names.
 * @property {Record<Side, string>} sides
 * @property {string} facing Which way is ahead for x.
 * @property {Record<string, { kind: string, owner: Side | null }>} pieces By letter.
 */

/** The kind of a game that names none. */
export const PLAIN_KIND = "piece";

/**
 * Squares with x and o, named as in the terminal.
 * @param {number[]} size
 * @returns {Setting}
 */
export function plainSetting([height, width]) {
  const rows = Array.from({ length: height }, (_, row) => String(row + 1));
  return {
    ...labels(rows, [..."abcdefghijklmnopqrst".slice(0, width)]),
    lattice: "squares",
    links: [],
    notation: "rows down",
    sides: { x: "x", o: "o" },
    facing: "down",
    pieces: { x: { kind: PLAIN_KIND, owner: "x" }, o: { kind: PLAIN_KIND, owner: "o" } },
  };
}

/**
 * Lines and stones, named as Go players say them.
 * @param {number[]} size
 * @returns {Setting}
 */
export function goSetting([height, width]) {
  const rows = Array.from({ length: height }, (_, row) => String(height - row));
  const links = [];
  for (let square = 0; square < height * width; square++) {
    if (square % width > 0) links.push([square - 1, square]);
    if (square >= width) links.push([square - width, square]);
  }
  return {
    ...plainSetting([height, width]),
    ...labels(rows, [..."ABCDEFGHJKLMNOPQRSTU".slice(0, width)]),
    lattice: "points",
    links,
    notation: "rows up without i",
    sides: { x: "black", o: "white" },
  };
}

/**
 * @param {string[]} rows
 * @param {string[]} columns
 */
function labels(rows, columns) {
  return { rows, columns, squares: rows.flatMap((row) => columns.map((column) => column + row)) };
}

/**
 * Such as "White king", "goose" or "x".
 * @param {Setting} setting
 * @param {string} letter
 */
export function pieceName({ pieces, sides }, letter) {
  const { kind, owner } = pieces[letter];
  const isShared = Object.values(pieces).filter((piece) => piece.kind === kind).length > 1;
  if (!owner || !isShared) return kind;
  return kind === PLAIN_KIND ? sides[owner] : `${sides[owner]} ${kind}`;
}
