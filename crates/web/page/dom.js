// The page's elements, and its line for messages.

import { say } from "./words.js";

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));
export const canvas = /** @type {HTMLCanvasElement} */ (element("frame"));

const box = element("message");
const [text, , close] = box.children;
let timer = 0;

close.addEventListener("click", hideMessage);

/**
 * @param {string} message It may quote a file or a link, so it is never read as HTML.
 * @param {{seconds?: number, trouble?: boolean, toCopy?: string}} how Without seconds it stays.
 */
export function showMessage(message, { seconds, trouble = false, toCopy = "" } = {}) {
  box.hidden = false;
  box.classList.toggle("trouble", trouble);
  text.textContent = message;
  close.textContent = say("close");
  Object.assign(input("link"), { value: toCopy, hidden: !toCopy });
  if (toCopy) input("link").select();
  clearTimeout(timer);
  if (seconds) timer = window.setTimeout(hideMessage, seconds * 1000);
}

/** @param {string} message */
export function showTrouble(message) {
  showMessage(message, { seconds: 15, trouble: true });
}

export function hideMessage() {
  box.hidden = true;
}

/** @param {string} label */
export function button(label) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label });
}
