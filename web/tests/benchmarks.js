// The page's size, frame rate and engine, beside the native build. `docs/browser.md` has the command.

/** @import { Page } from "playwright-core" */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as web from "./support.js";

const RUNS = 5;
const SLOWDOWN = 4;
const PLAY_SECONDS = 20;

/** @type {(numbers: number[], share: number) => number} */
const quantile = (numbers, share) =>
  numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))];

const [browser, site] = await Promise.all([web.launchChromium(), web.serve()]);

/** @param {string} query */
async function open(query) {
  const context = await browser.newContext({
    viewport: { width: 640, height: 480 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  await page.goto(site.url + query);
  return web.ready(page);
}

async function size() {
  const page = await open("?game=tetris&mode=marathon&lang=zh");
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  console.log(
    `before the first game: ${(web.gzippedSize(site.requests) / 1024).toFixed(0)} KiB gzipped`,
  );
  await page.close();
}

/** Plays with a key every few frames, and times each frame's work. @param {Page} page */
function playTetris(page) {
  return page.evaluate(async (seconds) => {
    const arcade = /** @type {any} */ (window).fangkuai;
    const keys = [
      "ArrowLeft",
      "x",
      "ArrowRight",
      "ArrowLeft",
      "c",
      "z",
      " ",
      "ArrowRight",
      "ArrowRight",
      " ",
    ];
    /** @type {number[][]} */
    const [times, work] = [[], []];
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        const start = performance.now();
        callback(time);
        work.push(performance.now() - start);
      });
    while (times.length < 2 || times[times.length - 1] - times[0] < seconds * 1000) {
      times.push(await new Promise((resolve) => request(resolve)));
      if (times.length % 4) continue;
      const key = arcade.state().phase === "over" ? "r" : keys[(times.length / 4) % keys.length];
      for (const type of ["keydown", "keyup"])
        document.body.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
    }
    return { rate: (1000 * (times.length - 1)) / (times[times.length - 1] - times[0]), work };
  }, PLAY_SECONDS);
}

async function frames() {
  const page = await open("?game=tetris&mode=marathon&seed=1");
  await (
    await page.context().newCDPSession(page)
  ).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  const { rate, work } = await playTetris(page);
  const [median, slow] = [0.5, 0.99].map((share) => quantile(work, share).toFixed(1));
  console.log(
    `Tetris at 1/${SLOWDOWN} speed: ${rate.toFixed(1)} frames/s, ${median} ms each, 99% within ${slow} ms`,
  );
  await page.close();
}

/** Takes turns between the two, and compares the best time of each. */
async function engine() {
  const page = await open("?script=-");
  const native = path.join(path.dirname(web.PROGRAM), "pbrain-fangkuai");
  const build = String(fs.readdirSync(web.SITE).find((name) => name.startsWith("build-")));
  await page.evaluate(`(async () => {
    const { Background } = await import("./${build}/background.js");
    const bytes = await (await fetch("${build}/fangkuai.wasm")).arrayBuffer();
    window.worker = new Background(await WebAssembly.compile(bytes));
    await worker.run("bench");
  })()`);
  const sides = {
    native: async () =>
      Number(/(\d+) nodes/.exec(execFileSync(native, ["bench"], { encoding: "utf8" }))?.[1]),
    worker: () => page.evaluate(`worker.run("bench").then(({ value }) => value)`),
  };
  /** @type {Record<string, number>} */
  const best = {};
  for (let run = 0; run < RUNS; run += 1) {
    for (const [name, search] of Object.entries(sides)) {
      const start = performance.now();
      const nodes = await search();
      best[name] = Math.min(best[name] ?? Infinity, performance.now() - start);
      if (run === RUNS - 1)
        console.log(`engine, ${name}: ${nodes} nodes in ${best[name].toFixed(0)} ms`);
    }
  }
  console.log(`engine: ${((100 * best.native) / best.worker).toFixed(0)}% of the native speed`);
}

try {
  await size();
  await frames();
  await engine();
} finally {
  await browser.close();
  site.stop();
}
