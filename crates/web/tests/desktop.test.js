// The page against the desktop program: the same frames and states, and each other's files.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as web from "./support.js";

after(web.closeChromium);

const PLAY = `png title
press enter
wait 90
press left
type the quick brown fox
press up
press space
wait 30
down right
wait 25
up right
click 150 200
press down space
wait 200
state
png playing
press esc
png paused
press enter
wait 1200
state
png later
frame upright
png upright`;

/** @type {(t: import("node:test").TestContext, page: any, args: string[], script: string) => Promise<any[]>} */
async function assertSameOnBoth(t, page, args, script) {
  const cwd = web.scratch(t);
  // The two sides play at the same time.
  const running = promisify(execFile)(web.PROGRAM, [...args, "--script", "-"], {
    cwd,
    env: { LC_ALL: "C" },
  });
  running.child.stdin?.end(script);
  const { states, pictures } = await page.evaluate(`fangkuai.script(${JSON.stringify(script)})`);
  const lines = (await running).stdout.trim();
  assert.deepEqual(
    states,
    lines.split("\n").map((line) => JSON.parse(line)),
  );
  assert.deepEqual(Object.keys(pictures).sort(), fs.readdirSync(cwd).sort());
  for (const [name, url] of Object.entries(pictures)) {
    const picture = Buffer.from(url.split(",")[1], "base64");
    web.assertSamePicture(
      picture,
      fs.readFileSync(path.join(cwd, name)),
      `${args.join(" ")}: ${name}`,
    );
  }
  await page.close();
  return states;
}

test("in a viewport of 640×480 the classic title is Borland's frame and nothing else", async (t) => {
  const page = await (await web.visitor(t)).open("?game=tetris");
  const borland = fs.readFileSync(path.join(web.ROOT, "screenshots/borland-tetris-title.png"));
  web.assertSamePicture(await page.screenshot(), borland, "the title");
});

test("a script gives the desktop's frames and states in every mode", async (t) => {
  const { open } = await web.visitor(t);
  for (const [index, { game, ...mode }] of web.allModes().entries()) {
    const flags = { ...mode, seed: String(2 ** 40 + index), lang: index % 2 ? "zh" : "en" };
    const page = await open(`?${new URLSearchParams({ game, ...flags, script: "-" })}`);
    const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
    // The analysis board's engine would think for minutes. The other modes compare its answers.
    const script = mode.mode === "analysis" ? PLAY.replace("enter", "enter h") : PLAY;
    const states = await assertSameOnBoth(t, page, [game, ...args], script);
    assert.ok(states[0].tick > 0, `${args} was not played`);
  }
});

test("the menu is the desktop's, with a name that needs the large font", async (t) => {
  const { open, site } = await web.visitor(t);
  const script = "png menu\npress up enter\npng last\npress esc up enter\npng other\nstate";
  await assertSameOnBoth(t, await open("?lang=zh&script=-"), ["--lang", "zh"], script);
  assert.ok(!site.requests.some((name) => name.includes("unifont-")), "fetched ahead");
  await assertSameOnBoth(t, await open("?player=魏鑫&script=-"), ["--player", "魏鑫"], script);
  assert.ok(site.requests.some((name) => name.includes("unifont-")));
});

test("every stored sample of a replay plays to the desktop's last state", async (t) => {
  const page = await (await web.visitor(t)).open();
  const compat = path.join(web.ROOT, "tests/data/compat");
  const names = fs.readdirSync(compat, { recursive: true, encoding: "utf8" });
  for (const name of names.filter((name) => /^replay-.*\.replay$/.test(name))) {
    const expected = JSON.parse(web.desktop(["replay", path.join(compat, name), "--verify"]));
    await web.drop(page, path.basename(name), web.sample(name));
    await web.until(page, ({ game, mode }) => game === expected.game && mode === expected.mode);
    await page.mouse.click(639, 458);
    const last = await web.until(page, ({ tick }) => tick === expected.tick);
    assert.deepEqual({ ...last, phase: "" }, { ...expected, phase: "" }, name);
    await page.keyboard.press("Escape");
    await web.until(page, ({ game }) => game === "menu");
  }
});

test("a round played here verifies on the desktop, and its GIF is the desktop's", async (t) => {
  const page = await (await web.visitor(t)).open("?game=tetris&mode=sprint&seed=3");
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  for (const key of ["ArrowLeft", "Space", "x", "Space", "c", "Space"])
    await page.keyboard.press(key);
  await web.settle(page);
  const replay = await web.downloaded(t, page, () => web.useTool(page, "Save the replay"));
  assert.deepEqual(JSON.parse(web.desktop(["replay", replay, "--verify"])), await web.state(page));
  assert.match(fs.readFileSync(replay, "utf8"), /\+left[^]*\+clockwise[^]*\+hold/);

  const gif = await web.downloaded(t, page, () => web.useTool(page, "Save a GIF"));
  web.desktop(["replay", replay, "--gif", `${replay}.gif`]);
  assert.ok(fs.readFileSync(gif).equals(fs.readFileSync(`${replay}.gif`)));
});

test("all data goes from the desktop to the page and back", async (t) => {
  const [home, back] = [web.scratch(t), web.scratch(t)];
  fs.cpSync(path.join(web.ROOT, "tests/data/compat/home-1"), home, { recursive: true });
  const archive = path.join(web.scratch(t), "all.fangkuai");
  web.desktop(["data", "export", archive], { home });

  const page = await (await web.visitor(t)).open("?lang=en");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    web.useTool(page, "Bring in data"),
  ]);
  await chooser.setFiles(archive);
  await web.until(page, ({ mode }) => mode === "imported");
  await web.ready(await page.reload().then(() => page));
  const saved = await web.downloaded(t, page, () => web.useTool(page, "Save all data"));
  web.desktop(["data", "import", saved], { home: back });

  /** @param {string} home */
  const scores = (home) => web.desktop(["scores", "--json"], { home }).replaceAll(home, "");
  assert.ok(JSON.parse(scores(home)).length > 0);
  assert.equal(scores(back), scores(home));
});
