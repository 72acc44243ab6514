// The real server, and visitors to it.

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import * as web from "./support.js";

const SERVER = path.join(path.dirname(web.PROGRAM), "fangkuai-server");

/**
 * Starts a program that ends with the test, if not before.
 * @param {TestContext} t
 * @param {string[]} command
 * @param {Record<string, string>} env
 */
export function start(t, [program, ...args], env = {}) {
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const stop = () => (child.kill(), ended);
  t.after(stop);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { stop, nextLine: async () => String((await lines.next()).value) };
}

/** @param {TestContext} t */
export async function startServer(t, listen = "127.0.0.1:0", data = web.scratch(t)) {
  const flags = ["--listen", listen, "--site", web.SITE, "--data", data];
  const { stop, nextLine } = start(t, [SERVER, ...flags]);
  const nextLink = async () => (await nextLine()).replace(/.*http/, "http");
  const [address, , teachersLink] = [await nextLink(), await nextLink(), await nextLink()];
  return { address, teachersLink, stop, again: () => startServer(t, new URL(address).host, data) };
}

/**
 * A browser's first tab, whose scripts must not fail.
 * @type {(t: TestContext, browser: Browser, options: BrowserContextOptions) => Promise<Page>}
 */
export async function newTab(t, browser, options) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/** @type {(t: TestContext, browser: Browser, address: string, options?: BrowserContextOptions) => Promise<Page>} */
export async function visit(
  t,
  browser,
  address,
  options = { viewport: { width: 640, height: 480 } },
) {
  const page = await newTab(t, browser, options);
  await page.goto(address);
  return web.ready(page);
}
