// The page of `run --format html`, opened from disk and worked by clicks and keys.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, perceptrace } from "./browser.mjs";

const folder = mkdtempSync(join(tmpdir(), "perceptrace-"));
let browser;
before(async () => {
  browser = await launch();
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** A test of one page, which also fails on a script error or a request for anything else. */
function onPage(name, { lesson = ["and"], hash = "", width = 1400 }, body) {
  test(name, async (context) => {
    const file = join(folder, "page.html");
    perceptrace("run", ...lesson, "-o", file);
    const address = pathToFileURL(file).href;
    const page = await browser.newPage({ viewport: { width, height: 900 }, offline: true });
    context.after(() => page.close());
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) faults.push(request.url());
    });
    await page.goto(address + hash);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

const position = async (page) => parseInt(await page.textContent("#position"));
const learner = (page) => page.innerText(".learns .notes");

async function clicks(page, moves) {
  for (const [id, step] of moves) {
    await page.click(`#${id}`);
    assert.equal(await position(page), step, id);
  }
}

onPage("the buttons move through the run", {}, async (page) => {
  assert.equal(await page.textContent("#position"), "0 / 24");
  await clicks(page, [["next", 1], ["next", 2], ["back", 1], ["mistake", 4], ["mistake", 5]]);
  await clicks(page, [["epoch", 8], ["epoch", 12], ["reset", 0]]);
  assert.equal(await page.getAttribute("#back", "aria-disabled"), "true");
});

onPage("arithmetic, figures and curve move together", { hash: "#step=3" }, async (page) => {
  const parts = () =>
    page.$$eval(".learns > *, .charts > :first-child", (all) => all.map((one) => one.innerHTML));
  const earlier = await parts();
  await page.click("#next");
  assert.match(await page.innerText(".heading"), /Epoch 1, row 4/);
  assert.match(await learner(page), /= −0\.1 < 0, so y = 0/);
  (await parts()).forEach((part, index) => assert.notEqual(part, earlier[index]));
  await page.click("#back");
  assert.deepEqual(await parts(), earlier);
});

onPage("keys do what the buttons do, and stop at the ends", {}, async (page) => {
  for (const [key, step] of [
    ["ArrowLeft", 0], ["ArrowRight", 1], ["ArrowRight", 2], ["ArrowLeft", 1], ["m", 4], ["e", 8],
    ["End", 24], ["ArrowRight", 24], ["Home", 0],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await position(page), step, key);
  }
});

onPage("the slider follows a click, and then moves one step for an arrow", {}, async (page) => {
  await clicks(page, [["slider", 12]]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await position(page), 13);
  assert.equal(await page.inputValue("#slider"), "13");
});

onPage("play runs until it is paused, or to the end", {}, async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.click("#play");
  await page.clock.runFor(1700);
  assert.equal(await page.textContent("#play"), "Pause");
  await page.click("#play");
  await page.clock.runFor(5000);
  assert.equal(await position(page), 3);
  await page.keyboard.press("p");
  await page.clock.runFor(30_000);
  assert.equal(await position(page), 24);
  assert.equal(await page.textContent("#play"), "Play");
});

onPage("the address keeps the step", { hash: "#step=6" }, async (page) => {
  await clicks(page, [["next", 7]]);
  assert.match(page.url(), /#step=7$/);
  await page.reload();
  assert.equal(await position(page), 7);
  for (const [asked, step] of [["999", 24], ["nonsense", 0], ["2.5", 2], ["-3", 0]]) {
    await page.goto(page.url().replace(/#.*/, `#step=${asked}`));
    await page.waitForURL(new RegExp(`#step=${step}$`));
    assert.equal(await position(page), step);
  }
});

onPage("predict first hides y and the update until it is answered", {}, async (page) => {
  await page.check("#predict");
  await page.click("#next");
  assert.match(await learner(page), /= \?/);
  assert.doesNotMatch(await page.textContent(".cards"), /y = [01]|update|−0\.1|everywhere/);
  assert.equal(await page.locator(".plane .f7").count(), 0); // the firing side's tint
  await page.click("[data-guess='0']");
  assert.match(await page.textContent("#feedback"), /✗/);
  assert.match(await learner(page), /so y = 1[^]*update[^]*−0\.1/);
  await page.keyboard.press("Enter");
  assert.doesNotMatch(await learner(page), /so y/);
  await page.click("[data-guess='0']");
  assert.match(await page.textContent("#feedback"), /✓/);
  await clicks(page, [["next", 3]]);
  await page.uncheck("#predict");
  assert.match(await learner(page), /so y = 0/);
});

const words = "</script><b>x</b> &amp;";
const hostile = join(folder, "hostile.json");
writeFileSync(hostile, JSON.stringify({
  format: 1,
  title: words,
  inputs: ["<b>a</b>", "<!--"],
  outputs: ["</svg>"],
  data: { rows: [[0, 0, 0], [1, 1, 1]] },
  models: [{ name: "<b>'m", kind: "perceptron" }],
}));
onPage("markup in a lesson shows as text", { lesson: [hostile] }, async (page) => {
  await clicks(page, [["next", 1]]);
  assert.equal(await page.title(), words);
  assert.equal(await page.innerText("h1"), words);
  assert.match(await page.innerText(".heading"), /<b>a<\/b> = 0, <!-- = 0/);
  assert.equal(await page.locator("b").count(), 0);
});

for (const lesson of [["rain"], ["spam", "--lang", "zh"], ["backprop"], ["iris"]]) {
  const options = { lesson, hash: "#step=1", width: 390 };
  onPage(`${lesson.join(" ")} does not scroll sideways on a phone`, options, async (page) => {
    assert.equal(await page.$eval("html", (root) => root.scrollWidth), 390);
  });
}
