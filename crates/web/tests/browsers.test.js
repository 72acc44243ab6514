// The page's main jobs in Firefox and WebKit.

/** @import { Driver } from "./drivers.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox, webkit } from "./drivers.js";
import * as web from "./support.js";

const KEYS = { enter: "\ue007", escape: "\ue00c", f9: "\ue039" };

/** Notes what the page hands out, and whether the browser has let it. */
const WATCH = `
  const makeUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), makeUrl(blob));
  HTMLAnchorElement.prototype.click = () => {};
  HTMLInputElement.prototype.click = () => (window.pickedWithin = window.event?.type);`;

/** @param {Driver} send */
function user(send) {
  /** Runs a script as the page's own. @param {string} code */
  const run = (code) =>
    send("ExecuteScript", { script: "return window.eval(arguments[0])", args: [code] });
  /** @type {(code: string, holds?: (value: any) => unknown) => Promise<any>} */
  const until = (code, holds) => web.eventually(() => run(code), holds);
  /** @param {(state: any) => unknown} holds */
  const untilState = (holds) => until("window.fangkuai?.state()", (state) => state && holds(state));
  /** @param {string[]} keys */
  function press(...keys) {
    const actions = keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
  }
  /** @param {string} name */
  async function useTool(name) {
    const find = `[...document.querySelectorAll("#tools button")].find((b) => b.textContent === "${name}")`;
    if (!(await run(`${find}.offsetWidth`))) await press(KEYS.f9);
    const [x, y] = await run(
      `(({ x, y }) => [x + 9, y + 9].map(Math.round))(${find}.getBoundingClientRect())`,
    );
    const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", x, y }, ...click];
    await send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
  /** @type {(name: string, text: string) => Promise<unknown>} */
  const drop = (name, text) =>
    run(`void document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }),
      { dataTransfer: { files: [new File([${JSON.stringify(text)}], "${name}")] } }))`);
  return { run, until, untilState, press, useTool, drop };
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`in ${name}, a round is played, resumed, linked and carried, and a file opens`, async (t) => {
    const [site, elsewhere] = [await web.serve(), await web.serve()];
    t.after(() => [site, elsewhere].forEach(({ stop }) => stop()));
    const send = await launch(t);
    const { run, until, untilState, press, useTool, drop } = user(send);

    await send("Navigate", { url: `${site.url}?game=gomoku&level=1&lang=en` });
    await untilState(({ game }) => game === "gomoku");
    await press(KEYS.enter, " ");
    const { board } = await untilState(({ board }) => board.join("").includes("O"));
    /** @param {any} state */
    const hasTheBoard = (state) => String(state.board) === String(board);
    await send("Refresh");
    await untilState((state) => hasTheBoard(state) && state.phase === "paused");

    await run(`${WATCH}; null`);
    await useTool("Copy a link");
    await until(`document.querySelector("#message p").textContent`, (text) => /copied/.test(text));
    const link = new URL(await until("location.hash && location.href"));
    await useTool("Save all data");
    const data = await until("window.saved");

    await drop("maze.snk", "########\n#      #\n# d>D *#\n#      #\n########\n");
    assert.equal((await untilState(({ game }) => game === "snake")).board.length, 5);
    await press("o");
    await untilState(({ mode }) => mode === "files");
    await press("\ue015", KEYS.enter);
    assert.equal(await until("window.pickedWithin"), "keydown");

    await send("Navigate", { url: elsewhere.url + link.hash });
    await untilState(hasTheBoard);
    await drop("data.json", data);
    await untilState(({ mode }) => mode === "imported");
    await press(KEYS.enter);
    await untilState(({ mode }) => mode === "menu");
    await send("Navigate", { url: `${elsewhere.url}?game=gomoku` });
    // The imported player is beside the one who came with this browser, so the page may ask.
    if ((await untilState(() => true)).mode === "who") await press(KEYS.escape);
    await untilState(hasTheBoard);
  });
}
