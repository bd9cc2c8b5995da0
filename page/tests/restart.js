// test/page.rs ends the server while this page is open, and then starts another on its port.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { address, shows, visit } from "./support.js";

await visit("watch", {}, async (page) => {
  await shows(page, "#watch-status", "Nothing is running");
  await writeFile("is-open", "");
  await shows(page, "#watch-status", "kibitz does not answer");
  await writeFile("has-noticed", "");
  await shows(page, "#watch-status", "Nothing is running");
  assert.equal(await page.textContent("#trouble"), "");
  assert.ok(!page.url().includes(address) && page.url().endsWith("#watch"));
  await page.reload();
  await shows(page, "#watch-status", "Nothing is running");
});
