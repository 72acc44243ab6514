// A phone, upright and sideways.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import * as web from "./support.js";

after(web.closeChromium);

const TARGET = 44;
/** In pixels of the frame: the smallest font's height, and the kit's `Frame::TARGET`. */
const [FONT, FRAME_TARGET] = [8, 37];

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
async function tap(page, name) {
  await page.getByRole("button", { name, exact: true }).tap();
  await web.settle(page);
}

/** The point at these shares of the frame. @type {(page: Page, x: number, y: number) => Promise<{x: number, y: number}>} */
async function onFrame(page, x, y) {
  const box = await page.locator("#frame").boundingBox();
  assert.ok(box);
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

/** @type {(page: Page, x: number, y: number) => Promise<void>} */
async function tapFrame(page, x, y) {
  const at = await onFrame(page, x, y);
  await page.touchscreen.tap(at.x, at.y);
  await web.settle(page);
}

/** @type {(page: Page, ...points: [number, number][]) => Promise<void>} */
async function drag(page, ...points) {
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of points.entries()) {
    const type = index === 0 ? "touchStart" : "touchMove";
    const touchPoints = [await onFrame(page, ...point)];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await web.settle(page);
}

/** @type {(t: import("node:test").TestContext, page: Page) => Promise<string>} */
async function replayOf(t, page) {
  await tap(page, "Files and links (F9)");
  return fs.readFileSync(await web.downloaded(t, page, () => tap(page, "Save the replay")), "utf8");
}

/** @type {(page: Page, selector?: string) => Promise<string[]>} */
function labels(page, selector = ".pad button") {
  return page.$$eval(selector, (all) => all.map((each) => String(each.ariaLabel)));
}

/** Text, targets and buttons are fit for a finger. @type {(page: Page, name: string) => Promise<void>} */
async function assertFit(page, name) {
  await web.settle(page);
  const { scale, faults, labelScales } = await page.evaluate(() => ({
    scale:
      Math.min(
        ...["clientWidth", "clientHeight"].map((side) =>
          Reflect.get(document.getElementById("frame") ?? {}, side),
        ),
      ) / 320,
    faults: Reflect.get(window, "fangkuai").faults(),
    labelScales: [...document.querySelectorAll(".pad canvas")].map((label) => [
      label.parentElement?.ariaLabel,
      label.getBoundingClientRect().width / Number(label.getAttribute("width")),
    ]),
  }));
  if (process.env.FANGKUAI_PICTURES) {
    await page.screenshot({ path: path.join(process.env.FANGKUAI_PICTURES, `${name}.png`) });
  }
  assert.ok(FONT * scale >= 9 && FRAME_TARGET * scale >= TARGET, `${name}: scale ${scale}`);
  assert.deepEqual(faults, [], name);
  assert.deepEqual(
    labelScales.filter(([, scale]) => FONT * Number(scale) < 8.99),
    [],
    name,
  );
  const named = await labels(page, ".pad button:not([data-direction])");
  assert.deepEqual(named, [...new Set(named)], name);
  await web.assertRoomForAll(page, TARGET);
}

/** The CSS pixels between the frame's highest and lowest change that an action makes in the middle. @type {(page: Page, action: () => Promise<unknown>) => Promise<number>} */
async function heightOfChange(page, action) {
  const look = `(() => {
    const frame = document.getElementById("frame");
    const strip = frame.getContext("2d").getImageData(frame.width * 0.35, 0, frame.width * 0.2, frame.height);
    return Array.from({ length: strip.height }, (_, y) => strip.data.subarray(4 * strip.width * y, 4 * strip.width * (y + 1)).join());
  })()`;
  /** @type {string[]} */
  const before = await page.evaluate(look);
  await action();
  /** @type {string[]} */
  const now = await page.evaluate(look);
  const changed = now.flatMap((row, y) => (row === before[y] ? [] : [y]));
  const box = await page.locator("#frame").boundingBox();
  return ((Math.max(...changed) - changed[0]) * Number(box?.height)) / now.length;
}

for (const [way, phone] of Object.entries({ upright: web.UPRIGHT, sideways: web.SIDEWAYS })) {
  for (const lang of ["en", "zh"]) {
    test(`${way}, in ${lang}, every screen is fit for a finger`, async (t) => {
      const page = await (await web.visitor(t, phone)).open(`?lang=${lang}`);
      /** @param {string} name */
      const check = (name) => assertFit(page, `${way}-${lang}-${name}`);
      /** @param {string[]} keys */
      async function press(...keys) {
        for (const key of keys) await page.keyboard.press(key);
      }
      await check("menu");
      for (const name of ["scores", "settings", "class", "players"]) {
        await web.openFromMenu(page, name);
        await check(name);
        await press("Escape");
      }
      await web.openNameLine(page);
      await check("line");
      await web.drop(page, "data.json", web.sample("data-1.json"));
      await web.until(page, ({ mode }) => mode === "imported");
      await check("imported");
      await press("Escape");
      for (const [file, screen] of [
        ["gomoku/gbk.sgf", "encoding"],
        ["words/header.csv", "review"],
      ]) {
        await web.drop(page, path.basename(file), web.sample(`../${file}`));
        await web.until(page, ({ mode }) => mode === screen);
        await check(screen);
        await press("Escape");
      }
      await web.drop(page, "round.replay", web.sample("replay-1/tetris-sprint.replay"));
      await web.until(page, ({ mode }) => mode === "sprint");
      await check("viewer");
      for (const flags of web.allModes()) {
        const name = Object.values(flags).join("-");
        const query = new URLSearchParams({ ...flags, lang, seed: "1", player: "Ann" });
        await page.goto(new URL(`?${query}`, page.url()).href);
        await web.ready(page);
        await check(`${name}-title`);
        await page.locator(".large").tap();
        await check(`${name}-play`);
        await page.locator("#corner button").tap();
        await check(`${name}-paused`);
      }
      await page.goto(new URL(`?game=tetris&lang=${lang}&player=Ann&seed=1`, page.url()).href);
      await web.loseAtTetris(await web.ready(page));
      await check("over");
      await page.locator("#more").tap();
      for (const tool of await page.locator("#tools button:visible").all()) {
        assert.ok(Number((await tool.boundingBox())?.height) >= TARGET);
      }
    });
  }

  test(`${way}, a piece drops through half of the screen's height`, async (t) => {
    const { open } = await web.visitor(t, { ...phone, reducedMotion: "reduce" });
    for (const mode of ["classic", "marathon"]) {
      const page = await open(`?game=tetris&mode=${mode}&seed=1`);
      await tap(page, "Start");
      await web.until(page, ({ phase, piece }) => phase === "playing" && piece);
      const height = await heightOfChange(page, async () => {
        await page.keyboard.press("Space");
        await web.settle(page);
      });
      assert.ok(height >= phone.viewport.height / 2, `${mode}: ${height}`);
    }
  });

  test(`${way}, Tetris is played, and a second tap on Pause loses nothing`, async (t) => {
    const page = await (await web.visitor(t, phone)).open("?game=tetris&mode=marathon&seed=1");
    await tap(page, "Start");
    await web.untilPhase(page, "playing");
    assert.deepEqual(await labels(page, ".large"), ["Hard drop"]);
    assert.ok(!(await labels(page)).includes("Start again"));
    for (const name of ["left", "Turn right", "Hold", "Hard drop"]) await tap(page, name);
    const pause = await page.getByRole("button", { name: "Pause" }).boundingBox();
    assert.ok(pause);
    for (let taps = 0; taps < 2; taps += 1) {
      await page.touchscreen.tap(pause.x + pause.width / 2, pause.y + pause.height / 2);
      await web.untilPhase(page, "paused");
      await web.settle(page);
    }
    assert.deepEqual(await labels(page, ".large"), ["Go on"]);
    assert.match(await replayOf(t, page), /\+left[^]*\+clockwise[^]*\+hold[^]*\+drop/);
  });

  test(`${way}, a tap aims the one cursor, and a second tap or Place plays it`, async (t) => {
    const page = await (await web.visitor(t, phone)).open("?game=gomoku&side=both");
    /** @returns {Promise<string>} */
    const cells = async () => (await web.state(page)).board.join("");
    await tap(page, "Start");
    assert.ok(!(await labels(page)).some((label) => /Swap2/.test(label)));
    await tapFrame(page, 0.3, 0.4);
    assert.doesNotMatch(await cells(), /X/);
    await tapFrame(page, 0.3, 0.4);
    await tapFrame(page, 0.5, 0.6);
    await tapFrame(page, 0.3, 0.4);
    for (const name of ["right", "Place"]) await tap(page, name);
    assert.match(await cells(), /^\.*XO\.*$/);
  });

  test(`${way}, a snake turns by a swipe and an arrow, and then the next round is the large button`, async (t) => {
    const page = await (await web.visitor(t, phone)).open("?game=snake&delay=2");
    await tap(page, "Start");
    await web.untilPhase(page, "playing");
    await drag(page, [0.5, 0.4], [0.51, 0.6]);
    await tap(page, "right");
    await web.eventually(
      () => page.keyboard.press("]").then(() => web.state(page)),
      ({ phase }) => phase === "over",
    );
    await assertFit(page, `${way}-en-snake-over`);
    assert.deepEqual(await labels(page, ".large, #corner button"), ["Leave", "Next round"]);
    assert.match(await replayOf(t, page), /\+down[^]*\+right/);
  });
}

test("a replay can be paused and left, and a classic round watched", async (t) => {
  const page = await (await web.visitor(t, web.UPRIGHT)).open("?game=tetris&seed=1");
  await web.loseAtTetris(page);
  // The buttons are dead for a moment after a round.
  await web.eventually(async () => {
    await tap(page, "Watch");
    return (await labels(page)).includes("Pause");
  });
  await tap(page, "Pause");
  await web.untilPhase(page, "paused");
  assert.deepEqual(await labels(page, ".large"), ["Go on"]);
  await tap(page, "Leave");
  await web.untilPhase(page, "over");
});

test("in practice a fumen is pasted on the title, and a drag paints", async (t) => {
  const visit = await web.visitor(t, { ...web.UPRIGHT, ...web.CLIPBOARD });
  const page = await visit.open("?game=tetris&mode=practice&seed=1");
  const filled = async () => (await web.state(page)).board.join("").replaceAll(".", "").length;
  await page.evaluate(`navigator.clipboard.writeText("v115@9gF8DeF8DeF8DeF8NeAgH")`);
  await tap(page, "Paste");
  await web.eventually(filled, (count) => count === 24);
  await tap(page, "Start");
  await web.untilPhase(page, "playing");
  await drag(page, [0.3, 0.45], [0.35, 0.45], [0.4, 0.45], [0.45, 0.45], [0.5, 0.45]);
  assert.ok((await filled()) >= 27);
});

test("a phone that is turned gets the other frame, and a short one keeps its buttons", async (t) => {
  const page = await (await web.visitor(t, web.UPRIGHT)).open("?game=tetris&mode=marathon");
  await tap(page, "Start");
  for (const [width, height] of [
    [844, 390],
    [390, 664],
    [667, 331],
  ]) {
    await page.setViewportSize({ width, height });
    await web.eventually(
      () => page.locator("#frame").boundingBox(),
      (box) => box && box.width > box.height === width > height && box.height <= height,
    );
    await web.settle(page);
    await web.assertRoomForAll(page, 41);
    assert.ok((await labels(page)).includes("Hold"));
  }
});
