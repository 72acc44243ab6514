// Files and links, in and out, and the commands for a program's files.

/** @import { ProgramFile } from "./program.js" */
import { copy } from "../clipboard.js";
import { element, hideMessage, input, showMessage } from "../dom.js";
import { download } from "../files.js";
import { Refusal } from "../wasm.js";
import { say as sayShared } from "../words.js";
import * as desk from "./desk.js";
import { field } from "./editor.js";
import * as programs from "./program.js";
import { say } from "./words.js";

/** As large as a file that a program may write. */
const LARGEST_FILE = 64 << 20;
const LARGEST_SOURCE = 4 << 20;

/** Whether the file dialog was opened to add to the program in view. */
let isAdding = false;
/** An earlier command may end after a refusal, and its good news must not hide that. */
let isRefusalShown = false;

/** Shows why a command was refused, if it is. @param {() => unknown} command */
async function perform(command) {
  hideMessage("files");
  isRefusalShown = false;
  try {
    await command();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showMessage(error.message, { about: "files", trouble: true });
    isRefusalShown = true;
  }
}

/** @param {string} text */
function announce(text) {
  if (!desk.isLosing() && !isRefusalShown) showMessage(text, { about: "files", seconds: 6 });
}

/** @type {(file: File) => Promise<ProgramFile>} */
async function read(file) {
  const name = file.name.replace(/[\\/:\n]/g, "_");
  const limit = programs.isSource(file) ? LARGEST_SOURCE : LARGEST_FILE;
  if (file.size > limit) throw new Refusal(sayShared("fileTooLarge", name, limit >> 20));
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal(sayShared("unreadable", name));
  });
  const bytes = new Uint8Array(buffer);
  if (!programs.isSource(file)) return { name, bytes };
  const text = desk.decode(name, bytes);
  if (text === undefined) throw new Refusal(say("notText", name));
  return { name, text };
}

/** A program that was saved as `house.txt` becomes `house.c`. @type {(file: ProgramFile) => ProgramFile} */
function asSource(file) {
  if (!file.bytes || file.bytes.length > LARGEST_SOURCE) return file;
  const stem = file.name.replace(/\.txt$/i, "");
  const name = programs.isUnit({ name: stem }) ? stem : `${stem}.c`;
  const source = { name, text: desk.decode(name, file.bytes) ?? "" };
  return programs.hasMain(source) ? source : file;
}

/** @param {import("./program.js").Program} program */
async function open(program) {
  const hadOther = desk.program.key && !programs.isSame(desk.program, program);
  await desk.openProgram(program);
  if (hadOther) announce(say("opened", desk.file.name));
}

/** @param {ProgramFile[]} files */
async function add(files) {
  const { program } = desk;
  const isReplaced = (/** @type {ProgramFile} */ own) =>
    programs.fileNamed({ ...program, files }, own.name);
  const lost = program.files.filter(
    (own) => isReplaced(own) && !programs.isSameFile(own, isReplaced(own)),
  );
  const all = [...program.files.filter((own) => !isReplaced(own)), ...files];
  const names = (lost.length > 0 ? lost : files).map(({ name }) => name).join(", ");
  if (lost.length > 0) {
    await desk.openProgram({ files: structuredClone(all), dialect: program.dialect });
    return announce(say("replaced", names));
  }
  program.files = all;
  desk.filesChanged();
  announce(say("added", names));
}

/** Files with a program among them are a new one, and any others join the one in view. @type {(picked: File[], adds: boolean) => Promise<void>} */
async function take(picked, adds) {
  let files = await Promise.all(picked.map(read));
  if (files.length === 0) return;
  if (files.length === 1 && !adds) files = files.map(asSource);
  const twice = files.find((own) => programs.fileNamed({ files, dialect: "" }, own.name) !== own);
  if (twice) throw new Refusal(say("nameTaken", twice.name));
  if (adds || !files.some(programs.isUnit)) await add(files);
  else await open({ files, dialect: "auto" });
}

/** @param {boolean} adds */
function pick(adds) {
  isAdding = adds;
  input("picker").click();
}

/** @param {ProgramFile} [renamed] */
function askName(renamed) {
  const name = prompt(say("askName"), renamed?.name)?.trim();
  if (name === undefined) return undefined;
  if (!programs.isGoodName(name)) throw new Refusal(say("badName"));
  const other = programs.fileNamed(desk.program, name);
  if (other && other !== renamed) throw new Refusal(say("nameTaken", other.name));
  return name;
}

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  newFile() {
    const name = askName();
    if (!name) return;
    desk.program.files.push({ name, text: "" });
    desk.filesChanged(desk.program.files.at(-1));
    field.focus();
  },
  addFiles: () => pick(true),
  saveFile: () => download(desk.file.name, programs.bytesOf(desk.file)),
  renameFile() {
    const name = askName(desk.file);
    if (!name) return;
    const becomesText = programs.isSource({ name }) && !field.readOnly;
    Object.assign(desk.file, { name }, becomesText && { text: field.value, bytes: undefined });
    desk.filesChanged();
  },
  removeFile() {
    if (desk.program.files.length === 1) return COMMANDS.removeProgram();
    if (!confirm(say("askRemoveFile", desk.file.name))) return;
    desk.program.files = desk.program.files.filter((own) => own !== desk.file);
    desk.filesChanged();
  },
  async removeProgram() {
    const { name } = programs.mainFile(desk.program);
    if (confirm(say("askRemoveProgram", name))) await desk.removeProgram();
  },
};

async function copyLink() {
  const link = programs.toLink(desk.program).then((fragment) => {
    return new URL(fragment, location.origin + location.pathname).href;
  });
  await copy(link);
}

/** The fragment then leaves the address, so that a reload shows the student's changes. */
export function openLink() {
  return perform(async () => {
    if (location.hash.length <= 1) return;
    const program = await programs.fromLink(location.hash);
    await open(program);
    history.replaceState(history.state, "", location.pathname + location.search);
  });
}

export function listenForFiles() {
  const [picker, actions] = [input("picker"), input("actions")];
  element("open").addEventListener("click", () => pick(false));
  element("link").addEventListener("click", () => perform(copyLink));
  element("new").addEventListener("click", async () => {
    await desk.openProgram({ files: [{ name: "main.c", text: "" }], dialect: "auto" });
    field.focus();
  });
  actions.addEventListener("change", () => {
    const command = COMMANDS[actions.value];
    actions.value = "";
    perform(command);
  });
  picker.addEventListener("change", () => {
    const picked = [...(picker.files ?? [])];
    picker.value = "";
    perform(() => take(picked, isAdding));
  });
  // Text that is dragged within the editor is the browser's business.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    perform(() => take(dropped, false));
  });
  addEventListener("hashchange", openLink);
}
