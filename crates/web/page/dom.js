// The page's elements, and its line for messages.

import { Refusal } from "./wasm.js";
import { say } from "./words.js";

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));
export const canvas = /** @type {HTMLCanvasElement} */ (element("frame"));

const box = element("message");
const [text, field, accept, close] = /** @type {Iterable<HTMLInputElement>} */ (box.children);
let timer = 0;
let subject = "";

close.addEventListener("click", () => hideMessage());

/**
 * @typedef {object} How
 * @property {string} [about] By this name the message is taken away, once its cause has passed.
 * @property {number} [seconds] Without these it stays.
 * @property {boolean} [trouble]
 * @property {string} [inField] A text to copy from a field, or "" for a field to paste into.
 * @property {[string, () => unknown]} [offer] A further button, and what it does.
 */

/**
 * @param {string} message It may quote a file or a link, so it is never read as HTML.
 * @param {How} how
 */
export function showMessage(message, { about = "", seconds, trouble, inField, offer } = {}) {
  subject = about;
  box.hidden = false;
  box.classList.toggle("trouble", Boolean(trouble));
  text.textContent = message;
  close.textContent = say("close");
  Object.assign(accept, { hidden: !offer, textContent: offer?.[0], onclick: offer?.[1] });
  Object.assign(field, { value: inField ?? "", hidden: inField === undefined });
  if (!field.hidden) {
    field.focus();
    field.select();
  }
  clearTimeout(timer);
  if (seconds) timer = window.setTimeout(hideMessage, seconds * 1000);
}

/** @param {string} [about] If given, a message about anything else stays. */
export function hideMessage(about) {
  if (about === undefined || about === subject) box.hidden = true;
}

/**
 * Shows why something could not be done. The games give their causes in English, so in Chinese a
 * sentence that says what failed comes first.
 * @type {(failed: import("./words.js").Word, cause: string, about?: string) => void}
 */
export function showRefusal(failed, cause, about = "screen") {
  const needsWords = document.documentElement.lang.startsWith("zh");
  showMessage(needsWords ? `${say(failed)}\n${cause}` : cause, { about, trouble: true });
}

/** @type {(failed: import("./words.js").Word, action: () => unknown) => Promise<void>} */
export async function attempt(failed, action) {
  hideMessage("screen");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(failed, error.message);
  }
}

/** @param {string} label */
export function button(label) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label });
}
