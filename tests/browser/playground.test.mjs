// The playground, by real clicks.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { address, download, lessonOf, open, pasteTable, root, settled, textOf } from "./playground.mjs";

/** Where on the screen a row's marker is: the firing rows are circles, in order. */
async function firingMarker(page, index) {
  await settled(page);
  const box = await page.locator(".plane").first().locator("circle.f5").nth(index).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function assertClose(actual, expected) {
  if (typeof expected === "number") return assert.ok(Math.abs(actual - expected) <= 1e-9, `${actual} ${expected}`);
  if (expected === null || typeof expected !== "object") return assert.equal(actual, expected);
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  for (const key of Object.keys(expected)) assertClose(actual[key], expected[key]);
}

test("it is one small file, and opens on rain", async (t) => {
  assert.ok(statSync(address).size <= 3_000_000);
  assert.equal(await textOf(await open(t), "h1"), "Will it rain?");
});

test("every lesson's trace is its golden file", async (t) => {
  const page = await open(t);
  await page.click("#sharing summary");
  for (const file of readdirSync(new URL("lessons", root)).filter((name) => name.endsWith(".json"))) {
    await page.selectOption("#lesson", file.replace(".json", ""));
    await settled(page);
    const golden = readFileSync(new URL(`traces/${file}`, root), "utf8");
    const trace = await download(page, "trace");
    if (golden.includes('"kind":"network"')) assertClose(JSON.parse(trace), JSON.parse(golden));
    else assert.equal(trace, golden, file);
    await page.waitForTimeout(110); // Chromium drops downloads that come faster than ten a second.
  }
});

test("the language changes the words and keeps the lesson", async (t) => {
  const page = await open(t, "#lesson=and");
  await page.selectOption("#language", "zh");
  assert.match(await textOf(page, "#main"), /感知机/);
  assert.match(await textOf(page, "#side"), /学习率/);
  assert.equal(await page.inputValue("#lesson"), "and");
});

test("settings redo the run, and a bad one keeps the last good run", async (t) => {
  const page = await open(t, "#lesson=and");
  await page.fill("#rate", "0.5");
  assert.match(await textOf(page, ".reading"), /weights \(1, 0\.5\), bias −1\.5/);
  await page.fill("#rate", "-1");
  assert.match(await textOf(page, "#learning #problem"), /above 0/);
  assert.match(await textOf(page, ".reading"), /weights \(1, 0\.5\)/);
  await page.fill("#weights", "1, 2");
  await page.fill("#seed", "7");
  await page.click("#conventions summary");
  await page.selectOption("#at_zero", "rest");
  await page.selectOption("#labels", "-1, 1");
  await page.check("#batch");
  const { seed, labels, models } = await lessonOf(page);
  assert.deepEqual([seed, labels, models[1].weights, models[1].at_zero, models[1].batch], [7, [-1, 1], [1, 2], "rest", true]);
  await page.click("#randomise");
  assert.ok((await lessonOf(page)).models[1].weights.every((weight) => Math.abs(weight) <= 1));
});

test("a hidden layer lets it learn XOR", async (t) => {
  const page = await open(t, "#lesson=xor");
  await page.locator("#hidden").pressSequentially("5, 4");
  assert.deepEqual((await lessonOf(page)).models[2].layers.map(({ units }) => units), [5, 4, 1]);
  assert.match(await textOf(page, ".reading"), /4 of 4 rows right/);
  assert.match(await textOf(page, "#contest"), /"network" is ahead/);
  await page.fill("#network-rate", "0.3");
  assert.deepEqual((await lessonOf(page)).models.map(({ rate }) => rate), [undefined, 0.1, 0.3]);
  await page.fill("#hidden", "");
  assert.equal((await lessonOf(page)).models.length, 2);
});

test("where the networks have no rate field of their own, the rate is everyone's", async (t) => {
  const page = await open(t, "#lesson=rings");
  await page.fill("#rate", "0.07");
  assert.deepEqual((await lessonOf(page)).models.map(({ rate }) => rate), [0.07, 0.07, 0.07]);
});

test("an exercise's options are pasted as they stand, and the detail can be chosen", async (t) => {
  const page = await open(t, "#lesson=and");
  await page.click("#exercise summary");
  await page.fill("#options", "--set rate=0.5 --set 'fixed.weights=[2,2]' --detail epochs.");
  await page.click("#use-options");
  const { detail, models } = await lessonOf(page);
  assert.deepEqual([detail, models[0].weights, models[1].rate], ["epochs", [2, 2], 0.5]);
  assert.equal(await page.isVisible("#predict"), false);
  await page.selectOption("#detail", "steps");
  assert.equal(await textOf(page, "#position"), "24 / 24");
  assert.equal(await page.isVisible("#predict"), true);
});

test("the learner and the rate are on the screen together, on a laptop and on a phone", async (t) => {
  for (const viewport of [{ width: 1280, height: 800 }, { width: 390, height: 800 }]) {
    const page = await open(t, "#lesson=and", viewport);
    await page.locator(".learns .plane").scrollIntoViewIfNeeded();
    for (const selector of [".learns .plane", "#rate"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      assert.ok(y >= 0 && y + height <= viewport.height, `${selector} at ${viewport.width}`);
    }
  }
});

test("points are dragged, added, flipped and deleted, and the verdict follows", async (t) => {
  const page = await open(t, "#lesson=xor");
  const rows = async () => (await lessonOf(page)).data.rows;
  assert.match(await textOf(page, "#verdict"), /No line/);
  const [left, top] = await firingMarker(page, 0);
  const [right, bottom] = await firingMarker(page, 1);
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(right, (top + bottom) / 2, { steps: 5 });
  assert.match(await textOf(page, "#verdict"), /A line can/);
  await page.mouse.up();
  assert.deepEqual((await rows())[1], [1, 0.5, 1]);

  await page.mouse.click(left, top);
  assert.deepEqual((await rows())[4], [0, 1, 1]);
  await page.check("[value=flip]");
  await page.mouse.click(left, top);
  assert.deepEqual((await rows())[4], [0, 1, 0]);
  await page.check("[value=delete]");
  await page.mouse.click(left, top);
  assert.equal((await rows()).length, 4);
});

test("the fixed neuron can be tuned until it catches the learner", async (t) => {
  const page = await open(t);
  assert.match(await textOf(page, "#contest"), /fixed: 1 of 4.*ahead/s);
  await page.focus("#tune-offset");
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowRight");
  assert.match(await textOf(page, "#contest"), /fixed: 4 of 4.*as well/s);
});

test("a damaged link falls back to rain, and says so", async (t) => {
  for (const fragment of ["#state=H4sI", "#state=%%%", "#lesson=<b>"]) {
    const page = await open(t, fragment);
    await page.getByText("This link is damaged").waitFor();
    assert.equal(await textOf(page, "h1"), "Will it rain?");
  }
});

test("the lesson is edited as JSON, with the program's own errors", async (t) => {
  const page = await open(t);
  await page.click("#editor summary");
  const text = await page.inputValue("#lesson-text");
  await page.fill("#lesson-text", text.replace('"rate"', '"rtae"'));
  await page.click("#apply");
  assert.match(await textOf(page, "#editor #problem"), /line \d+.*Did you mean "rate"/);
  await page.fill("#lesson-text", text.replace('"rate": 0.01', '"rate": 0.010000000000000000001'));
  await page.click("#apply");
  assert.match(await textOf(page, ".reading"), /rate 0\.010000000000000000001/);
});

test("homework is checked, and the lesson, table and figure download", async (t) => {
  const page = await open(t, "#lesson=and");
  await page.click("#sharing summary");
  assert.equal(JSON.parse(await download(page, "lesson")).outputs[0], "and");
  assert.match(await download(page, "figure"), /^<svg/);
  const table = await download(page, "table");
  await page.click("#homework summary");
  await page.fill("#homework-text", table.replace("1,2,0,1,0,-0.1,", "1,2,0,1,0,-0.7,").replaceAll(",", "\t"));
  await page.click("#check");
  await page.getByText("98.6 of 100").waitFor();
  assert.match(await textOf(page, "#marks"), /slip/);
});

test("a long run leaves the page alive, and can be cancelled", async (t) => {
  const page = await open(t, "#lesson=xor");
  await page.click("#conventions summary");
  await page.selectOption("#order", "reshuffle");
  await page.fill("#epochs", "100000000");
  await page.waitForSelector("#cancel");
  await page.click("#reset");
  assert.match(await page.innerText("#position"), /^0 /);
  await page.click("#cancel");
  assert.match(await textOf(page, "#problem"), /Cancelled/);
  await page.fill("#epochs", "2");
  assert.match(await textOf(page, ".reading"), /limit of 2 epochs/);
});

test("a phone needs no sideways scrolling", async (t) => {
  const page = await open(t, "", { width: 390, height: 800 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a click means the point that is drawn under it, after any other change", async (t) => {
  const page = await open(t, "#lesson=and");
  const { x, y, width, height } = await page.locator(".plane").first().boundingBox();
  const [left, top] = await firingMarker(page, 0);
  await page.mouse.click(Math.min(left + 30, x + width - 15), Math.max(top - 30, y + height / 12));
  assert.equal((await lessonOf(page)).data.rows.length, 5);
  await page.fill("#rate", "0.5");
  await page.check("[value=delete]");
  await page.mouse.click(...(await firingMarker(page, 1)));
  assert.deepEqual((await lessonOf(page)).data.rows, [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]);
});

test("changes outlive another lesson, by Back or by the menu, and → only steps", async (t) => {
  const page = await open(t, "#lesson=and");
  const rate = async () => (await lessonOf(page)).models[1].rate;
  await page.fill("#rate", "0.7");
  await page.selectOption("#lesson", "or");
  assert.equal(await rate(), 0.1);
  await page.focus("#lesson");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await textOf(page, "#position"), await page.inputValue("#lesson")], ["1 / 16", "or"]);
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("#rate").value === "0.7");
  await page.selectOption("#lesson", "xor");
  await settled(page);
  await page.selectOption("#lesson", "");
  assert.equal(await rate(), 0.7);
});

test("what was typed outlives other controls, and a mark does not outlive its lesson", async (t) => {
  const page = await open(t, "#lesson=and");
  await page.click("#homework summary");
  await page.fill("#homework-text", "epoch,row,z\n1,1,0\n");
  await page.click("#check");
  await page.getByText("1.4 of 100").waitFor();
  await pasteTable(page);
  assert.equal(await textOf(page, "#marks"), "");

  await page.fill("#hidden", "3");
  await settled(page);
  await page.fill("#network-rate", "0.3");
  await page.selectOption("#activation", "relu");
  for (const sizes of ["", "2"]) await page.fill("#hidden", sizes).then(() => settled(page));
  await page.fill("#inputs", "b");
  await page.click("#use-table");
  const { inputs, models } = await lessonOf(page);
  assert.deepEqual([inputs, models[1].rate, models[1].layers[0].activation], [["b"], 0.3, "relu"]);

  await page.click("#editor summary");
  await page.fill("#lesson-text", "{ half typed");
  await page.fill("#rate", "0.2");
  await page.selectOption("#language", "zh");
  await settled(page);
  assert.deepEqual([await page.inputValue("#lesson-text"), await page.inputValue("#inputs")], ["{ half typed", "b"]);
});
