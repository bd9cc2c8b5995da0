// A new server shows the run that watch.js has stopped.

import { writeFile } from "node:fs/promises";
import { downloaded, photograph, shows, visit } from "./support.js";

await visit("watch", {}, async (page) => {
  await shows(page, "#watch-status", "The run has ended early");
  await shows(page, "#watched-results", /[xo] won games? 1/);
  await shows(page, "#watch-rules", "On your turn");
  for (const file of ["rules.txt", "games.jsonl"])
    await writeFile(file, await downloaded(page, file));
  await photograph(page, "last-run");
});
