// A plain file server on loopback, Chromium, and the desktop program to compare with.

/** @import { Page, BrowserContext, BrowserContextOptions } from "playwright-core" */
/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
const TARGETS = process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target");
export const SITE = process.env.FANGKUAI_SITE ?? path.join(TARGETS, "site");
export const PROGRAM = process.env.FANGKUAI_PROGRAM ?? path.join(TARGETS, "debug/fangkuai");

export const UPRIGHT = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 844, height: 390 } };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const PATIENCE_MS = Number(process.env.PATIENCE ?? 60_000);
const FOLDER = "/some/folder/";
/** @type {Record<string, string>} Only the MIME types that every file server knows. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export async function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves a folder, which may be changed, and lists what was asked for. Like many servers, it sends `Vary`. */
export async function serve(folder = SITE) {
  /** @type {string[]} */
  const requests = [];
  const server = http.createServer((request, response) => {
    const name =
      new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(FOLDER, "") || "index.html";
    requests.push(name);
    fs.readFile(path.join(site.folder, name), (error, bytes) => {
      const type = TYPES[path.extname(name)] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "content-type": type, vary: "Origin" }).end(bytes);
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const url = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}${FOLDER}`;
  const site = { folder, url, requests, stop: () => void server.close().closeAllConnections() };
  return site;
}

/** @type {ReturnType<typeof launchChromium> | undefined} */
let browser;

export async function closeChromium() {
  await (await browser)?.close();
}

/**
 * A new visitor, whose test fails on any error in the console or request to another server.
 * @param {TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function visitor(test, options = {}) {
  const site = await serve();
  const context = await (
    await (browser ??= launchChromium())
  ).newContext({
    viewport: { width: 640, height: 480 },
    locale: "en-GB",
    // It would fetch the whole site for every visitor.
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const errors = [];
  context.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("request", (request) => {
    if (!request.url().includes(site.url)) errors.push(request.url());
  });
  test.after(async () => {
    await context.close();
    site.stop();
    assert.deepEqual(errors, []);
  });
  /** Opens a new tab on a query, or on a whole address. */
  async function open(address = "") {
    const page = await context.newPage();
    await page.goto(new URL(address, site.url).href);
    return ready(page);
  }
  return { site, context, errors, open };
}

/** @param {Page} page */
export async function ready(page) {
  await page.waitForFunction(() => "fangkuai" in window);
  return page;
}

/** @type {(page: Page) => Promise<any>} */
export const state = (page) => page.evaluate("fangkuai.state()");

/**
 * Waits until something comes true, and returns it.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => unknown} holds
 */
export async function eventually(read, holds = Boolean) {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    const value = await read();
    if (holds(value)) return value;
    assert.ok(Date.now() < deadline, `never ${holds}: ${JSON.stringify(value)}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** @type {(page: Page, holds: (state: any) => unknown) => Promise<any>} */
export const until = (page, holds) => eventually(() => state(page), holds);
/** @type {(page: Page, phase: string) => Promise<any>} */
export const untilPhase = (page, phase) => until(page, (state) => state.phase === phase);

/** Waits until the events so far have had their tick. @param {Page} page */
export async function settle(page) {
  for (let frame = 0; frame < 3; frame += 1)
    await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** The page's message, or else the refusal in the frame. @param {Page} page */
export async function message(page) {
  const place = (await page.isVisible("#message")) ? "#message p" : "#refusal";
  return (await page.textContent(place)) ?? "";
}

/** @type {(page: Page, pattern: RegExp) => Promise<unknown>} */
export function untilMessage(page, pattern) {
  return eventually(
    () => message(page),
    (text) => pattern.test(text),
  );
}

/** Presses one of the page's buttons. @type {(page: Page, name: string) => Promise<void>} */
export async function useTool(page, name) {
  if (!(await page.isVisible("#tools"))) await page.keyboard.press("F9");
  await page.getByRole("button", { name, exact: true }).click();
}

/** @type {(test: TestContext, page: Page, action: () => Promise<unknown>) => Promise<string>} */
export async function downloaded(test, page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const file = path.join(scratch(test), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** @type {(page: Page, name: string, contents: string | Buffer) => Promise<void>} */
export function drop(page, name, contents) {
  const base64 = Buffer.from(contents).toString("base64");
  return page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
      );
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [name, base64],
  );
}

/** @param {TestContext} test */
export function scratch(test) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fangkuai-web-"));
  test.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** The desktop program's output. @type {(args: string[], how?: {input?: string, home?: string, cwd?: string}) => string} */
export function desktop(args, { input, home, cwd } = {}) {
  const env = { LC_ALL: "C", ...(home && { FANGKUAI_HOME: home }) };
  return execFileSync(PROGRAM, args, { input, cwd, env, encoding: "utf8" });
}

/** @type {(actual: Buffer, expected: Buffer, what: string) => void} */
export function assertSamePicture(actual, expected, what) {
  const [one, other] = [actual, expected].map((bytes) => PNG.sync.read(bytes));
  assert.deepEqual([one.width, one.height], [other.width, other.height], what);
  if (one.data.equals(other.data)) return;
  const first = one.data.findIndex((byte, index) => byte !== other.data[index]) >> 2;
  assert.fail(
    `${what}: the first pixel to differ is ${first % one.width},${Math.floor(first / one.width)}`,
  );
}

/** @type {Record<string, string>[] | undefined} */
let listedModes;

/**
 * Every game and mode, as the desktop program's help lists them.
 * @returns {Record<string, string>[]}
 */
export function allModes() {
  return (listedModes ??= ["tetris", "snake", "typing", "gomoku"].flatMap((game) => {
    const [, listed = ""] =
      /--mode <MODE>([^]*?)\n\s+(-\w, )?--\w/.exec(desktop([game, "--help"])) ?? [];
    const modes = [...listed.matchAll(/^\s+- ([\w-]+):/gm)].map(([, mode]) => mode);
    return modes.length > 0 ? modes.map((mode) => ({ game, mode })) : [{ game }];
  }));
}

/** @type {(name: string) => Buffer} */
export const sample = (name) => fs.readFileSync(path.join(ROOT, "tests/data/compat", name));

/** @param {string[]} names Files of the site. */
export function gzippedSize(names) {
  const sizes = [...new Set(names)].map(
    (name) => gzipSync(fs.readFileSync(path.join(SITE, name))).length,
  );
  return sizes.reduce((sum, size) => sum + size);
}

/** @type {(page: Page, name: string) => Promise<void>} */
export async function openFromMenu(page, name) {
  const rowsUp = ["settings", "scores", "class", "players"].indexOf(name) + 1;
  await reload(page);
  for (let row = 0; row < rowsUp; row += 1) await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await until(page, ({ mode }) => mode === name);
}

/** Goes from the menu to the line for a new player's name. @param {Page} page */
export async function openNameLine(page) {
  await openFromMenu(page, "players");
  await page.keyboard.press("n");
  await page.waitForFunction(() => document.activeElement?.id === "typed");
}

/** @type {(page: Page, text: string) => Promise<void>} */
export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Pastes a list into the screen of players. @type {(page: Page, names: string[]) => Promise<void>} */
export async function addPlayers(page, names) {
  await openFromMenu(page, "players");
  await paste(page, names.join("\r\n"));
  await page.keyboard.press("Enter");
  await settle(page);
}

/** Drops a word list on a title, and accepts its table. @type {(page: Page, name: string, contents: string | Buffer) => Promise<void>} */
export async function openList(page, name, contents) {
  await drop(page, name, contents);
  await until(page, ({ mode }) => mode === "review");
  await page.keyboard.press("Enter");
  await until(page, ({ game }) => game === "typing");
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await ready(page);
}

/** @param {Page} page */
export async function copiedLink(page) {
  await useTool(page, "Copy a link");
  await untilMessage(page, /copied/);
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Plays the classic Tetris to its end. @param {Page} page */
export async function loseAtTetris(page) {
  await page.keyboard.press("Enter");
  await eventually(
    () => page.keyboard.press("Space").then(() => state(page)),
    ({ phase }) => phase === "over",
  );
}

/**
 * Every button is on the screen, clear of the frame and the others, and of at least this size.
 * @type {(page: Page, least: number) => Promise<void>}
 */
export async function assertRoomForAll(page, least) {
  const boxes = await page.$$eval("#frame, .pad button, #more, #tools button", (all) =>
    all
      .filter((each) => each.checkVisibility())
      .map((each) => ({ name: each.ariaLabel, ...each.getBoundingClientRect().toJSON() })),
  );
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  boxes.forEach((box, index) => {
    const where = `${page.url()} ${JSON.stringify(box)}`;
    assert.ok(box.left >= -1 && box.top >= -1, where);
    assert.ok(box.right <= width + 1 && box.bottom <= height + 1, where);
    assert.ok(Math.min(box.width, box.height) >= least, where);
    for (const other of boxes.slice(0, index)) {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      assert.ok(across < 1 || down < 1, where);
    }
  });
}

/** Picks files under "Bring in data". @type {(page: Page, files: [string, string | Buffer][]) => Promise<void>} */
export async function bringIn(page, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    useTool(page, "Bring in data"),
  ]);
  await chooser.setFiles(
    files.map(([name, contents]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(contents),
    })),
  );
}
