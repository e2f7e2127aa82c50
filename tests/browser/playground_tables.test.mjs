// The user's own table in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { download, lessonOf, open, pasteTable, settled, textOf } from "./playground.mjs";

/** What a link carries, as text. */
async function linked(page) {
  await page.locator("#sharing").evaluate((drawer) => (drawer.open = true));
  await page.click("#share");
  await page.waitForSelector("#link");
  const state = new URLSearchParams(new URL(await page.inputValue("#link")).hash.slice(1)).get("state");
  return gunzipSync(Buffer.from(state, "base64url")).toString();
}

test("a pasted or opened table runs, and its markup stays text, also through a link", async (t) => {
  const page = await open(t);
  await page.click("#own-table summary");
  await page.fill("#table-text", "a;b;c\n1;x;0\n2;3;1\n4;5;1\n");
  await page.click("#use-table");
  assert.match(await textOf(page, "#problem"), /line 2, column 2 \(b\)/);
  const choose = (buffer) => page.setInputFiles("#table-file", { name: "mine.csv", mimeType: "text/csv", buffer });
  await choose(Buffer.from([0xc9, 0xed, 0x2c, 0xff]));
  await page.getByText("this text is not utf-8").waitFor();
  await choose(Buffer.from('"<img src=x onerror=fail()>";</script>\r\n1,5;<b>\r\n2,5;"x;y"\r\n'));
  await page.getByRole("heading", { name: "mine.csv" }).waitFor();

  await page.click("#sharing summary");
  await page.click("#share");
  await page.waitForSelector("#link");
  const shared = await open(t, new URL(await page.inputValue("#link")).hash);
  for (const each of [page, shared]) {
    assert.match(await textOf(each, ".reading"), /<img src=x onerror=fail\(\)>[^]*1\.5\s+0 \(<b>\)/);
    assert.equal(await each.locator("img, b").count(), 0);
  }
});

test("a link and a saved lesson hold the rows in use, and nothing else of a table", async (t) => {
  const page = await open(t, "#lesson=and");
  const gate = await page.inputValue("#lesson-text");
  await pasteTable(page);
  await page.click("#exercise summary");
  await page.fill("#options", "--set scale=minmax");
  await page.click("#use-options");
  await settled(page);
  assert.doesNotMatch(await linked(page), /Secret/);
  const saved = JSON.parse(await download(page, "lesson"));
  assert.deepEqual([saved.data.rows, saved.scale], [[[0, 0, 0], [1, 3, 1], [2, 1, 1]], "minmax"]);
  await page.click("#editor summary");
  await page.fill("#lesson-text", gate);
  await page.click("#apply");
  await settled(page);
  assert.doesNotMatch(await linked(page), /Secret|kind\\n/);
});

test("a table is split and decoded as on the command line", async (t) => {
  const page = await open(t);
  await pasteTable(page, 'a, "b, c", y\n1, 2, \u00e9\n3, 4, e\u0301\n0, 0, a\n');
  assert.deepEqual((await lessonOf(page)).inputs, ["a", "b, c"]);
  const buffer = Buffer.from("\ufeffp\tq\n1\t0\n2\t1\n", "utf16le");
  await page.setInputFiles("#table-file", { name: "wide.txt", mimeType: "text/plain", buffer });
  await page.getByRole("heading", { name: "wide.txt" }).waitFor();
  await page.fill("#table-text", "1,5,0\n2,3,1\n3,9,0\n");
  await page.click("#use-table");
  assert.match(await textOf(page, "#problem"), /--id 1.*--id none/);
  await page.fill("#id", "none");
  await page.click("#use-table");
  assert.deepEqual((await lessonOf(page)).inputs, ["col1", "col2"]);
});

test("a table's hidden layer and other options work as on the command line", async (t) => {
  const page = await open(t);
  const rows = Array.from({ length: 30 }, (_, i) => `${i * 100},${i * i + 0.5}`).join("\n");
  await page.click("#own-table summary");
  await page.fill("#table-text", `area,price\n${rows}\n`);
  await page.fill("#more", "--set hidden=3 --set 'title=House prices'");
  await page.click("#use-table");
  assert.equal(await textOf(page, "h1"), "House prices");

  await page.fill("#table-text", "a,class\n100,x\n200,y\n300,x\n");
  await page.fill("#more", "");
  await page.click("#use-table");
  await settled(page);
  await page.fill("#hidden", "4");
  const { scale, models } = await lessonOf(page);
  assert.deepEqual([scale, models.at(-1).optimizer], ["standard", "adam"]);
});
