// The page's buttons: files in and out, links, full screen and installing.

/** @import { Call } from "./wasm.js" */
/** @import { Background } from "./background.js" */
/** @import { Files } from "./storage.js" */
/** @import { Word } from "./words.js" */
import { addressOf, showLink } from "./address.js";
import { button, element, hideMessage, input, showMessage, showTrouble } from "./dom.js";
import { switchFullScreen } from "./layout.js";
import { toFragment } from "./link.js";
import { Refusal } from "./wasm.js";
import { say } from "./words.js";

/** @type {Call} */
let call;
/** @type {Background} */
let background;
/** @type {Files} */
let files;
/** @type {(Event & {prompt(): void}) | undefined} */
let installOffer;
/** Whether the current screen has a replay to save, and a file that was opened. */
let offers = { replay: false, file: false };

/** @type {{word: Word, act: () => unknown, enabled?: () => boolean, shown?: () => boolean}[]} */
const TOOLS = [
  { word: "open", act: () => pick([]) },
  { word: "replay", act: saveReplay, enabled: () => offers.replay },
  { word: "gif", act: saveGif, enabled: () => offers.replay },
  { word: "link", act: () => copyLink(offers.file), enabled: () => offers.replay || offers.file },
  { word: "replayLink", act: () => copyLink(false), shown: () => offers.replay && offers.file },
  { word: "exportData", act: saveAllData },
  { word: "importData", act: () => pick([]) },
  { word: "fullScreen", act: switchFullScreen, shown: () => document.fullscreenEnabled },
  { word: "install", act: () => installOffer?.prompt(), shown: () => Boolean(installOffer) },
  { word: "licences", act: () => open("licences.txt") },
];
const buttons = TOOLS.map(() => button(""));

/** @type {(arcade: Call, worker: Background, stored: Files) => void} */
export function setUp(arcade, worker, stored) {
  call = arcade;
  background = worker;
  files = stored;
}

export function follow(view = { offers }) {
  offers = view.offers;
  Object.assign(element("more"), { title: say("more"), ariaLabel: say("more") });
  TOOLS.forEach(({ word, enabled, shown }, index) => {
    const disabled = enabled?.() === false;
    const hidden = shown?.() === false;
    Object.assign(buttons[index], { textContent: say(word), disabled, hidden });
  });
}

export function listen() {
  element("tools").append(...buttons);
  element("more").hidden = false;
  element("more").addEventListener("click", () => showSheet(!isSheetShown()));
  TOOLS.forEach(({ act }, index) => {
    buttons[index].addEventListener("click", () => {
      showSheet(false);
      call("turnAway");
      attempt(act);
    });
  });
  element("stage").addEventListener("pointerdown", () => showSheet(false));
  addEventListener("keydown", (event) => {
    const opens = event.key === "F9" && !event.defaultPrevented;
    if (!opens && !(event.key === "Escape" && isSheetShown())) return;
    event.preventDefault();
    showSheet(!isSheetShown());
  });
  addEventListener("beforeinstallprompt", (event) => {
    installOffer = /** @type {typeof installOffer} */ (event);
    follow();
  });
  listenForFiles();
}

function listenForFiles() {
  const picker = input("picker");
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) attempt(() => openFile(file));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer?.files ?? [];
    if (file) attempt(() => openFile(file));
  });
}

function isSheetShown() {
  return document.body.classList.contains("sheet");
}

/**
 * Shows or hides the sheet of buttons. While it is shown, the keys go to it and not to the game.
 * @param {boolean} shown
 */
function showSheet(shown) {
  document.body.classList.toggle("sheet", shown);
  element("more").ariaExpanded = String(shown);
  if (shown) {
    call("turnAway");
    buttons[0].focus();
  } else if (document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur();
  }
}

/** @param {() => unknown} action */
async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showTrouble(error.message);
  }
}

/** @param {string[]} extensions None allows any file. */
export function pick(extensions) {
  // An iPhone greys out the files whose extension it does not know.
  const filters = !document.body.classList.contains("touch");
  input("picker").accept = filters ? extensions.map((extension) => `.${extension}`).join() : "";
  input("picker").click();
}

/** @param {File} file */
async function openFile(file) {
  const { name } = file;
  const limit = call("sizeLimit", { name }).value;
  if (file.size > limit) throw new Refusal(say("fileTooLarge", name, limit >> 20));
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal(say("unreadable", name))));
  hideMessage();
  const imported = call("open", { name }, new Uint8Array(bytes)).value;
  if (imported) showMessage(say("imported", imported.added, imported.kept), { seconds: 8 });
}

/** @type {(name: string, bytes: import("./wasm.js").Bytes) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function saveReplay() {
  const { value, bytes } = call("replay");
  download(`${value.name}.replay`, bytes);
}

async function saveGif() {
  const { value, bytes } = call("replay");
  showMessage(say("makingGif"));
  const settings = files.names().filter((name) => name.endsWith("settings.toml"));
  const stored = Object.fromEntries(settings.map((name) => [name, files.read(name)]));
  download(`${value.name}.gif`, (await background.run("gif", value.look, bytes, stored)).bytes);
  hideMessage();
}

function saveAllData() {
  const { value, bytes } = call("exportData");
  download(value, bytes);
}

/** @param {boolean} toFile A link to the file that was opened, and not to the replay. */
async function copyLink(toFile) {
  const { value, bytes } = call("link", { file: toFile });
  const link = addressOf(value.flags, await toFragment(value.name, bytes));
  showLink(link);
  await copy(link);
}

/** @type {(text: string) => Promise<void>} */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    showMessage(say("copied"), { seconds: 4 });
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    showMessage(say("copyByHand"), { toCopy: text });
  }
}
