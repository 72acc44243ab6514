// The page's size, frame rate and engine, beside the native build. `docs/browser.md` has the command.

/** @import { Page } from "playwright-core" */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as web from "./support.js";

const RUNS = 3;
const SLOWDOWN = 4;
const PLAY_SECONDS = 10;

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

/** @param {number} slowdown */
async function frames(slowdown) {
  const page = await open("?game=tetris&mode=marathon&seed=1");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.keyboard.press("Enter");
  await web.untilPhase(page, "playing");
  const busySeconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  };
  const before = await busySeconds();
  const { rate, work } = await playTetris(page);
  const cpu = (1000 * ((await busySeconds()) - before)) / work.length;
  const [median, slow] = [0.5, 0.99].map((share) => quantile(work, share).toFixed(1));
  console.log(`Tetris, slowed ${slowdown} times: ${rate.toFixed(1)} frames/s`);
  console.log(`  the page's thread: ${cpu.toFixed(1)} ms of CPU a frame`);
  console.log(`  a tick and its painting: ${median} ms, and 99% within ${slow} ms`);
  await page.close();
}

/** Takes turns between the two, and compares the least CPU time of each. */
async function engine() {
  const page = await open("?script=-");
  const native = path.join(path.dirname(web.PROGRAM), "pbrain-fangkuai");
  const build = String(fs.readdirSync(web.SITE).find((name) => name.startsWith("build-")));
  await page.evaluate(`(async () => {
    const { Background } = await import("./${build}/background.js");
    window.worker = new Background();
    await worker.run("bench");
  })()`);
  const session = await browser.newBrowserCDPSession();
  const pageSeconds = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const pages = processInfo.filter(({ type }) => type === "renderer");
    return pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const sides = {
    async native() {
      const timed = ["-c", 'TIMEFORMAT=%U; { time "$0" bench; } 2>&1', native];
      const words = execFileSync("bash", timed, { encoding: "utf8" }).trim().split(/\s/);
      return { nodes: Number(words[0]), seconds: Number(words.at(-1)) };
    },
    async worker() {
      const before = await pageSeconds();
      const nodes = await page.evaluate(`worker.run("bench").then(({ value }) => value)`);
      return { nodes, seconds: (await pageSeconds()) - before };
    },
  };
  const best = { native: Infinity, worker: Infinity };
  for (let run = 0; run < RUNS; run += 1) {
    for (const name of /** @type {const} */ (["native", "worker"])) {
      const { nodes, seconds } = await sides[name]();
      best[name] = Math.min(best[name], seconds);
      console.log(`engine, ${name}: ${nodes} nodes in ${seconds.toFixed(2)} s of CPU`);
    }
  }
  console.log(`engine: ${((100 * best.native) / best.worker).toFixed(0)}% of the native speed`);
}

try {
  const all = { size, frames: () => frames(1).then(() => frames(SLOWDOWN)), engine };
  const named = process.argv.slice(2);
  for (const [name, measure] of Object.entries(all)) {
    if (named.length === 0 || named.includes(name)) await measure();
  }
} finally {
  await browser.close();
  site.stop();
}
