// A phone, upright and sideways.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import * as web from "./support.js";

after(web.closeChromium);

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
async function tap(page, name) {
  await page.getByRole("button", { name, exact: true }).tap();
  await web.settle(page);
}

/** Where a pixel of the frame is. @type {(page: Page, x: number, y: number) => Promise<{x: number, y: number}>} */
async function onFrame(page, x, y) {
  const box = await page.locator("#frame").boundingBox();
  assert.ok(box);
  return { x: box.x + (x * box.width) / 640, y: box.y + (y * box.height) / 480 };
}

/** @type {(page: Page, x: number, y: number) => Promise<void>} */
async function tapFrame(page, x, y) {
  const at = await onFrame(page, x, y);
  await page.touchscreen.tap(at.x, at.y);
  await web.settle(page);
}

/** @type {(t: import("node:test").TestContext, page: Page) => Promise<string>} */
async function replayOf(t, page) {
  await tap(page, "Files and links (F9)");
  return fs.readFileSync(await web.downloaded(t, page, () => tap(page, "Save the replay")), "utf8");
}

/** Every button is on the screen, clear of the frame and the others, and large enough for a finger. @param {Page} page */
async function assertRoomForAll(page) {
  const boxes = await page.evaluate(() =>
    [...document.querySelectorAll("#frame, .pad button, #more")].map((each) =>
      each.getBoundingClientRect().toJSON(),
    ),
  );
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  boxes.forEach((box, index) => {
    const where = `${page.url()} ${JSON.stringify(box)}`;
    assert.ok(
      box.left >= 0 && box.top >= 0 && box.right <= width + 1 && box.bottom <= height + 1,
      where,
    );
    assert.ok(Math.min(box.width, box.height) >= 32, where);
    for (const other of boxes.slice(0, index)) {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      assert.ok(
        across < 1 || Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) < 1,
        where,
      );
    }
  });
}

for (const [way, phone] of Object.entries({ upright: web.UPRIGHT, sideways: web.SIDEWAYS })) {
  test(`${way}, the menu leads to Tetris, which is played and paused`, async (t) => {
    const page = await (await web.visitor(t, phone)).open("?seed=1");
    for (const name of ["down", "Start", "Start"]) await tap(page, name);
    assert.equal((await web.untilPhase(page, "playing")).mode, "marathon");
    for (const name of ["left", "Turn right", "Hold", "Hard drop", "Pause"]) await tap(page, name);
    await web.untilPhase(page, "paused");
    assert.match(await replayOf(t, page), /\+left[^]*\+clockwise[^]*\+hold[^]*\+drop/);
  });

  test(`${way}, a stone needs a second tap on its point`, async (t) => {
    const page = await (await web.visitor(t, phone)).open("?game=gomoku&side=both");
    const stones = async () => (await web.state(page)).board.join("").replaceAll(".", "").length;
    await tap(page, "Start");
    await tapFrame(page, 120, 130);
    await tapFrame(page, 240, 220);
    assert.equal(await stones(), 0);
    await tapFrame(page, 242, 222);
    assert.equal(await stones(), 1);
    await tapFrame(page, 120, 130);
    await tap(page, "Place");
    assert.equal(await stones(), 2);
  });

  test(`${way}, a snake turns by a swipe and by an arrow`, async (t) => {
    const { open, context } = await web.visitor(t, phone);
    const page = await open("?game=snake&delay=2");
    await tap(page, "Start");
    await web.untilPhase(page, "playing");
    const session = await context.newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [await onFrame(page, 300, 200)],
    });
    await session.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [await onFrame(page, 305, 300)],
    });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tap(page, "right");
    assert.match(await replayOf(t, page), /\+down[^]*\+right/);
  });

  test(`${way}, every mode's buttons have room`, async (t) => {
    const page = await (await web.visitor(t, phone)).open();
    await assertRoomForAll(page);
    for (const flags of web.allModes()) {
      await page.goto(new URL(`?${new URLSearchParams(flags)}`, page.url()).href);
      await assertRoomForAll(await web.ready(page));
      await page.locator("[data-key=enter]").first().tap();
      await web.settle(page);
      await assertRoomForAll(page);
    }
  });
}
