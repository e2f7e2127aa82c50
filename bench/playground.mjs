// Times the playground: how soon it is usable, and how soon a change of rate is on the screen.
import { readdirSync } from "node:fs";
import { launch } from "../tests/browser/browser.mjs";

const root = new URL("../", import.meta.url);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1500, height: 1000 } });
await page.goto(new URL("build/playground.html", root).href);
const opened = await page.waitForFunction(() => document.querySelector(".card svg") && performance.now());
console.log(`usable after ${Math.round(Number(await opened.jsonValue()))} ms`);

/** Runs in the page. Types the rate again five times, and gives the median wait. */
async function redo() {
  const waits = [];
  while (waits.length < 5) {
    const start = performance.now();
    document.querySelector("#rate, #epochs, #formula-1")?.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => new MutationObserver(done).observe(document.body, { attributes: true }));
    document.body.getBoundingClientRect();
    waits.push(performance.now() - start);
  }
  return Math.round(waits.sort((a, b) => a - b)[2]);
}

for (const file of readdirSync(new URL("lessons", root)).filter((name) => name.endsWith(".json"))) {
  await page.selectOption("#lesson", file.replace(".json", ""));
  await page.waitForSelector("body:not([aria-busy])");
  console.log(`${file.replace(".json", "")} redone in ${await page.evaluate(redo)} ms`);
}
await browser.close();
