// The program and the file in view, and the lists of the others.

/** @import { Bytes, Call } from "../wasm.js" */
/** @import { Program, ProgramFile } from "./program.js" */
/** @import { Kept } from "./shelf.js" */
import { element, hideMessage, input, showMessage } from "../dom.js";
import { listenToEditor, showText } from "./editor.js";
import { fileNamed, isSame, isSource, mainFile } from "./program.js";
import { Shelf } from "./shelf.js";
import { say } from "./words.js";

/** A larger data file is not shown. */
const LARGEST_SHOWN = 1 << 20;

const shelf = new Shelf();
/** @type {Kept} */
export let program;
/** @type {ProgramFile} */
export let file;
/** @type {Program} It is always on offer, and is stored only once it has been changed. */
let example;
/** @type {Call} */
let call;
/** @type {(change: "program" | "file" | "text") => void} */
let tell;
let listedAs = "";

/** The text of a file in any usual encoding, unless it is no text. @type {(name: string, bytes: Bytes) => string | undefined} */
export function decode(name, bytes) {
  const text = call("decode", { name: name.replace(/[^ -~]/g, "_") }, bytes).value;
  // Some of DOS's editors filled up a file with zeros.
  const trimmed = text.slice(0, text.includes("\0") ? text.indexOf("\0") : undefined);
  return /[^\0]/.test(text.slice(trimmed.length)) ? undefined : trimmed;
}

/** @param {ProgramFile} chosen */
export function showFile(chosen = file) {
  file = chosen;
  const { name, text, bytes } = file;
  const shown = bytes && bytes.length <= LARGEST_SHOWN ? decode(name, bytes) : text;
  showText(shown, shown === undefined ? say("notShown", bytes?.length) : say("pasteHere"));
  listFiles();
  tell("file");
}

function listFiles() {
  const options = program.files.map((own) => new Option(own.name, own.name, false, own === file));
  element("files").replaceChildren(...options);
  input("dialect").value = program.dialect;
  document.title = say("title", mainFile(program).name);
}

export async function listPrograms() {
  const stored = await shelf.list();
  const { key } = program;
  const all = [...(key ? [program] : []), ...stored.filter((own) => own.key !== key)];
  const format = /** @type {const} */ ({ dateStyle: "short", timeStyle: "short" });
  const rows = all.map((own) => {
    const time = new Date(own.time).toLocaleString("sv", format);
    return [`${mainFile(own).name} · ${time}`, own.key];
  });
  rows.push([say("example", mainFile(example).name), ""]);
  // Replacing the options would close a list that is open.
  if (listedAs !== JSON.stringify(rows)) {
    listedAs = JSON.stringify(rows);
    element("programs").replaceChildren(...rows.map(([label, key]) => new Option(label, key)));
  }
  input("programs").value = key;
}

/** @param {Kept} [chosen] Without one, the example. */
function showProgram(chosen = { ...structuredClone(example), key: "", time: 0 }) {
  program = chosen;
  shelf.show(program);
  tell("program");
  showFile(mainFile(program));
  return listPrograms();
}

/** Opens a program beside those that there are, and so never in the place of one. @param {Program} opened */
export async function openProgram(opened) {
  if (isSame(opened, example)) return showProgram();
  const same = (await shelf.list()).find((own) => isSame(own, opened));
  const chosen = same ?? { ...opened, key: "", time: 0 };
  if (!same) shelf.keep(chosen);
  await showProgram(chosen);
}

export async function removeProgram() {
  shelf.remove(program);
  await showProgram((await shelf.list())[0]);
}

function keep() {
  const { key } = program;
  shelf.keep(program);
  if (program.key !== key) listPrograms();
}

/**
 * Stores a change in the program's files, and shows them.
 * @param {ProgramFile} shown
 */
export function filesChanged(shown = file) {
  keep();
  tell("text");
  showFile(program.files.includes(shown) ? shown : mainFile(program));
  listPrograms();
}

/** Keeps what the running program has written, or with null removed. @param {{name: string, bytes: Bytes | null}[]} changes */
export function takeWritten(changes) {
  const shownBytes = file.bytes;
  for (const { name, bytes } of changes) {
    const old = fileNamed(program, name);
    if (old && old.text !== undefined && isSource(old)) continue;
    if (!bytes) program.files = program.files.filter((own) => own !== old);
    else if (old) Object.assign(old, { text: undefined, bytes });
    else program.files.push({ name, bytes });
  }
  keep();
  if (!program.files.includes(file)) showFile(mainFile(program));
  else if (file.bytes !== shownBytes) showFile();
  else listFiles();
}

function listen() {
  listenToEditor((text) => {
    Object.assign(file, { text, bytes: undefined });
    keep();
    if (isSource(file)) tell("text");
  });
  element("files").addEventListener("change", () => {
    showFile(fileNamed(program, input("files").value));
  });
  element("dialect").addEventListener("change", () => {
    program.dialect = input("dialect").value;
    filesChanged();
  });
  element("programs").addEventListener("change", async () => {
    const { value } = input("programs");
    const all = await shelf.list();
    // Another tab may have stored it under a new key since.
    await showProgram(value ? (all.find(({ key }) => key === value) ?? all[0]) : undefined);
  });
  addEventListener("focus", listPrograms);
}

/**
 * Shows what this tab showed before a reload, or else the latest program, or else the example.
 * @type {(module: Call, first: Program, onChange: typeof tell) => Promise<void>}
 */
export async function openDesk(module, first, onChange) {
  [call, example, tell] = [module, first, onChange];
  let wasLosing = false;
  await shelf.open((isLosing) => {
    if (!isLosing) hideMessage("storage");
    else if (!wasLosing) showMessage(say("notKept"), { about: "storage", trouble: true });
    wasLosing = isLosing;
  });
  const [all, wanted] = [await shelf.list(), history.state?.key];
  await showProgram(wanted === "" ? undefined : (all.find(({ key }) => key === wanted) ?? all[0]));
  listen();
}

/** Whether the message in view is that nothing can be stored, which no good news should hide. */
export function isLosing() {
  return !element("message").hidden && element("message").textContent.includes(say("notKept"));
}
