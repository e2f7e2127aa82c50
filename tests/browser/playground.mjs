// Opens the playground for a test, and reads it. scripts/playground builds it first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launch } from "./browser.mjs";

export const root = new URL("../../", import.meta.url);
export const address = new URL("build/playground.html", root);
const browser = await launch();
after(() => browser.close());

/** Opens the playground, and fails the test on any script error or request. */
export async function open(t, fragment = "", viewport = { width: 1500, height: 1000 }) {
  const page = await browser.newPage({ viewport });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => {
    if (!/^(blob:|data:)/.test(request.url()) && !request.isNavigationRequest()) troubles.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address + fragment);
  await page.waitForSelector(".card svg");
  return page;
}

export const settled = (page) => page.waitForSelector("body:not([aria-busy])");
export const lessonOf = async (page) => (await settled(page), JSON.parse(await page.inputValue("#lesson-text")));
export const textOf = async (page, selector) => (await settled(page), page.innerText(selector));

export async function download(page, kind) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`[data-download=${kind}]`)]);
  return readFileSync(await file.path(), "utf8");
}

const PEOPLE = "who,a,b,kind\nSecret One,0,0,no\nSecret Two,1,3,yes\nSecret Three,2,1,yes\n";

export async function pasteTable(page, text = PEOPLE) {
  await page.click("#own-table summary");
  await page.fill("#table-text", text);
  await page.click("#use-table");
  await settled(page);
}
