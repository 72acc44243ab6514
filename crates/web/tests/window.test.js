// The page in a computer's window: loading, size, focus, full screen, the wheel and motion.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as web from "./support.js";

after(web.closeChromium);

test("a slow load shows its progress, and a page opened as a file asks for a server", async (t) => {
  const { context, site, errors } = await web.visitor(t);
  const page = await context.newPage();
  const held = new Promise((resolve) => page.route("**/page.bin", resolve));
  await page.goto(site.url);
  assert.ok(await page.getByRole("progressbar").isVisible());
  await (await held).continue();
  await web.ready(page);
  assert.equal(await page.evaluate(`document.getElementById("progress").position`), 1);
  assert.ok(await page.isHidden("#loading"));
  assert.deepEqual(errors, []);

  await page.goto(pathToFileURL(path.join(web.SITE, "index.html")).href);
  assert.ok(await page.getByText("http.server").isVisible());
  await page.close();
  // The browser has refused the scripts.
  errors.length = 0;
});

test("the frame fills any window, and no button lies over it", async (t) => {
  const page = await (await web.visitor(t)).open();
  for (const [width, height] of [
    [1366, 657],
    [1440, 900],
    [1920, 945],
    [900, 1200],
  ]) {
    await page.setViewportSize({ width, height });
    const wanted = Math.min(width, (height * 4) / 3);
    await web.eventually(
      () => page.locator("#frame").boundingBox(),
      (box) => box && Math.abs(box.width - wanted) < 1,
    );
    await web.assertRoomForAll(page, 20);
  }
});

test("Tab acts where a screen offers it, and elsewhere the lost focus pauses", async (t) => {
  const visit = await web.visitor(t, { viewport: { width: 1366, height: 657 } });
  const page = await visit.open("?game=tetris&mode=sprint");
  for (const key of ["F4", "F8"]) {
    for (const each of [key, "Tab"]) await page.keyboard.press(each);
    assert.equal(await page.evaluate("document.activeElement.tagName"), "BODY");
    await page.keyboard.press("Escape");
  }
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  await page.keyboard.press("Tab");
  await web.untilPhase(page, "paused");
  await page.keyboard.press("Escape");
  await web.until(page, ({ game }) => game === "menu");
});

test("leaving full screen pauses, and the setting follows", async (t) => {
  const page = await (await web.visitor(t)).open("?game=tetris");
  const setting = () =>
    page.evaluate(() => /"full_screen":\s*(\d)/.exec(Object.values(localStorage).join())?.[1]);
  await page.keyboard.press("Alt+Enter");
  await web.eventually(setting, (value) => value === "1");
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  await page.evaluate("document.exitFullscreen()");
  await web.untilPhase(page, "paused");
  assert.equal(await setting(), "0");
});

test("a trackpad's small steps add up to one notch of the wheel", async (t) => {
  const page = await (await web.visitor(t)).open();
  await web.drop(page, "round.replay", web.sample("replay-1/tetris-sprint.replay"));
  await web.until(page, ({ mode }) => mode === "sprint");
  await page.keyboard.press("Space");
  const { tick } = await web.untilPhase(page, "paused");
  for (let step = 0; step < 25; step += 1)
    await page.dispatchEvent("#frame", "wheel", { deltaY: 2 });
  await web.settle(page);
  assert.equal((await web.state(page)).tick, tick + 60);
});

test("a wish for less motion turns the effects off", async (t) => {
  const page = await (await web.visitor(t)).open();
  await web.drop(page, "round.replay", web.sample("replay-1/tetris-sprint.replay"));
  await web.until(page, ({ mode }) => mode === "sprint");
  // The viewer stops just after a piece has locked, which has an effect.
  await page.keyboard.press(".");
  const frames = [];
  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce", "no-preference"])) {
    await page.emulateMedia({ reducedMotion });
    await web.settle(page);
    frames.push(await page.evaluate(`document.getElementById("frame").toDataURL()`));
  }
  assert.ok(frames[0] !== frames[1] && frames[0] === frames[2]);
});

test("Esc on the menu asks nothing, and a class's report is saved as CSV", async (t) => {
  const page = await (await web.visitor(t)).open();
  for (const key of ["Enter", "Escape", "Escape", "Enter"]) await page.keyboard.press(key);
  await web.until(page, ({ game }) => game === "tetris");
  await page.keyboard.press("Escape");
  // A reload opens the game again until the address has followed.
  await web.until(page, ({ game }) => game === "menu");
  await page.waitForFunction(() => !location.search.includes("game="));
  await web.openFromMenu(page, "class");
  assert.match(await web.downloaded(t, page, () => page.keyboard.press("s")), /\.csv$/);
});
