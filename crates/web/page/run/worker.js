// Compiles and runs one program, so that nothing it does can stall the page. `runner.js` is the
// other end. A report is sent only once the page has taken the last, so none pile up.

/** @import { Bytes, Call } from "../wasm.js" */
import { connect } from "../wasm.js";
import { glyph } from "./glyph.js";

/** @typedef {{file: string, line: number, column: number}} Place */
/** @typedef {{isError: boolean, needsCompiler?: boolean, place?: Place, text: string[]}} Notice */
/** @typedef {{name: string, type: string, value: string, isGlobal: boolean}} Variable */
/** @typedef {{place: Place | null, calls: string[], variables: Variable[]}} Inspection */
/** @typedef {"running" | "waiting" | "paused" | "ended" | "stopped" | "crashed" | "faulty"} State */
/**
 * @typedef {object} Report
 * @property {State} state
 * @property {boolean} byLine
 * @property {string[]} dialect
 * @property {Notice[]} notices
 * @property {string} printed
 * @property {number} tone
 * @property {{width: number, height: number, bytes: Bytes}} [frame]
 * @property {Inspection} [inspection]
 * @property {{name: string, bytes: Bytes | null}[]} files
 */

/** The page's messages are heard at least this often. */
const TURN_MS = 8;
const LONGEST_REST_MS = 16;
/** How often the screen is sent: when the program has finished drawing, when not, and for the cursor's blinking. */
const FRAME_MS = { whole: 15, unfinished: 30, unchanged: 250 };
const FILES_MS = 1000;

/** @type {Call} */
let call;
/** @type {State} */
let state = "paused";
let [byLine, speed] = [false, 1];
/** What the page has yet to be told. */
const news = { dialect: ["", ""], notices: /** @type {Notice[]} */ ([]), printed: "", tone: 0 };
/** The state, tone and count of changes in the last report, and when it and the files were sent. */
const sent = { state: "", tone: 0, changes: -1, time: 0, filesTime: 0 };
let [changes, isWhole, isWanted] = [0, true, true];
/** When the machine last ran, and when it first drew what has not been sent. */
let [advancedAt, changedAt] = [0, 0];
let timer = 0;

/** A timer that is set within a timer's task waits 4 ms or more, so each turn is a message's task. */
const turns = new MessageChannel();
let isTurnDue = false;

const isGoing = () => state === "running" || state === "waiting";

/** @param {number} ms */
function turnIn(ms) {
  clearTimeout(timer);
  if (isTurnDue) return;
  if (ms > 0) return void (timer = self.setTimeout(turnIn, Math.ceil(ms), 0));
  isTurnDue = true;
  turns.port1.postMessage(null);
}

/** Returns why the machine stopped, and for how long it wants to rest. */
function advance() {
  const now = performance.now();
  const { value } = call("advance", { seconds: (now - advancedAt) / 1000, speed, byLine });
  advancedAt = now;
  news.notices.push(...value.notices);
  news.printed += value.printed;
  news.tone = value.tone;
  if (changes === sent.changes) changedAt = now;
  ({ changes, isWhole } = value);
  return value;
}

function turn() {
  isTurnDue = false;
  if (!isGoing()) return;
  const until = performance.now() + TURN_MS;
  let { stop, restMs } = advance();
  while (stop === "busy" && performance.now() < until) ({ stop, restMs } = advance());
  if (stop === "ended" || stop === "crashed") return end(stop);
  state = stop === "nextLine" ? "paused" : stop === "waits" ? "waiting" : "running";
  if (state === "paused") sent.state = "";
  else turnIn(stop === "waits" ? LONGEST_REST_MS : Math.min(restMs, LONGEST_REST_MS));
  report();
}

/** @param {State} how */
function end(how) {
  state = how;
  call("end");
  report();
}

function changedFiles() {
  const files = [];
  for (let next = call("changedFile"); next.value; next = call("changedFile")) {
    files.push({ name: next.value.name, bytes: next.value.isRemoved ? null : next.bytes });
  }
  return files;
}

function isReportDue() {
  if (state !== sent.state) return true;
  if (!isGoing()) return false;
  const now = performance.now();
  if (news.tone !== sent.tone) return true;
  if (changes === sent.changes) return now >= sent.time + FRAME_MS.unchanged;
  return now >= (isWhole ? sent.time + FRAME_MS.whole : changedAt + FRAME_MS.unfinished);
}

function report() {
  if (!isWanted || !isReportDue()) return;
  const time = performance.now();
  /** @type {Report} */
  const report = { ...news, state, byLine, files: [] };
  if (state !== "faulty") {
    const { value, bytes } = call("frame");
    report.frame = { ...value, bytes };
    if (state !== "running") report.inspection = call("inspect").value;
    if (state !== "running" || time > sent.filesTime + FILES_MS) {
      report.files = changedFiles();
      sent.filesTime = time;
    }
  }
  self.postMessage({ report }, { transfer: report.frame ? [report.frame.bytes.buffer] : [] });
  Object.assign(sent, { state, tone: news.tone, changes, time });
  Object.assign(news, { notices: [], printed: "" });
  isWanted = false;
}

/** @type {Record<string, (args: any) => unknown>} */
const COMMANDS = {
  async start({ module, files, dialect, localTime }) {
    call = await connect(module, { glyph });
    for (const { name, kind, bytes } of files) call("addFile", { name, kind }, bytes);
    const { runs, ...build } = call("start", { dialect, localTime }).value;
    Object.assign(news, build);
    if (runs) return;
    state = "faulty";
    report();
  },
  /** @param {{byLine: boolean}} how */
  go(how) {
    if (state !== "paused" && !isGoing()) return;
    [state, byLine, advancedAt] = ["running", how.byLine, performance.now()];
    turnIn(0);
  },
  pause() {
    if (!isGoing()) return;
    state = "paused";
    report();
  },
  stop: () => (state === "paused" || isGoing()) && end("stopped"),
  speed: (args) => (speed = args.speed),
  input(event) {
    if (state === "faulty") return;
    call("input", event);
    if (state === "waiting") turnIn(0);
  },
  png: () => self.postMessage({ png: call("png").bytes }),
  taken() {
    isWanted = true;
    if (!isGoing()) report();
  },
};

/** Each task waits for the one before it, since starting takes several. */
let queue = Promise.resolve();

/** @param {() => unknown} task */
function perform(task) {
  queue = queue.then(task).then(
    () => {},
    (error) => self.postMessage({ failure: String(error.message) }),
  );
}

turns.port2.onmessage = () => perform(turn);
self.onmessage = ({ data: { name, args } }) => perform(() => COMMANDS[name](args));
