// The panels of errors and warnings, of variables, and of printed text.

/** @import { Inspection, Notice, Place } from "./worker.js" */
import { button, element } from "../dom.js";
import { fill } from "../words.js";
import { say } from "./words.js";

/** In characters: the end of the printed text that is kept, and of that what is shown. */
const KEPT = 16 << 20;
const SHOWN = { running: 10_000, atRest: 200_000 };
/** Laying out text takes long, so a program that prints all the time is followed only this often. */
const PRINT_MS = 150;

/** @type {string[]} */
let printed = [];
let printedLength = 0;
let [printTimer, shownLength] = [0, 0];
/** @type {Map<string, string>} The values that were last shown. */
let values = new Map();

/** @type {(notices: Notice[], goTo: (place: Place) => void) => void} */
export function showNotices(notices, goTo) {
  // A crash or an error comes before any warnings.
  const sorted = [...notices].sort((one, other) => Number(other.isError) - Number(one.isError));
  const rows = sorted.map(({ isError, needsCompiler, place, text }) => {
    const row = button(fill(text) + (needsCompiler ? `\n${say("needsCompiler")}` : ""));
    row.className = isError ? "error" : "warning";
    if (place) row.addEventListener("click", () => goTo(place));
    return row;
  });
  element("notices").replaceChildren(...rows);
}

/** A value that differs from the last one shown is marked. @param {Inspection} [inspection] */
export function showVariables(inspection) {
  const { calls = [], variables = [] } = inspection ?? {};
  const [table, before] = [/** @type {HTMLTableElement} */ (element("variables")), values];
  values = new Map();
  table.replaceChildren();
  for (const { name, type, value, isGlobal } of variables) {
    const [row, id] = [table.insertRow(), isGlobal ? name : `${calls[0]} ${name}`];
    const head = row.appendChild(document.createElement("th"));
    head.append(name, " ", Object.assign(document.createElement("small"), { textContent: type }));
    row.insertCell().textContent = value;
    row.classList.toggle("global", isGlobal);
    row.classList.toggle("changed", (before.get(id) ?? value) !== value);
    values.set(id, value);
  }
  element("calls").textContent = calls.map((name) => `${name}()`).join(" ← ");
  element("no-variables").hidden = Boolean(inspection);
}

/** As a terminal would leave it, near enough. @param {string} text */
function tidy(text) {
  /** @type {string[]} */
  const kept = [];
  for (const character of text) {
    if (character !== "\b") kept.push(character);
    else if (kept.at(-1) !== "\n") kept.pop();
  }
  return kept.join("");
}

/** The end of what was printed. @param {number} length */
export function printedText(length = KEPT) {
  let [first, found] = [printed.length, 0];
  while (first > 0 && found < length) found += printed[--first].length;
  const text = printed.slice(first).join("").slice(-length).replaceAll("\r", "");
  const start = printedLength > length ? `${say("onlyTheEnd")}\n` : "";
  return start + (text.includes("\b") ? tidy(text) : text);
}

/** @param {number} length */
function showPrinted(length) {
  const panel = element("printed");
  const isAtEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 4;
  clearTimeout(printTimer);
  [printTimer, shownLength] = [0, Math.min(length, printedLength)];
  panel.textContent = printedText(length);
  if (isAtEnd) panel.scrollTop = panel.scrollHeight;
  element("save-printed").hidden = printedLength === 0;
}

/** @type {(text: string, isRunning: boolean) => void} */
export function print(text, isRunning) {
  if (text) printed.push(text);
  printedLength += text.length;
  if (printedLength > 2 * KEPT) {
    // One more character is kept, which shows that the start is missing.
    printed = [printed.join("").slice(-KEPT - 1)];
    printedLength = KEPT + 1;
  }
  if (isRunning) {
    if (text) printTimer ||= window.setTimeout(showPrinted, PRINT_MS, SHOWN.running);
  } else if (text || printTimer || shownLength < Math.min(SHOWN.atRest, printedLength)) {
    showPrinted(SHOWN.atRest);
  }
}

export function clearPrinted() {
  [printed, printedLength] = [[], 0];
  showPrinted(0);
}
