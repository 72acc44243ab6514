// The page on which a student runs a program.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { firefox, webkit } from "./drivers.js";
import * as web from "./support.js";

after(web.closeChromium);

const MESSAGE = "#message:not([hidden]) p";
const CELLS = fs.readFileSync(path.join(web.ROOT, "examples/cells.c"), "utf8");
const SUM = `#include <stdio.h>
#include <conio.h>
int total;
void add(int n) {
  total += n;
}
void main() {
  int i;
  for (i = 1; i <= 2; i++)
    add(i * 20000);
  printf("%d", total);
}`;
const KEYS = `#include <stdio.h>
#include <conio.h>
void main() { int key; while ((key = getch()) != 27) printf("%d ", key); }`;

/** @param {Page} page */
const loaded = (page) => page.waitForSelector("#loading", { state: "hidden" }).then(() => page);

/** @type {(t: TestContext, options?: BrowserContextOptions) => Promise<Awaited<ReturnType<typeof web.visitor>> & {page: Page, tab: (address?: string) => Promise<Page>}>} */
async function student(t, options = {}) {
  const visit = await web.visitor(t, { viewport: { width: 1366, height: 657 }, ...options });
  async function tab(address = "run.html") {
    const page = await visit.context.newPage();
    await page.goto(new URL(address, visit.site.url).href);
    return loaded(page);
  }
  return { ...visit, tab, page: await tab() };
}

/** @type {(page: Page, state: string) => Promise<unknown>} */
const untilState = (page, state) => page.waitForSelector(`body[data-state=${state}]`);

/** @type {(page: Page, selector: string, pattern: RegExp) => Promise<unknown>} */
function untilText(page, selector, pattern) {
  return web.eventually(
    () => page.innerText(selector),
    (text) => pattern.test(text),
  );
}

/** @type {(page: Page, text: string) => Promise<unknown>} */
function untilEditor(page, text) {
  return web.eventually(
    () => page.inputValue("#text"),
    (shown) => shown === text,
  );
}

/** @type {(page: Page, text: string, state: string) => Promise<void>} */
async function run(page, text, state) {
  await page.fill("#text", text);
  await page.click("#run");
  await untilText(page, "#status", /Dialect/);
  await untilState(page, state);
}

/** @type {(page: Page, kind: string) => Promise<number[]>} */
function markedLines(page, kind) {
  return page.$$eval(`#marks .${kind}`, (all) =>
    all.map((mark) => 1 + parseInt(mark.style.top) / mark.clientHeight),
  );
}

