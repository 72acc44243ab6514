// Firefox and WebKitGTK, each behind the WebDriver commands that the tests need.

/** @import { ChildProcess } from "node:child_process" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { eventually } from "./support.js";

/** @typedef {(command: keyof typeof PATHS, parameters?: object) => Promise<any>} Driver */

/** Each command by its name in Firefox's Marionette, with its path in WebDriver's HTTP. */
const PATHS = {
  Navigate: "url",
  Refresh: "refresh",
  ExecuteScript: "execute/sync",
  PerformActions: "actions",
};

const FIREFOX_PREFS = {
  "marionette.port": 0,
  // With no names, it reaches only the test's own server.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "intl.accept_languages": "en",
};

/**
 * Runs programs in a home folder of their own, and ends them with the test.
 * @param {TestContext} test
 */
function sandbox(test) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "fangkuai-web-"));
  /** @type {ChildProcess[]} */
  const children = [];
  test.after(() => {
    for (const { pid, exitCode } of children) {
      if (pid && exitCode === null)
        process.kill(-pid, pid === children[0].pid ? "SIGTERM" : "SIGKILL");
    }
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 20 });
  });
  /** @type {(program: string, args: string[], more?: object) => ChildProcess} */
  function run(program, args, more = {}) {
    const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", ...more };
    const child = spawn(program, args, {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    children.push(child);
    return child;
  }
  return { home, run };
}

/** @type {(test: TestContext) => Promise<Driver>} */
export async function firefox(test) {
  const { home, run } = sandbox(test);
  const prefs = Object.entries(FIREFOX_PREFS).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  fs.writeFileSync(path.join(home, "user.js"), prefs.join(""));
  run("firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", home]);
  const portFile = path.join(home, "MarionetteActivePort");
  const port = await eventually(async () => fs.existsSync(portFile) && +fs.readFileSync(portFile));
  const socket = net.connect(Number(port), "127.0.0.1");
  test.after(() => socket.destroy());
  const chunks = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);
  /** A message is its length, a colon and JSON. */
  async function receive() {
    for (;;) {
      const start = unread.indexOf(":") + 1;
      const end = start + parseInt(unread.toString("latin1", 0, start));
      if (start > 0 && end <= unread.length) {
        const message = JSON.parse(unread.toString("utf8", start, end));
        unread = unread.subarray(end);
        return message;
      }
      unread = Buffer.concat([unread, (await chunks.next()).value]);
    }
  }
  /** @type {(command: string, parameters?: object) => Promise<any>} */
  async function send(command, parameters = {}) {
    const json = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = await receive();
    assert.equal(error, null);
    return result.value;
  }
  await receive();
  await send("NewSession");
  return send;
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @type {(test: TestContext) => Promise<Driver>} */
export async function webkit(test) {
  const { run } = sandbox(test);
  const screen = run("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
  const [display] = await once(/** @type {NodeJS.EventEmitter} */ (screen.stdout), "data");
  const port = await freePort();
  run("WebKitWebDriver", [`--port=${port}`], {
    DISPLAY: `:${parseInt(display)}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const server = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${server}/status`).catch(() => null));
  /** @type {(place: string, parameters: object) => Promise<any>} */
  async function post(place, parameters) {
    const reply = await fetch(server + place, { method: "POST", body: JSON.stringify(parameters) });
    const { value } = await reply.json();
    assert.ok(reply.ok, JSON.stringify(value));
    return value;
  }
  const { sessionId } = await post("/session", { capabilities: {} });
  return (command, parameters = {}) => post(`/session/${sessionId}/${PATHS[command]}`, parameters);
}
