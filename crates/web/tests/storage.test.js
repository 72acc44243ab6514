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
  for (const tab of tabs) await web.loseAtTetris(tab);
  await web.eventually(() =>
    tabs[0].evaluate(() => !Object.keys(localStorage).some((key) => /\.replay$/.test(key))),
  );
  for (const tab of [...tabs, await open()]) assert.equal((await finishedRounds(t, tab)).length, 2);
});

test("two pupils' files of one name are both stored before the page says so", async (t) => {
  const round = web.sample("home-1/scores/tetris-classic/20261225T115633261335Z-20518.replay");
  const COUNT = 200;
  /** @type {[string, Buffer][]} */
  const archives = ["Ann", "Ben"].map((name, pupil) => {
    const home = web.scratch(t);
    const folder = path.join(home, "replays/tetris-classic");
    fs.mkdirSync(folder, { recursive: true });
    const text = String(round).replace(/"player":"[^"]*"/, `"player":"${name}"`);
    for (let nth = 0; nth < COUNT; nth += 1) {
      fs.writeFileSync(
        path.join(folder, `20261225T1156${String(nth).padStart(8, "0")}Z-${pupil + 1}.replay`),
        text,
      );
    }
    const archive = path.join(web.scratch(t), "data.json");
    web.desktop(["data", "export", archive], { home });
    return ["fangkuai-data.json", fs.readFileSync(archive)];
  });
  const page = await (await web.visitor(t)).open("?player=Cleo");
  await web.bringIn(page, archives);
  await page.waitForFunction(`fangkuai.state().mode === "imported"`);
  await web.reload(page);
  assert.ok(await page.isHidden("#message"));
  assert.equal((await finishedRounds(t, page)).length, 2 * COUNT);
  const saved = await web.downloaded(t, page, () => web.useTool(page, "Save all data"));
  assert.match(path.basename(saved), /^fangkuai-Cleo-\d{4}-\d\d-\d\d\.json$/);
});

test("the last release's storage opens whole", async (t) => {
  const [home, back] = [web.scratch(t), web.scratch(t)];
  for (const sample of ["home-1", "home-2"]) {
    fs.cpSync(path.join(web.ROOT, "tests/data/compat", sample), home, { recursive: true });
  }
  const files = fs
    .readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((name) => fs.statSync(path.join(home, name)).isFile())
    .map((name) => [name, fs.readFileSync(path.join(home, name), "latin1")]);
  const { open, context, site } = await web.visitor(t);
  const earlier = await context.newPage();
  await earlier.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await earlier.goto(site.url);
  // That release kept finished rounds in IndexedDB, and the rest in localStorage.
  await earlier.evaluate(async (files) => {
    const opening = indexedDB.open("fangkuai", 1);
    opening.onupgradeneeded = () => {
      const table = opening.result.createObjectStore("rounds");
      for (const [name, text] of files) {
        if (/^(scores|replays)/.test(name))
          table.put(
            Uint8Array.from(text, (c) => c.charCodeAt(0)),
            name,
          );
        else localStorage.setItem(`fangkuai/${name}`, text);
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, files);
  const page = await open("?game=snake&player=Zoë");
  const onDesktop = web.desktop(["snake", "--player", "Zoë", "--script", "-"], {
    home,
    input: "state",
  });
  assert.deepEqual(await web.state(page), JSON.parse(onDesktop));
  assert.equal((await web.state(page)).phase, "paused");
  await page.keyboard.press("F9");
  const saved = await web.downloaded(t, page, () => page.locator("#tools button").nth(5).click());
  web.desktop(["data", "import", saved], { home: back });
  /** @param {string} home */
  const scores = (home) => web.desktop(["scores", "--json"], { home }).replaceAll(home, "");
  assert.equal(scores(back), scores(home));
});

test("a board larger than localStorage is kept, and once however often it is opened", async (t) => {
  const { open } = await web.visitor(t);
  const page = await open();
  const comments = Array.from(
    { length: 1800 },
    (_, nth) => `(;W[${"abcdefg"[nth % 7]}a]C[${"x".repeat(3000)}])`,
  );
  const sgf = `(;GM[4]SZ[15];B[hh]${comments.join("")})`;
  const saves = () =>
    page.evaluate(async () => {
      const opening = indexedDB.open("fangkuai");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const keys = opening.result.transaction("rounds").objectStore("rounds").getAllKeys();
      await new Promise((resolve) => (keys.onsuccess = resolve));
      return keys.result.filter((name) => /saves.*replay$/.test(String(name))).length;
    });
  for (let turn = 0; turn < 2; turn += 1) {
    await web.drop(page, "book.sgf", sgf);
    await web.until(page, ({ mode }) => mode === "analysis");
    for (const key of ["Enter", "ArrowDown", "Space"]) await page.keyboard.press(key);
    for (const key of ["Escape", "Escape"]) await page.keyboard.press(key);
    await web.until(page, ({ game }) => game === "menu");
    await web.eventually(saves);
  }
  assert.equal(await saves(), 1);
  assert.ok(await page.isHidden("#message"));
  assert.equal((await web.state(await open("?game=gomoku&mode=analysis"))).phase, "paused");
});

for (const lasts of [true, false]) {
  test(`a backup is ${lasts ? "not " : ""}offered where lasting storage is ${lasts ? "granted" : "refused"}`, async (t) => {
    const { open, context } = await web.visitor(t);
    await context.addInitScript(
      `if (navigator.storage) navigator.storage.persist = async () => ((window.asked = true), ${lasts})`,
    );
    const page = await open("?game=tetris");
    for (let round = 0; round < 3; round += 1) {
      assert.ok(await page.isHidden("#message"));
      if (round > 0) await page.keyboard.press("r");
      await web.loseAtTetris(page);
    }
    await web.settle(page);
    assert.ok(await page.evaluate("window.asked"));
    assert.equal(await page.isHidden("#message"), lasts);
    if (lasts) return;
    await web.downloaded(t, page, () =>
      page.locator("#message").getByText("Save all data").click(),
    );
    assert.ok(await page.isHidden("#message"));
  });
}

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
    await web.loseAtTetris(page);
    await web.untilMessage(page, /storage is full or switched off/);
    await page.getByRole("button", { name: "OK" }).click();
    await page.keyboard.press("r");
    await web.untilPhase(page, "playing");
    await web.loseAtTetris(page);
    assert.equal((await finishedRounds(t, page)).length, 2);
    assert.ok(await page.isHidden("#message"));
  });
}

/** @param {Page} page */
const cacheNames = (page) =>
  page.evaluate(() => navigator.serviceWorker.ready.then(() => caches.keys()));

test("once loaded it works offline, the engine too, and can be installed", async (t) => {
  const { open, site, context, errors } = await web.visitor(t, { serviceWorkers: "allow" });
  const first = await open("?player=魏鑫");
  const [cache] = await cacheNames(first);
  const fonts = new Set(site.requests.filter((name) => name.includes("unifont-")));
  await web.eventually(
    () =>
      first.evaluate(
        async (cache) => (await (await caches.open(cache)).keys()).map(({ url }) => url),
        cache,
      ),
    (kept) => fonts.size > 0 && [...fonts].every((font) => kept.some((url) => url.endsWith(font))),
  );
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
  const { open, site } = await web.visitor(t, { serviceWorkers: "allow" });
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
    page.reload().then(() => web.ready(page).then(() => page.getAttribute("script[src]", "src")));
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
