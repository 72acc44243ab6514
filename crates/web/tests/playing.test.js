// Playing in real time with a keyboard, a mouse and a gamepad.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import * as web from "./support.js";

after(web.closeChromium);

test("the menu opens a game, and leaving a game that a link opened leads to the menu", async (t) => {
  const page = await (await web.visitor(t)).open("?game=snake&lang=zh");
  assert.equal(await page.getAttribute("html", "lang"), "zh");
  await page.keyboard.press("Escape");
  await web.until(page, ({ game }) => game === "menu");
  await page.keyboard.press("Escape");
  await web.settle(page);
  await page.keyboard.press("Enter");
  await web.until(page, ({ game }) => game === "tetris");
  assert.equal(new URL(page.url()).search, "?game=tetris&mode=classic&lang=zh");
});

test("falling letters are typed", async (t) => {
  const page = await (await web.visitor(t)).open("?game=typing&seed=1");
  await page.keyboard.press("Enter");
  const { letters } = await web.until(
    page,
    ({ phase, letters }) => phase === "playing" && letters.length,
  );
  await page.keyboard.type(letters[0].char);
  await web.until(page, ({ score }) => score > 0);
});

test("the Gomoku engine answers from a worker, and its weights are fetched only then", async (t) => {
  const { open, site } = await web.visitor(t);
  const page = await open("?game=gomoku&level=4&seed=1");
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  assert.ok(!site.requests.some((name) => /weights.bin|worker.wasm/.test(name)));
  await page.mouse.click(240, 220);
  await web.until(page, ({ board }) => board.join("").includes("O"));
  assert.equal(page.workers().length, 1);
  assert.equal(site.requests.filter((name) => name.endsWith("worker.wasm")).length, 1);
  const record = await web.downloaded(t, page, () => page.keyboard.press("s"));
  assert.match(fs.readFileSync(record, "utf8"), /^Piskvorky 15x15/);
});

test("the Tetris bot plays from a worker, and its weights are fetched only then", async (t) => {
  const { open, site } = await web.visitor(t);
  await open("?game=tetris&mode=sprint");
  const hasFetched = () => site.requests.some((name) => name.endsWith("tetris-weights.bin"));
  assert.ok(!hasFetched());
  const page = await open("?game=tetris&mode=versus&level=7&seed=1");
  await page.keyboard.press("Enter");
  await web.until(page, ({ opponent }) => opponent.pieces > 2);
  assert.ok(hasFetched());
});

test("a game's keys do not scroll the page, and the browser keeps its shortcuts", async (t) => {
  const page = await (await web.visitor(t)).open("?game=tetris&mode=practice&seed=1");
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  await page.evaluate(
    `addEventListener("keydown", (event) => (window.taken = event.defaultPrevented))`,
  );
  const taken = ["ArrowDown", "Space", "Tab", "Control+ArrowLeft"];
  for (const key of [
    ...taken,
    "F5",
    "F11",
    "F12",
    "Control+r",
    "Control+l",
    "Meta+r",
    "Alt+ArrowLeft",
  ]) {
    const before = await web.state(page);
    await page.keyboard.press(key);
    assert.equal(await page.evaluate("taken"), taken.includes(key), key);
    assert.ok(
      (await web.until(page, ({ tick }) => tick !== before.tick)).tick > before.tick,
      `${key} restarted`,
    );
  }
});

test(
  "the first game is playable within 1.25 MiB, gzipped",
  { skip: process.env.FANGKUAI_WEB_QUICK },
  async (t) => {
    const { open, site } = await web.visitor(t);
    const page = await open("?game=tetris&mode=marathon&lang=zh");
    await page.keyboard.press("Enter");
    await web.untilPhase(page, "playing");
    const size = web.gzippedSize(site.requests);
    t.diagnostic(`the first download is ${size} bytes`);
    assert.ok(size <= 1.25 * 2 ** 20, `${size} bytes`);
  },
);

test("a hidden tab pauses", async (t) => {
  const page = await (await web.visitor(t)).open("?game=tetris&seed=1");
  await page.keyboard.press("Enter");
  await web.until(page, ({ tick }) => tick > 0);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  assert.equal((await web.state(page)).phase, "paused");
});

test("a move sounds, unless the sound is off", async (t) => {
  const { open, context } = await web.visitor(t);
  await context.addInitScript(`window.peaks = [];
    AudioBufferSourceNode.prototype.start = function () { peaks.push(Math.max(...this.buffer.getChannelData(0))) };
    AudioBufferSourceNode.prototype.stop = () => {};`);
  for (const muted of [false, true]) {
    const page = await open(`?game=gomoku&side=both&seed=1${muted ? "&mute" : ""}`);
    for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
    await web.until(page, ({ board }) => board.join("").includes("X"));
    assert.equal(await page.evaluate("peaks.some((peak) => peak > 0.01)"), !muted);
  }
});

test("a name is typed through an input method", async (t) => {
  const { open, context } = await web.visitor(t);
  const page = await open();
  await web.openNameLine(page);
  const session = await context.newCDPSession(page);
  await session.send("Input.imeSetComposition", {
    text: "xiao",
    selectionStart: 4,
    selectionEnd: 4,
  });
  await session.send("Input.insertText", { text: "小明" });
  await page.keyboard.press("Enter");
  await web.until(page, ({ player }) => player === "小明");
});

/** For one frame, so that no key repeats. @type {(page: Page, change: string, back: string) => Promise<void>} */
async function nudgeGamepad(page, change, back) {
  await page.evaluate(
    `new Promise((done) => { ${change}; requestAnimationFrame(() => done(${back})) })`,
  );
  await web.settle(page);
}

test("a gamepad goes through the menu, plays and pauses", async (t) => {
  const { open, context } = await web.visitor(t);
  await context.addInitScript(`
    window.pad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];`);
  const page = await open("?seed=1");
  /** @param {number} n */
  const press = (n) =>
    nudgeGamepad(page, `pad.buttons[${n}].pressed = true`, `pad.buttons[${n}].pressed = false`);
  const [A, B, START, UP, DOWN] = [0, 1, 9, 12, 13];
  for (const button of [DOWN, A, A]) await press(button);
  assert.equal((await web.untilPhase(page, "playing")).mode, "marathon");
  await nudgeGamepad(page, "pad.axes[0] = -1", "pad.axes[0] = 0");
  for (const button of [A, B, UP, START]) await press(button);
  await web.untilPhase(page, "paused");
  const replay = await web.downloaded(t, page, () => web.useTool(page, "Save the replay"));
  assert.match(
    fs.readFileSync(replay, "utf8"),
    /\+left[^]*\+clockwise[^]*\+anticlockwise[^]*\+drop/,
  );
});
