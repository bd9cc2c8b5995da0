// Each test is given the server's address and a folder for its screenshots, by test/page.rs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

export const [address, screenshots] = process.argv.slice(2);
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Does `steps` in a new browser, and fails if the page breaks or turns to another host. */
export async function visit(part, screen, steps) {
  const executablePath =
    process.env.KIBITZ_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 850 }, ...screen });
    const faults = [];
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => /Content Security/.test(line.text()) && faults.push(line.text()));
    const isOurs = (url) => new URL(url).origin === new URL(address).origin;
    page.on("request", (request) => isOurs(request.url()) || faults.push(request.url()));
    await page.goto(`${address}#${part}`);
    await steps(page).catch(async (error) => {
      await page.screenshot({ path: `${screenshots}/${part}-failed.png`, fullPage: true });
      throw new Error([error.stack, await page.textContent("#trouble"), ...faults].join("\n"));
    });
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

export const press = (page, name) =>
  page.getByRole("button", { name, exact: true }).first().click();

export const shows = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();

/** The pieces on a board, row by row. */
export const pieces = (page, id) =>
  page
    .locator(`#${id} .square`)
    .evaluateAll((all) => all.map((square) => square.dataset.piece).join(""));

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path(), "utf8");
}

/** Nothing may stick out at the side. */
export async function photograph(page, name) {
  // A double click may have selected a word.
  await page.evaluate(() => getSelection().removeAllRanges());
  await page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true });
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}

/** Whether all of it is on the screen. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
