// The field for a file's text, with its line numbers and marked lines.

import { element } from "../dom.js";

/** @typedef {{line: number, kind: "warning" | "error" | "current"}} Mark */

/** In CSS pixels, as the style has it. */
const LINE = 20;

export const field = /** @type {HTMLTextAreaElement} */ (element("text"));
let lineCount = 1;
/** After Esc, Tab leaves the field as it does any other. */
let tabLeaves = false;

/** Only the numbers in view are written, so a long file costs no more. */
function followScroll() {
  const first = Math.max(0, Math.floor(field.scrollTop / LINE));
  const length = Math.min(lineCount - first, Math.ceil(field.clientHeight / LINE) + 1);
  const numbers = element("numbers");
  numbers.textContent = Array.from({ length }, (_, row) => first + row + 1).join("\n");
  numbers.style.translate = `0 ${first * LINE - field.scrollTop}px`;
  element("marks").style.translate = `0 ${-field.scrollTop}px`;
}

function countLines() {
  lineCount = field.value.split("\n").length;
  followScroll();
}

/** @type {(text: string | undefined, placeholder: string) => void} Without a text, it is read-only. */
export function showText(text, placeholder) {
  Object.assign(field, { readOnly: text === undefined, placeholder });
  // Setting the value would empty the browser's list of changes to undo.
  if (field.value !== (text ?? "")) {
    field.value = text ?? "";
    field.setSelectionRange(0, 0);
    field.scrollTo(0, 0);
  }
  countLines();
}

/** A later mark covers an earlier one. @param {Mark[]} marks */
export function showMarks(marks) {
  const bars = marks.map(({ line, kind }) => {
    const bar = Object.assign(document.createElement("div"), { className: kind });
    bar.style.top = `${(line - 1) * LINE}px`;
    return bar;
  });
  element("marks").replaceChildren(...bars);
}

/** @param {number} line */
export function scrollToLine(line) {
  const below = (line - 1) * LINE - field.scrollTop;
  if (below >= LINE && below <= field.clientHeight - 3 * LINE) return;
  field.scrollTo(0, (line - 1) * LINE - field.clientHeight / 3);
  followScroll();
}

/** @type {(line: number, column: number) => void} */
export function placeCursor(line, column) {
  const lines = field.value.split("\n", line);
  const before = [...(lines.pop() ?? "")].slice(0, Math.max(0, column - 1)).join("");
  const at = [...lines, before].join("\n").length;
  field.setSelectionRange(at, at);
  field.focus();
  scrollToLine(line);
}

/** @param {KeyboardEvent} event */
function indent(event) {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
  const { value, selectionStart: start, selectionEnd: end } = field;
  const indents = event.key === "Tab" && !tabLeaves;
  tabLeaves = event.key === "Escape";
  if (!isPlain || event.isComposing || field.readOnly) return;
  const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
  let text;
  if (event.key === "Enter") {
    text = `\n${/^[ \t]*/.exec(value.slice(lineStart, start))?.[0]}`;
  } else if (indents && start === end) {
    text = "\t";
  } else if (indents) {
    field.setSelectionRange(lineStart, end);
    text = value.slice(lineStart, end).replace(/^(?=.)/gm, "\t");
  }
  // No other way of inserting text can be undone.
  if (text && document.execCommand("insertText", false, text)) event.preventDefault();
}

/** @param {(text: string) => void} onEdit */
export function listenToEditor(onEdit) {
  field.addEventListener("input", () => {
    countLines();
    onEdit(field.value);
  });
  field.addEventListener("keydown", indent);
  field.addEventListener("scroll", followScroll);
  new ResizeObserver(followScroll).observe(field);
}
