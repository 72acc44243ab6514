// Files and links, whole and damaged.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import zlib from "node:zlib";
import * as web from "./support.js";

after(web.closeChromium);

const BOARD = "########\r\n#      #\r\n# d>D *#\r\n#      #\r\n########\r\n";
const RECORD = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n8,9,0\n";

/** @type {(name: string, contents: string | Buffer) => string} */
const fragment = (name, contents) => `#${name}=${zlib.deflateSync(contents).toString("base64url")}`;

test("a dropped board or a picked record opens its game", async (t) => {
  const page = await (await web.visitor(t)).open();
  await web.drop(page, "Maze.SNK", `\ufeff${BOARD}`);
  assert.equal((await web.until(page, ({ game }) => game === "snake")).board.length, 5);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    web.useTool(page, "Open a file"),
  ]);
  await chooser.setFiles({ name: "game.psq", mimeType: "text/plain", buffer: Buffer.from(RECORD) });
  const { board } = await web.until(page, ({ game }) => game === "gomoku");
  assert.equal(board.join("").replaceAll(".", "").length, 3);
});

test("a spreadsheet is read by the worker, and a file in GBK by the encoding that is picked", async (t) => {
  const page = await (await web.visitor(t)).open("?game=typing&mode=words");
  for (const name of ["sheet.xlsx", "sheet.xls", "sheet.ods"]) {
    await web.openList(page, name, web.sample(`../words/${name}`));
  }
  await web.drop(page, "broken.xlsx", Buffer.from("PK\x03\x04 and no more"));
  await web.untilMessage(page, /^broken\.xlsx: .*damaged/);
  await web.drop(page, "gbk.txt", web.sample("../words/gbk.txt"));
  await web.until(page, ({ mode }) => mode === "review");
  for (const key of ["e", "Enter"]) await page.keyboard.press(key);
  await web.until(page, ({ mode }) => mode === "words");
  await web.drop(page, "gbk.sgf", web.sample("../gomoku/gbk.sgf"));
  await web.until(page, ({ mode }) => mode === "encoding");
  await page.keyboard.press("Enter");
  await web.until(page, ({ game }) => game === "gomoku");
  await web.reload(page);
  assert.equal((await web.state(page)).game, "gomoku");
  assert.equal(await web.message(page), "");
});

test("a list of Chinese words gets its readings from the worker", async (t) => {
  const page = await (await web.visitor(t)).open("?game=typing&mode=words");
  await web.drop(page, "bank.txt", Buffer.from("银行"));
  await web.until(page, ({ mode }) => mode === "review");
  await page.keyboard.press("Enter");
  await web.until(page, ({ words }) => JSON.stringify(words ?? "").includes("yinhang"));
});

test("the Chinese meanings of an English list can be chosen as its words", async (t) => {
  const page = await (await web.visitor(t)).open("?game=typing&mode=words");
  await web.drop(page, "fruit.csv", Buffer.from("apple,苹果\ngrape,葡萄\nstrawberry,草莓"));
  await web.until(page, ({ mode }) => mode === "review");
  await page.keyboard.press("c");
  await page.keyboard.press("Enter");
  await web.until(page, ({ words }) => /pingguo|putao|caomei/.test(JSON.stringify(words ?? "")));
});

test("a pasted list of Chinese words gets its readings too", async (t) => {
  const page = await (await web.visitor(t, web.CLIPBOARD)).open("?game=typing&mode=words");
  await page.evaluate(`navigator.clipboard.writeText("音乐")`);
  await page.keyboard.press("Control+v");
  await web.until(page, ({ mode }) => mode === "review");
  await page.keyboard.press("Enter");
  await web.until(page, ({ words }) => JSON.stringify(words ?? "").includes("yinyue"));
});

test("a list that is mended and opened again takes the old one's place", async (t) => {
  const { open } = await web.visitor(t);
  const first = await open("?game=typing&mode=words");
  for (const word of ["zebar", "zebra"]) await web.openList(first, "week.txt", word);
  const page = await open("?game=typing&mode=words");
  for (const key of ["o", "Enter", "Enter"]) await page.keyboard.press(key);
  await web.until(page, ({ words }) => JSON.stringify(words ?? "").includes("zebra"));
});

