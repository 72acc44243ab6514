// Running, pausing, stepping and stopping, and showing where the program is.

/** @import { Mark } from "./editor.js" */
/** @import { Notice, Place, Report, State } from "./worker.js" */
import { canvas, element, input } from "../dom.js";
import { download } from "../files.js";
import { fill } from "../words.js";
import * as desk from "./desk.js";
import { placeCursor, scrollToLine, showMarks } from "./editor.js";
import { listenToInput } from "./input.js";
import * as panels from "./panels.js";
import { fileNamed, isUnit, mainFile } from "./program.js";
import { Runner } from "./runner.js";
import { clearScreen, playTone, showFrame } from "./screen.js";
import { say } from "./words.js";

/** @type {WebAssembly.Module} */
let module;
/** @type {Runner | undefined} */
let runner;
/** Rises with each start, so that of two quick ones only the later runs. */
let starts = 0;

const beforeRun = () => ({
  /** @type {State | "idle" | "compiling"} */
  state: "idle",
  /** @type {string[] | undefined} */
  dialect: undefined,
  /** @type {Notice[]} */
  notices: [],
  /** @type {Place | null | undefined} */
  place: undefined,
  /** The variables in view, as JSON. */
  inspected: "",
  /** Once the text has changed, the lines of this run are no longer its lines. */
  isEdited: false,
  hasPicture: false,
});
let run = beforeRun();

const isLive = () => ["compiling", "running", "waiting", "paused"].includes(run.state);

function statusText() {
  const { state, place, dialect, isEdited } = run;
  const now = state === "paused" && !place ? say("pausedNowhere") : say(state, place?.line);
  if (isEdited && state !== "idle") return isLive() ? `${now} ${say("edited")}` : say("edited");
  return dialect ? `${now} ${say("takenAs", fill(dialect))}` : now;
}

function markLines() {
  /** @type {Mark[]} */
  const marks = [];
  /** @type {(place: Place | null | undefined, kind: Mark["kind"]) => void} */
  const mark = (place, kind) => {
    if (place?.file === desk.file.name && !run.isEdited) marks.push({ line: place.line, kind });
  };
  for (const { place, isError } of run.notices) if (!isError) mark(place, "warning");
  for (const { place, isError } of run.notices) if (isError) mark(place, "error");
  if (isLive()) mark(run.place, "current");
  showMarks(marks);
}

function showState() {
  /** @type {(id: string, text: string) => void} A screen reader would read out the same text again. */
  const write = (id, text) => {
    if (element(id).textContent !== text) element(id).textContent = text;
  };
  write("status", statusText());
  write("pause", say(run.state === "paused" ? "resume" : "pause"));
  for (const id of ["pause", "stop"]) input(id).disabled = !isLive();
  input("picture").disabled = !run.hasPicture;
  document.body.classList.toggle("live", isLive());
  document.body.dataset.state = run.state;
  markLines();
}

/** Shows a place's file and line. @param {Place} place */
function reveal(place) {
  const file = fileNamed(desk.program, place.file);
  if (file && file !== desk.file) desk.showFile(file);
  scrollToLine(place.line);
}

function showNotices() {
  panels.showNotices(run.notices, (place) => {
    reveal(place);
    placeCursor(place.line, place.column);
  });
}

/** A phone has room for the text or for the screen. @param {"writing" | "playing"} part */
function turnTo(part) {
  element(part).scrollIntoView({ block: "start" });
  if (part === "playing" && document.activeElement?.id !== "typed") {
    canvas.focus({ preventScroll: true });
  }
}

/** @param {Report} report */
function follow({ state, byLine, dialect, notices, printed, tone, frame, inspection, files }) {
  const before = run.state;
  Object.assign(run, { state, dialect, place: inspection?.place, hasPicture: Boolean(frame) });
  if (frame) showFrame(frame);
  if (files.length > 0) desk.takeWritten(files);
  playTone(state === "running" || state === "waiting" ? tone : 0);
  panels.print(printed, state === "running");
  run.notices.push(...notices);
  if (notices.length > 0) showNotices();
  // The variables stay through a long step, so that its changes can be marked.
  const inspected = JSON.stringify(inspection) ?? "";
  if (inspected !== run.inspected && (inspection || !byLine)) {
    run.inspected = inspected;
    panels.showVariables(inspection);
  }
  const fault = run.notices.find(({ isError, place }) => isError && place)?.place;
  const place = state === "paused" ? run.place : fault;
  if (place && !run.isEdited) reveal(place);
  if (state === "faulty" || state === "crashed" || (state === "paused" && byLine)) {
    turnTo("writing");
  } else if (byLine ? state === "waiting" && before !== state : before === "compiling") {
    turnTo("playing");
  }
  showState();
}

/** @param {string} text */
function fail(text) {
  run.notices.push({ isError: true, text: [text, text] });
  Object.assign(run, { state: "stopped", hasPicture: false });
  playTone(0);
  showNotices();
  showState();
  turnTo("writing");
}

/** The name of a download. @param {string} extension */
const named = (extension) => mainFile(desk.program).name.replace(/(\.[^.]*)?$/, extension);

function reset() {
  runner?.close();
  [runner, run] = [undefined, beforeRun()];
  playTone(0);
  clearScreen();
  panels.clearPrinted();
  panels.showVariables();
  showNotices();
}

/** @param {boolean} byLine */
async function start(byLine) {
  const own = (starts += 1);
  await runner?.stop();
  if (own !== starts) return;
  reset();
  if (!desk.program.files.some(isUnit)) return fail(say("noSource"));
  runner = new Runner(module, desk.program, {
    report: follow,
    picture: (png) => download(named(".png"), png),
    failure: (cause) => fail(say("failed", cause)),
  });
  runner.send("speed", { speed: Number(input("speed").value) });
  runner.send("go", { byLine });
  run.state = "compiling";
  showState();
}

function step() {
  if (!isLive() || run.isEdited) start(true);
  else runner?.send("go", { byLine: true });
}

function pauseOrResume() {
  if (run.state !== "paused") return runner?.send("pause");
  runner?.send("go", { byLine: false });
  turnTo("playing");
}

async function stop() {
  const stopped = runner;
  if ((await stopped?.stop()) || stopped !== runner) return;
  Object.assign(run, { state: "stopped", hasPicture: false });
  playTone(0);
  showState();
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const isProgramsKey = event.target === canvas && isLive() && run.state !== "paused";
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start(false);
  else if (event.key === "F7" && !isProgramsKey) step();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {"program" | "file" | "text"} change */
export function followDesk(change) {
  if (change === "program") {
    starts += 1;
    return reset();
  }
  if (change === "text") run.isEdited = true;
  showState();
}

export function followLanguage() {
  showNotices();
  showState();
}

/** @param {WebAssembly.Module} machine */
export function listenToControls(machine) {
  module = machine;
  const actions = {
    run: () => start(false),
    pause: pauseOrResume,
    step,
    stop,
    picture: () => runner?.send("png"),
    "save-printed": () => download(named(".txt"), new TextEncoder().encode(panels.printedText())),
  };
  for (const [id, act] of Object.entries(actions)) element(id).addEventListener("click", act);
  element("speed").addEventListener("change", () => {
    runner?.send("speed", { speed: Number(input("speed").value) });
  });
  addEventListener("keydown", shortcut, { capture: true });
  listenToInput((event) => isLive() && runner?.send("input", event), isLive);
}
