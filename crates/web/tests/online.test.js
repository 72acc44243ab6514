// Rooms on the real server: the page against a real window, and against another page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { start, startServer, visit } from "./server.js";
import * as web from "./support.js";

const browser = await web.launchChromium();
after(() => browser.close());

/** @type {(state: any) => number} */
const stones = (state) => (String(state.board).match(/[XO]/g) ?? []).length;

test("a window plays Gomoku against the page, which is reloaded on the way", async (t) => {
  const link = `${(await startServer(t)).address}/r/window-and-page`;
  const screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"];
  const home = web.scratch(t);
  const env = { DISPLAY: `:${await start(t, screen).nextLine()}`, FANGKUAI_HOME: home };
  const record = path.join(home, "match.replay");
  const page = await visit(t, browser, link.replace("/r/", "/?game=gomoku&rule=standard&room="));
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
  const host = await visit(t, browser, (await startServer(t)).address);
  for (const key of [...Array(5).fill("ArrowUp"), "Enter", "Enter"]) await host.keyboard.press(key);
  const { room } = await web.until(host, (state) => state.room?.connected);
  assert.match(room.link, /\/r\/[A-Z0-9]{6}$/);
  const phone = await visit(t, browser, room.link, web.UPRIGHT);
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
