// A class on the real server: a teacher, and two pupils.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { newTab, startServer, visit } from "./server.js";
import * as web from "./support.js";

const browser = await web.launchChromium();
after(() => browser.close());

/** As on a school's plain HTTP. */
const NO_SERVICE_WORKER = { serviceWorkers: /** @type {const} */ ("block") };
const CHROMEBOOK = { viewport: { width: 640, height: 480 }, ...NO_SERVICE_WORKER };

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
const follow = (page, name) => page.getByRole("link", { name }).first().click();
/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name }).click();

/** Returns the links on the cards of Annabel and Ben. @type {(page: Page, link: string) => Promise<string[]>} */
async function setUp(page, link) {
  await page.goto(link);
  for (const text of ["Ms Lee", "chalk and slate", "chalk and slate"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await page.getByLabel("The class's name").fill("3A");
  const buffer = Buffer.from("No.;Name\r\n1;Annabel\r\n2;Ben\r\n");
  await page.getByLabel("CSV file").setInputFiles({ name: "3a.csv", mimeType: "text/csv", buffer });
  await press(page, "Make the class");
  await follow(page, "Set the first assignment");
  await follow(page, /^Spelling/);
  await page.getByLabel("Paste your words").fill("Unit 3\n1. ox\n2. bde");
  await press(page, "Set it");
  await page.getByLabel("Word, line 3").fill("bed");
  await press(page, "Set it");
  await follow(page, "Cards");
  await page.waitForSelector(".card svg");
  return page.locator(".card svg").evaluateAll((all) => all.map((svg) => svg.ariaLabel ?? ""));
}

/** @type {(page: Page, card: string, name: string) => Promise<void>} */
async function typeCode(page, card, name) {
  await web.until(page, (state) => state.mode === "card");
  await page.keyboard.type(card.slice(-8).toLowerCase());
  await page.keyboard.press("Enter");
  await web.until(page, (state) => state.player === name && state.class?.tasks.length === 1);
}

/** Does the day's first work, and first spells `bed` like this. @type {(page: Page, bed: string) => Promise<void>} */
async function spell(page, bed) {
  await page.keyboard.press("Enter");
  await web.until(page, (state) => state.mode === "spelling");
  await page.keyboard.press("Enter");
  let state = await web.untilPhase(page, "playing");
  while (state.phase !== "over") {
    for (const key of [...(state.text === "bed" ? bed : state.text), "Enter"]) {
      const { tick } = await web.state(page);
      await web.until(page, (now) => now.tick > tick + 3);
      await page.keyboard.press(key);
    }
    if (state.text === "bed") bed = "bed";
    await web.settle(page);
    state = await web.state(page);
  }
  await web.eventually(async () => {
    if ((await web.state(page)).mode === "today") return true;
    await page.keyboard.press("Escape");
    await web.settle(page);
  });
}

/** All that the browser has stored for the site, and its address. @param {Page} page */
function everything(page) {
  return page.evaluate(async () => {
    /** @type {(request: IDBRequest) => Promise<any>} */
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("fangkuai"));
    const files = await result(database.transaction("rounds").objectStore("rounds").getAll());
    const texts = files.map((/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes));
    return JSON.stringify([texts, localStorage, sessionStorage, history.state, location.href]);
  });
}

test("a teacher sets a list, and two pupils do it, one of them while the server is away", async (t) => {
  const server = await startServer(t);
  const teacher = await newTab(t, browser, NO_SERVICE_WORKER);
  const cards = await setUp(teacher, server.teachersLink);
  await follow(teacher, "Now");

  const shared = await visit(t, browser, `${server.address}/c`, CHROMEBOOK);
  await typeCode(shared, cards[0], "Annabel");
  await teacher.locator(".tile.here", { hasText: "Annabel" }).waitFor();
  await server.stop();
  await spell(shared, "bad");
  await web.until(shared, (state) => state.class.unsent === 1 && state.class.tasks[0].done);
  for (const key of ["ArrowUp", "Enter"]) await shared.keyboard.press(key);
  await web.until(shared, (state) => state.mode === "card");
  await web.eventually(
    () => everything(shared),
    (left) => !/annabel|"token/i.test(left),
  );
  await server.again();
  await teacher.locator(".tile.away", { hasText: "Annabel" }).locator(".task.done").waitFor();

  await typeCode(shared, cards[1], "Ben");
  await shared.reload();
  assert.equal((await web.state(await web.ready(shared))).class.tasks[0].done, false);
  await spell(shared, "bet");
  await teacher.locator(".tile", { hasText: "Ben" }).locator(".task.done").waitFor();

  const phone = await visit(t, browser, cards[0], { ...web.UPRIGHT, ...NO_SERVICE_WORKER });
  await web.until(phone, (state) => state.player === "Annabel" && state.class?.tasks[0]?.done);
  assert.ok(!(await everything(phone)).includes(cards[0].slice(-8)));
  await web.eventually(
    () => everything(phone),
    (stored) => stored.includes("fangkuai replay"),
  );
  assert.deepEqual(await phone.evaluate("fangkuai.faults()"), []);

  await press(teacher, "Start a race");
  await teacher.getByText("In the room: 2.").waitFor();
  await press(teacher, "Go!");
  for (const pupil of [shared, phone])
    await web.until(pupil, (state) => state.room && state.tick > 0);
  await press(teacher, "End the race");
  for (const pupil of [shared, phone]) await web.until(pupil, (state) => state.mode === "today");

  await follow(teacher, "Assignments");
  await follow(teacher, "Spelling: Word list");
  assert.match(await teacher.locator(".missed li").first().innerText(), /bed\s+2 of 2 pupils/);
  const table = await web.downloaded(t, teacher, () => follow(teacher, "CSV for Excel"));
  assert.match(fs.readFileSync(table, "utf8"), /\nAnnabel,done,1,1,.*\s+Ben,done,1,1,/);
  await follow(teacher, /▶/);
  await teacher.waitForURL(/#replay=/);
  assert.equal((await web.state(await web.ready(teacher))).mode, "spelling");
});

test("the teacher's pages fit a phone in both languages, and a report is one sheet", async (t) => {
  const server = await startServer(t);
  const page = await newTab(t, browser, { viewport: { width: 340, height: 700 } });
  await setUp(page, server.teachersLink);
  const rests = [
    "",
    "/work",
    "/new-work?mode=typing-course",
    "/pupils",
    "/cards",
    "/settings",
    "/reports",
  ];
  const paths = ["account", "work/1", "pupil/1", ...rests.map((rest) => `class/1${rest}`)];
  for (const [lang, other] of [
    ["en", "中文"],
    ["zh", "English"],
  ]) {
    for (const path of paths) {
      await page.goto(`${server.address}/teach/${path}`);
      const found = await page.evaluate(() => ({
        lang: document.documentElement.lang,
        fits: document.documentElement.scrollWidth <= innerWidth,
        unnamed: [
          ...document.querySelectorAll("input:not([type=hidden], [hidden]), select, textarea"),
        ].filter((field) => !field.closest("label") && !field.ariaLabel).length,
      }));
      assert.deepEqual(found, { lang, fits: true, unnamed: 0 }, path);
    }
    assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)?.length, 2);
    await Promise.all([page.waitForEvent("load"), press(page, other)]);
  }
});
