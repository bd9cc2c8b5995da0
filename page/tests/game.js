// The game in the recordings that test/page.rs makes.

import { readFile } from "node:fs/promises";

export const truth = (await readFile("moves.txt", "utf8")).split(" ");
export const point = (sgf) =>
  "ABCDEFGHJ"["abcdefghi".indexOf(sgf[0])] + (9 - "abcdefghi".indexOf(sgf[1]));
export const moves = (sgf) => [...sgf.matchAll(/;[BW]\[(..)\]/g)].map((match) => match[1]);
