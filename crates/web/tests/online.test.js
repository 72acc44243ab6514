// Rooms on the real server: the page against a real window, and against another page.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import * as web from "./support.js";

const SERVER = path.join(path.dirname(web.PROGRAM), "fangkuai-server");
const browser = await web.launchChromium();
after(() => browser.close());

/**
 * Starts a program that ends with the test.
 * @param {TestContext} t
 * @param {string[]} command
 * @param {Record<string, string>} env
 */
function start(t, [program, ...args], env = {}) {
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  t.after(() => (child.kill(), ended));
  return { firstLine: once(createInterface(child.stdout), "line").then(([line]) => String(line)) };
}

/** Returns the server's address. @param {TestContext} t */
async function startServer(t) {
  const flags = ["--listen", "127.0.0.1:0", "--site", web.SITE, "--data", web.scratch(t)];
  return (await start(t, [SERVER, ...flags]).firstLine).replace(/.*http/, "http");
}

/** @type {(t: TestContext, address: string, options?: BrowserContextOptions) => Promise<any>} */
async function visit(t, address, options = { viewport: { width: 640, height: 480 } }) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  return web.ready(page);
}

/** @type {(state: any) => number} */
const stones = (state) => (String(state.board).match(/[XO]/g) ?? []).length;

test("a window plays Gomoku against the page, which is reloaded on the way", async (t) => {
  const link = `${await startServer(t)}/r/window-and-page`;
  const screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"];
  const home = web.scratch(t);
  const env = { DISPLAY: `:${await start(t, screen).firstLine}`, FANGKUAI_HOME: home };
  const record = path.join(home, "match.replay");
  const page = await visit(t, link.replace("/r/", "/?game=gomoku&rule=standard&room="));
  await web.until(page, (state) => state.room?.connected);
  const flags = ["--room", link, "--player", "Ann", "--mute", "--scale", "1", "--record", record];
  start(t, [web.PROGRAM, "gomoku", ...flags], env);
  /** @param {string[]} args */
  const xdotool = (...args) => execFileSync("xdotool", args, { env: { ...process.env, ...env } });

  await web.until(page, (state) => state.room.players.length === 2);
  xdotool("mousemove", "630", "5", "key", "Return");
  await web.until(page, (state) => state.room.members[1].ready);
  await page.keyboard.press("Enter");
  await web.until(page, (state) => state.tick > 60);
  xdotool("key", "Up", "Up");
  for (let placed = 0; placed < 8; placed += 2) {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    const { tick } = await web.until(page, (state) => stones(state) === placed + 1);
    // The window has no state to ask, so it gets a second to see the stone.
    await web.until(page, (state) => state.tick > tick + 60);
    xdotool("key", "Right", "Return");
    await web.until(page, (state) => stones(state) === placed + 2);
    if (placed === 2) {
      await page.reload();
      await web.until(await web.ready(page), (state) => stones(state) === 4);
    }
  }
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const seen = await web.untilPhase(page, "over");
  assert.deepEqual([seen.winner, seen.rule, seen.room.seat], ["black", "standard", 0]);
  await web.eventually(async () => fs.existsSync(record));
  const verified = JSON.parse(web.desktop(["replay", record, "--verify"]));
  assert.deepEqual({ ...seen, ...verified }, seen);
});

test("a phone follows a link, and plays Tetris by its pads", async (t) => {
  const host = await visit(t, await startServer(t));
  for (const key of [...Array(5).fill("ArrowUp"), "Enter", "Enter"]) await host.keyboard.press(key);
  const { room } = await web.until(host, (state) => state.room?.connected);
  assert.match(room.link, /\/r\/[A-Z0-9]{6}$/);
  const phone = await visit(t, room.link, web.UPRIGHT);
  await web.until(host, (state) => state.room.players.length === 2);
  await host.keyboard.press("Enter");
  await phone.getByRole("button", { name: "Ready", exact: true }).tap();
  await web.until(phone, (state) => state.tick > 0);
  await phone.getByRole("button", { name: "Hard drop", exact: true }).tap();
  await web.until(host, (state) => state.fields?.[1].pieces === 1);
  await host.keyboard.press("Escape");
  await host.keyboard.press("Enter");
  assert.deepEqual((await web.untilPhase(phone, "over")).places, [2, 1]);
});