test("on the menu a file opens as what it is, and other JSON is no file of data", async (t) => {
  const page = await (await web.visitor(t)).open();
  await web.drop(page, "opener.txt", "v115@9gF8DeF8DeF8DeF8NeAgH\n");
  await web.until(page, ({ mode }) => mode === "practice");
  await web.bringIn(page, [["other.json", '{"apple": 1}']]);
  await web.untilMessage(page, /^other\.json was not made by/);
});

test("Ctrl+V on practice's title opens a fumen", async (t) => {
  const page = await (await web.visitor(t, web.CLIPBOARD)).open("?game=tetris&mode=practice");
  await page.evaluate(`navigator.clipboard.writeText("v115@9gF8DeF8DeF8DeF8NeAgH")`);
  await page.keyboard.press("Control+v");
  await web.until(page, ({ board }) => board.join("").replaceAll(".", "").length === 24);
});

test("a link plays the replay, and a reload after copying it still resumes the round", async (t) => {
  const page = await (await web.visitor(t, web.CLIPBOARD)).open("?game=gomoku&side=both");
  for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
  const { board } = await web.until(page, ({ board }) => board.join("").includes("X"));
  const link = new URL(await web.copiedLink(page));
  assert.equal(page.url(), link.href);
  const friend = await (await web.visitor(t)).open(link.search + link.hash);
  await web.until(friend, (state) => String(state.board) === String(board));
  await page.reload();
  const resumed = await web.state(await web.ready(page));
  assert.deepEqual([resumed.phase, resumed.board], ["paused", board]);
});

test("a wrong address says what is wrong, as text, and opens the menu", async (t) => {
  const { open } = await web.visitor(t);
  const replay = web.sample("replay-1/snake-classic.replay");
  /** @type {[string, RegExp][]} */
  const cases = [
    ["?game=<b>chess</b>", /<b>chess<\/b>.*tetris/],
    ["?game=tetris&mode=fast", /mode.*sprint/],
    ["?game=gomoku&level=99", /level.*number/],
    ["?game=snake&seed=-1", /seed/],
    ["?game=typing&mode=words&words=list.txt", /words.*file/],
    [fragment("replay", replay).slice(0, -9), /damaged or cut short/],
    ["#replay=%%%", /damaged or cut short/],
    [fragment("replay", "<b>hello</b>"), /replay/],
    [fragment("replay", Buffer.alloc(17 << 20)), /too large/],
    [`#replay=${"A".repeat(1_000_000)}`, /too large/],
  ];
  for (const [address, expected] of cases) {
    const page = await open(address);
    assert.match(await web.message(page), expected);
    assert.equal(await page.locator("b").count(), 0);
    assert.equal((await web.state(page)).game, "menu");
    await page.close();
  }
});

test("a damaged or oversized file is named, and the round stays", async (t) => {
  const page = await (await web.visitor(t)).open("?game=gomoku&side=both");
  for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
  const { board } = await web.until(page, ({ board }) => board.join("").includes("X"));
  /** @type {[string, string | Buffer, RegExp][]} */
  const cases = [
    ["<b>.replay", web.sample("replay-1/tetris-sprint.replay").subarray(0, 300), /^<b>\.replay/],
    ["wide.snk", Buffer.alloc((1 << 20) + 1, "#"), /wide\.snk.*larger than the limit/],
    ["moves.psq", "Piskvorky 15x15, 11:11, 0\n99,99,0\n", /moves\.psq.*line 2/],
    ["photo.jpg", Buffer.from([255, 216, 255, 0]), /photo\.jpg/],
  ];
  for (const [name, contents, expected] of cases) {
    await web.drop(page, name, contents);
    await web.untilMessage(page, expected);
    assert.deepEqual((await web.state(page)).board, board);
  }
});
