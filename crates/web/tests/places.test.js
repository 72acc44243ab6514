// Addresses, links, reloads and Back.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as web from "./support.js";

after(web.closeChromium);

/** The frame, as a data URL. @param {Page} page */
async function picture(page) {
  await web.settle(page);
  return page.evaluate(`document.getElementById("frame").toDataURL()`);
}

/** @type {(page: Page, what: string) => Promise<void>} */
async function assertOutlastsReload(page, what) {
  const [before, shown] = [await web.state(page), await picture(page)];
  await web.reload(page);
  assert.deepEqual(await web.state(page), before, what);
  assert.ok((await picture(page)) === shown, `${what}: another picture`);
}

test("a link plays what its sender saw: the list's meanings, its name and the choices", async (t) => {
  const teacher = await (await web.visitor(t, web.CLIPBOARD)).open("?game=typing&mode=test&seed=1");
  await web.openList(teacher, "week 1.csv", "Hund,dog\r\nKatze,cat\r\nMaus,mouse\r\n");
  await teacher.keyboard.press("ArrowLeft");
  const link = new URL(await web.copiedLink(teacher));
  assert.match(link.hash, /^#words=[\w-]+&name=week\+1/);
  assert.doesNotMatch(link.search, /week/);
  const pupil = await (await web.visitor(t)).open(link.search + link.hash);
  assert.deepEqual(await web.state(pupil), await web.state(teacher));
  assert.ok((await picture(pupil)) === (await picture(teacher)));
  await assertOutlastsReload(pupil, "the pupil's title");
  await assertOutlastsReload(teacher, "the teacher's title");
});

test("a link asks who is playing, and then makes its choices", async (t) => {
  const { open } = await web.visitor(t);
  await web.addPlayers(await open(), ["Ann", "Ben"]);
  const page = await open(`?game=tetris&mode=marathon&choices={"level":7}`);
  assert.equal((await web.state(page)).mode, "who");
  await page.keyboard.press("Enter");
  await web.until(page, ({ mode, level }) => mode === "marathon" && level === 7);
  await web.reload(page);
  assert.equal((await web.state(page)).level, 7);
});

test("the last release's links open", async (t) => {
  const { open } = await web.visitor(t);
  const page = await open("?game=typing&mode=words&player=Ann+Lee#words=eJyrSk0qSuTlAgAKtAIs");
  await page.keyboard.press("Enter");
  await web.until(page, ({ words }) => JSON.stringify(words).includes("zebra"));
  assert.equal((await web.state(await open("?player=Ann+Lee"))).player, "Ann Lee");
});

test("a + in the address stays a +", async (t) => {
  const page = await (await web.visitor(t)).open("?game=gomoku&clock=5+3");
  assert.equal(await web.message(page), "");
  await web.reload(page);
  assert.equal((await web.state(page)).mode, "club");
  assert.equal(await web.message(page), "");
});

test("a reload comes back to a file, to a title's choices and to a replay", async (t) => {
  const page = await (await web.visitor(t)).open("?seed=1");
  await web.drop(page, "study.sgf", web.sample("../gomoku/study.sgf"));
  await web.until(page, ({ game }) => game === "gomoku");
  await assertOutlastsReload(page, "an SGF");

  await page.goto(new URL("?game=gomoku&mode=classic&seed=1", page.url()).href);
  for (const key of ["ArrowUp", "ArrowRight"]) await (await web.ready(page)).keyboard.press(key);
  const { clock } = await web.until(page, ({ mode }) => mode === "club");
  await web.reload(page);
  assert.deepEqual((await web.until(page, ({ mode }) => mode === "club")).clock, clock);

  await web.drop(page, "round.replay", web.sample("replay-1/tetris-sprint.replay"));
  await web.until(page, ({ mode }) => mode === "sprint");
  await page.keyboard.press("ArrowRight");
  await web.until(page, ({ tick }) => tick >= 300);
  await web.reload(page);
  const { mode, tick } = await web.state(page);
  assert.ok(mode === "sprint" && tick >= 300, `${mode} at ${tick}`);
});

test("a reload keeps the player and the language that were chosen over the address's", async (t) => {
  const page = await (await web.visitor(t)).open("?player=Ann&lang=en");
  await web.openNameLine(page);
  await page.keyboard.type("Ben\n");
  await web.until(page, ({ player }) => player === "Ben");
  await web.reload(page);
  assert.equal((await web.state(page)).player, "Ben");

  await page.goto(new URL("?game=snake&player=Ben&lang=en", page.url()).href);
  await (await web.ready(page)).keyboard.press("F4");
  const lang = () => page.getAttribute("html", "lang");
  // The settings open on the game's own tab, and the language is the first row of another.
  await web.eventually(async () => {
    for (const key of ["Tab", "ArrowLeft"]) await page.keyboard.press(key);
    return (await lang()) === "zh";
  });
  await web.reload(page);
  assert.equal(await lang(), "zh");
});

test("Back leads from a game to the menu, Forward to the game, and Esc piles up no entries", async (t) => {
  const page = await (await web.visitor(t)).open();
  /** @param {string} wanted */
  const until = (wanted) => web.until(page, ({ game }) => game === wanted);
  const entries = await page.evaluate("history.length");
  for (let turn = 0; turn < 3; turn += 1) {
    for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
    await until("menu");
    await web.eventually(() => page.evaluate("history.state.menu"));
  }
  await page.keyboard.press("Enter");
  await until("tetris");
  assert.equal(await page.evaluate("history.length"), Number(entries) + 1);
  await page.goBack();
  await until("menu");
  await Promise.all([page.waitForEvent("load"), page.evaluate("history.forward()")]);
  await web.ready(page);
  await until("tetris");
});

test("in Chinese a wrong address or file is explained in Chinese, until the player goes on", async (t) => {
  const page = await (await web.visitor(t)).open();
  for (const flags of [
    "game=chess",
    "game=snake&seed=x",
    "game=tetris&mode=x",
    "game=gomoku&level=99",
  ]) {
    await page.goto(new URL(`?lang=zh&${flags}`, page.url()).href);
    assert.match(await web.message(await web.ready(page)), /^这个网址打不开。\n\w+=\w+: 应为/);
  }
  await page.keyboard.press("Enter");
  await page.locator("#message").waitFor({ state: "hidden" });
  await web.drop(page, "cut.replay", "fangkuai replay 2\n");
  await web.untilMessage(page, /^\p{Script=Han}+.*cut\.replay/su);
});