/** @type {(page: Page, files: Record<string, string | Buffer>) => Promise<void>} */
async function openFiles(page, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  await chooser.setFiles(
    Object.entries(files).map(([name, contents]) => {
      return { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
    }),
  );
}

/** The first file of each stored program, as a new tab finds them. @type {(tab: () => Promise<Page>) => Promise<string[]>} */
async function storedTexts(tab) {
  const [page, texts] = [await tab(), /** @type {string[]} */ ([])];
  const keys = await page.$$eval("#programs option", (all) =>
    all.map((option) => option.getAttribute("value") ?? ""),
  );
  for (const key of keys.filter(Boolean)) {
    await page.selectOption("#programs", key);
    await page.waitForFunction((key) => history.state.key === key, key);
    texts.push(await page.inputValue("#text"));
  }
  await page.close();
  return texts.sort();
}

test("the arcade links to it and fetches none of it, and once visited it works offline", async (t) => {
  const { open, site, context } = await web.visitor(t, { serviceWorkers: "allow" });
  const arcade = await open();
  await arcade.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual(
    site.requests.filter((name) => /\brun\b/.test(name)),
    [],
  );
  const [page] = await Promise.all([
    context.waitForEvent("page"),
    web.useTool(arcade, "Run C programs"),
  ]);
  await page.waitForURL(/run\.html/);
  await web.eventually(() => page.evaluate(async () => Boolean(await caches.match("run.html"))));
  site.stop();
  await page.reload();
  assert.equal(await (await loaded(page)).inputValue("#text"), CELLS);
  await page.click("#run");
  await untilState(page, "running");
  await page.keyboard.press("Escape");
  await untilState(page, "ended");
});

test("a first visit, by a link to it alone, is enough for working offline", async (t) => {
  const { page, site, tab } = await student(t, { serviceWorkers: "allow" });
  await web.eventually(() => page.evaluate(async () => Boolean(await caches.match("run.html"))));
  site.stop();
  const offline = await tab("run.html?lang=en");
  await run(offline, SUM, "ended");
  assert.equal(await offline.innerText("#printed"), "-5536");
});

test("stepping shows each line, the calls and the variables", async (t) => {
  const { page } = await student(t);
  await page.fill("#text", SUM);
  for (const line of [9, 10, 5]) {
    await page.keyboard.press("F7");
    await untilText(page, "#status", new RegExp(`Paused at line ${line}\\.`));
    assert.deepEqual(await markedLines(page, "current"), [line]);
  }
  assert.equal(await page.innerText("#calls"), "add() ← main()");
  assert.match(await page.innerText("#variables"), /n int\s+20000\s+total int\s+0/);
  await page.getByRole("button", { name: "Go on" }).click();
  await untilState(page, "ended");
  assert.equal(await page.innerText("#printed"), "-5536");
});

test("errors, warnings and crashes are at their lines, in both languages", async (t) => {
  const { page } = await student(t);
  await run(page, "int main() {\n  int a = 1;\n  return <b>;\n}", "faulty");
  assert.deepEqual(await markedLines(page, "error"), [3]);
  await page.getByRole("button", { name: /cells.c:3:10: error.*return <b>;/s }).click();
  await page.keyboard.type("!");
  assert.match(await page.inputValue("#text"), /return !<b>/);
  assert.deepEqual(await markedLines(page, "error"), []);

  const crash = "int f(int n) {\n return 1 / n;\n}\nint main() {\n int a;\n if (a = 1) f(0);\n}";
  await run(page, crash, "crashed");
  assert.deepEqual(await markedLines(page, "error"), [2]);
  assert.deepEqual(await markedLines(page, "warning"), [6]);
  assert.match(await page.innerText("#notices"), /by zero.*called from main, at cells.c:6/s);
  await page.click("#language");
  assert.match(await page.innerText("#notices"), /除以了零/);
  await page.reload();
  assert.equal(await (await loaded(page)).innerText("#run"), "运行");
});

test("an endless loop can be paused and stopped, whatever it prints", async (t) => {
  const { page } = await student(t);
  await page.selectOption("#speed", "Fastest");
  await run(page, '#include <stdio.h>\nint main() {\n for (;;) puts("again");\n}', "running");
  await untilText(page, "#printed", /^\[Only the end.*again\n/s);
  await page.click("#pause");
  await untilText(page, "#status", /Paused at line 3/);
  await run(page, "int main() { for (;;); }", "running");
  await page.click("#stop");
  await untilState(page, "stopped");
});

test("the speed shortens a delay that has begun", async (t) => {
  const { page } = await student(t);
  const slow = "#include <dos.h>\nvoid main() { int i; for (i = 0; i < 60; i++) delay(10000); }";
  await run(page, slow, "running");
  await page.selectOption("#speed", "Fastest");
  await untilState(page, "ended");
});

test("a program gets the keys and the mouse, and its picture is saved", async (t) => {
  const { page } = await student(t);
  await run(page, KEYS, "waiting");
  for (const key of ["a", "Shift+A", "ArrowLeft", "F7", "Tab", "Enter", "Escape"]) {
    await page.keyboard.press(key);
  }
  await untilState(page, "ended");
  assert.equal(await page.textContent("#printed"), "97 65 0 75 0 65 9 13 ");

  const click = `#include <graphics.h>
    int main() {
      int x, y;
      initwindow(40, 30);
      while (!ismouseclick(WM_RBUTTONDOWN)) delay(10);
      getmouseclick(WM_RBUTTONDOWN, x, y);
      putpixel(x, y, WHITE);
    }`;
  await run(page, click, "running");
  await page.waitForFunction(async () => {
    const { width, height } = /** @type {HTMLCanvasElement} */ (document.getElementById("frame"));
    return width * 3 === height * 4;
  });
  const { width = 0, height = 0 } = (await page.locator("#frame").boundingBox()) ?? {};
  const position = { x: (10.5 * width) / 40, y: (20.5 * height) / 30 };
  await page.click("#frame", { button: "right", position });
  await untilState(page, "ended");
  const file = await web.downloaded(t, page, () => page.click("#picture"));
  const picture = PNG.sync.read(fs.readFileSync(file));
  assert.deepEqual([path.basename(file), picture.width, picture.height], ["cells.png", 40, 30]);
  assert.equal(picture.data.findIndex((byte, at) => at % 4 === 0 && byte > 0) / 4, 20 * 40 + 10);
});

test("files in any encoding make one program, whose link and written files last", async (t) => {
  const { page, tab } = await student(t, web.CLIPBOARD);
  const main = `#include <stdio.h>\r\n#include "Greet.H"\r\nint main() {
    FILE *in = fopen("C:\\\\TC\\\\DATA.BIN", "rb"), *count = fopen("count.txt", "a+");
    greet();
    fputc('x', count);
    printf(" %d %ld %d", fgetc(in), ftell(count), remove("main.c"));
    fopen("greet.h", "w");
  }`;
  const gbk = Buffer.from(
    '#include <stdio.h>\nvoid greet() { printf("\xc4\xe3\xba\xc3"); }',
    "latin1",
  );
  await openFiles(page, {
    "greet.c": gbk,
    "greet.h": "\ufeffvoid greet();",
    "main.c": Buffer.from(`\ufeff${main}`, "utf16le"),
    "data.bin": Buffer.from([200, 0, 1]),
  });
  await untilEditor(page, main.replaceAll("\r", ""));
  await page.click("#run");
  await untilText(page, "#printed", /^你好 200 1 -1$/);
  await untilState(page, "ended");
  await page.click("#link");
  await untilText(page, MESSAGE, /copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const friend = await (await student(t)).tab(`run.html${new URL(link).hash}`);
  for (const each of [friend, await tab()]) {
    await each.click("#run");
    await untilText(each, "#printed", /^你好 200 2 -1$/);
  }
});

test("no link, file or second tab loses the student's text", async (t) => {
  const { page, tab } = await student(t, web.CLIPBOARD);
  await page.fill("#text", "linked");
  await page.click("#link");
  await untilText(page, MESSAGE, /copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.fill("#text", "first tab");
  await page.reload();
  assert.equal(await (await loaded(page)).inputValue("#text"), "first tab");

  const second = await tab();
  const shared = await page.evaluate(() => history.state.key);
  await second.fill("#text", "second tab");
  // The second tab removes the record that both came from, and the first then stores its own anew.
  // A list that is read before that has a key which is about to go.
  await web.eventually(
    () => page.evaluate(() => history.state.key),
    (key) => key !== shared,
  );
  assert.deepEqual(await storedTexts(tab), ["first tab", "second tab"]);
  await second.goto(link);
  await untilEditor(second, "linked");
  await second.fill("#text", "linked and changed");
  await second.reload();
  await untilEditor(await loaded(second), "linked and changed");
  await web.drop(page, "cells.c", "dropped");
  await untilEditor(page, "dropped");
  await page.goto(link.slice(0, -9));
  await untilText(page, MESSAGE, /damaged/);
  await web.drop(page, "a.c", Buffer.from("MZ\0\0\x01"));
  await untilText(page, MESSAGE, /a.c is not a program's text/);
  const all = ["dropped", "first tab", "linked and changed", "second tab"];
  assert.deepEqual(await storedTexts(tab), all);
});

test("a link and a store of the first format open whole", async (t) => {
  const { context, site } = await web.visitor(t);
  const earlier = await context.newPage();
  await earlier.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await earlier.goto(site.url);
  // In the sample, a list of numbers stands for a file's bytes.
  await earlier.evaluate(
    async (json) => {
      const records = JSON.parse(json, (key, value) =>
        key === "bytes" && value ? new Uint8Array(value) : value,
      );
      const opening = indexedDB.open("fangkuai-run", 1);
      opening.onupgradeneeded = () => {
        const table = opening.result.createObjectStore("programs", { keyPath: "key" });
        for (const record of records) table.put(record);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    String(web.sample("run-1/programs.json")),
  );

  const link = String(web.sample("run-1/link.txt")).trim();
  for (const [address, printed] of [
    ["run.html", "stored 4 200"],
    [link, "linked 你好 2 200"],
  ]) {
    const page = await context.newPage();
    await page.goto(new URL(address, site.url).href);
    await (await loaded(page)).click("#run");
    await untilState(page, "ended");
    assert.equal(await page.innerText("#printed"), printed);
  }
});

test("GBK's characters are drawn in a font of the browser's own", async (t) => {
  // A system may lack Chinese fonts, but every one has Cyrillic, which GBK has too.
  const { page, site } = await student(t);
  const source = `int main() { initwindow(64, 32); outtextxy(0, 0, "Ш"); printf("\\n%d", textwidth("Ш")); }`;
  await run(page, source, "ended");
  assert.deepEqual(
    [await page.textContent("#printed"), await page.innerText("#notices")],
    ["\n16", ""],
  );
  const file = await web.downloaded(t, page, () => page.click("#picture"));
  const { data, width } = PNG.sync.read(fs.readFileSync(file));
  const isLit = (/** @type {number} */ x, /** @type {number} */ y) => data[4 * (y * width + x)] > 0;
  // Code page 437 would have ║ at the right, whose lines run through the whole height.
  const columns = [...Array(16).keys()].map(
    (x) => [...Array(16).keys()].filter((y) => isLit(x, y)).length,
  );
  assert.ok(Math.max(...columns) > 8 && Math.max(...columns) < 16, String(columns));
  assert.deepEqual(
    site.requests.filter((name) => name.includes("unifont")),
    [],
  );
});

test("without storage it says so, and still has each program of the tab", async (t) => {
  const { context, tab } = await student(t);
  await context.addInitScript("indexedDB.open = () => { throw new Error('switched off'); }");
  const page = await tab();
  await page.fill("#text", "mine");
  await untilText(page, MESSAGE, /storage is full or switched off/);
  await web.drop(page, "house.txt", "main() {}");
  await untilEditor(page, "main() {}");
  await untilText(page, "#programs", /house\.c.*\n.*cells\.c · /);
  await page.selectOption("#programs", { index: 1 });
  await untilEditor(page, "mine");
});

for (const [way, phone] of Object.entries({ upright: web.UPRIGHT, sideways: web.SIDEWAYS })) {
  test(`a phone, ${way}, has the screen and its keys in view`, async (t) => {
    const { page } = await student(t, phone);
    await run(page, KEYS, "waiting");
    const boxes = await page.$$eval("#frame, #keys :is(button, select), #controls button", (all) =>
      all.map((each) => each.getBoundingClientRect().toJSON()),
    );
    for (const box of boxes) {
      const { width, height } = phone.viewport;
      const isInView = box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
      assert.ok(isInView && Math.min(box.width, box.height) >= 44, JSON.stringify(box));
    }
    await page.getByRole("button", { name: "↑" }).tap();
    await page.selectOption("#more-keys", "F1");
    await page.tap("#keyboard");
    await page.keyboard.insertText("Hi");
    await page.getByRole("button", { name: "Esc", exact: true }).tap();
    await untilState(page, "ended");
    assert.equal(await page.textContent("#printed"), "0 72 0 59 72 105 ");
  });
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`in ${name}, a program is kept, runs and gets its keys`, async (t) => {
    const site = await web.serve();
    t.after(site.stop);
    const send = await launch(t);
    /** @param {string} code */
    const evaluate = (code) =>
      send("ExecuteScript", { script: "return window.eval(arguments[0])", args: [code] });
    /** @param {string} code */
    const until = (code) => web.eventually(() => evaluate(code));
    const find = (/** @type {string} */ id) => `document.getElementById("${id}")`;

    await send("Navigate", { url: `${site.url}run.html?lang=en` });
    await until(`${find("loading")}.hidden`);
    await evaluate(`${find("text")}.value = ${JSON.stringify(KEYS)};
      ${find("text")}.dispatchEvent(new Event("input"))`);
    await until(`${find("programs")}.length === 2`);
    await send("Navigate", { url: `${site.url}run.html` });
    await until(`${find("loading")}.hidden`);
    await evaluate(`${find("run")}.click()`);
    await until(`document.body.dataset.state === "waiting"`);
    const [left, escape] = ["\ue012", "\ue00c"];
    const actions = ["a", left, escape].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    await send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
    await until(`document.body.dataset.state === "ended"`);
    assert.equal(await evaluate(`${find("printed")}.textContent`), "97 0 75 ");
  });
}
