// What is kept: across a reload, between tabs, without storage, and offline.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import * as web from "./support.js";

after(web.closeChromium);

/** @param {Page} page */
async function placeTwoStones(page) {
  for (const key of ["Enter", "Space", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  return web.until(page, ({ board }) => board.join("").includes("O"));
}

/** Plays the classic Tetris to its end. @param {Page} page */
async function loseAtTetris(page) {
  await page.keyboard.press("Enter");
  await web.eventually(
    () => page.keyboard.press("Space").then(() => web.state(page)),
    ({ phase }) => phase === "over",
  );
}

/** @type {(t: import("node:test").TestContext, page: Page) => Promise<string[]>} */
async function finishedRounds(t, page) {
  const home = web.scratch(t);
  web.desktop(
    ["data", "import", await web.downloaded(t, page, () => web.useTool(page, "Save all data"))],
    { home },
  );
  const names = fs.readdirSync(home, { recursive: true, encoding: "utf8" });
  return names.filter((name) => /^(scores|replays)\/.*\.replay$/.test(name));
}

test("a reload resumes the round, even one that a seed began", async (t) => {
  const page = await (await web.visitor(t)).open("?game=gomoku&side=both&seed=1");
  const { board } = await placeTwoStones(page);
  await page.reload();
  const resumed = await web.state(await web.ready(page));
  assert.deepEqual([resumed.phase, resumed.board], ["paused", board]);
});

test("a closed tab's round is there in the next", async (t) => {
  const { open } = await web.visitor(t);
  const page = await open("?game=gomoku&side=both");
  const { board } = await placeTwoStones(page);
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  assert.deepEqual((await web.state(await open("?game=gomoku"))).board, board);
});

test("two tabs keep each other's rounds, which leave localStorage free", async (t) => {
  const { open } = await web.visitor(t);
  const tabs = [await open("?game=tetris&seed=1"), await open("?game=tetris&seed=2")];
  for (const tab of tabs) await loseAtTetris(tab);
  await web.eventually(() =>
    tabs[0].evaluate(() => !Object.keys(localStorage).some((key) => /\.replay$/.test(key))),
  );
  for (const tab of [...tabs, await open()]) assert.equal((await finishedRounds(t, tab)).length, 2);
});

const BROKEN = {
  full: `Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError") }`,
  denied: `for (const name of ["localStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`,
};

for (const [how, breakStorage] of Object.entries(BROKEN)) {
  test(`storage that is ${how} gives one warning, and the rounds can still be saved as a file`, async (t) => {
    const { open, context } = await web.visitor(t);
    await context.addInitScript(breakStorage);
    const page = await open("?game=tetris");
    await loseAtTetris(page);
    await web.untilMessage(page, /storage is full or switched off/);
    await page.getByRole("button", { name: "OK" }).click();
    await page.keyboard.press("r");
    await web.untilPhase(page, "playing");
    await loseAtTetris(page);
    assert.equal((await finishedRounds(t, page)).length, 2);
    assert.ok(await page.isHidden("#message"));
  });
}

/** @param {Page} page */
const cacheNames = (page) =>
  page.evaluate(() => navigator.serviceWorker.ready.then(() => caches.keys()));

test("once loaded it works offline, the engine too, and can be installed", async (t) => {
  const { open, site, context, errors } = await web.visitor(t);
  const first = await open();
  await cacheNames(first);
  const session = await context.newCDPSession(first);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  site.stop();
  const page = await open("?game=gomoku&level=3&side=white&player=魏鑫");
  await page.keyboard.press("Enter");
  await web.until(page, ({ board }) => board.join("").includes("X"));
  assert.deepEqual(errors, []);
});

test("a new build replaces the old", async (t) => {
  const { open, site } = await web.visitor(t);
  const page = await open();
  await cacheNames(page);
  const old = String(fs.readdirSync(web.SITE).find((name) => name.startsWith("build-")));
  site.folder = web.scratch(t);
  fs.cpSync(path.join(web.SITE, old), path.join(site.folder, "build-1"), { recursive: true });
  for (const name of fs.readdirSync(web.SITE).filter((name) => name !== old)) {
    const text = fs.readFileSync(path.join(web.SITE, name), "utf8");
    fs.writeFileSync(path.join(site.folder, name), text.replaceAll(old, "build-1"));
  }
  const script = () =>
    page.reload().then(() => web.ready(page).then(() => page.getAttribute("script", "src")));
  assert.equal(await script(), "build-1/main.js");
  const kept = async () => {
    const { installing, waiting } = await navigator.serviceWorker.ready;
    return { names: await caches.keys(), coming: (installing ?? waiting)?.state };
  };
  await web.eventually(
    () => page.evaluate(kept),
    ({ names }) => names.length === 1 && names[0].endsWith("build-1"),
  );
  site.stop();
  assert.equal(await script(), "build-1/main.js");
});
