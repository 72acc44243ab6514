// The program's keys and mouse: on its screen, and from the buttons and keyboard of a phone.
// `Input` in `crates/web-run/src/messages.rs` lists the events.

import { wellFormed } from "../clipboard.js";
import { canvas, element, input } from "../dom.js";
import { source } from "../picture.js";

/** @typedef {(event: object) => void} Send */

/** The browser keeps these for full screen and its tools. */
const BROWSERS_KEYS = ["F11", "F12"];
const MORE_KEYS = ["Backspace", "Tab", "Home", "End", "PageUp", "PageDown", "Insert", "Delete"];
const REPEAT_MS = { first: 400, next: 50 };
/** A phone reports Backspace only if there is something to erase. */
const FILLER = " ";
/** The bit of each button in a pointer's `buttons`, by the button's number. */
const BUTTON_BITS = [1, 4, 2];

/** @type {Send} */
let send;
/** @type {() => boolean} */
let isLive;

/** @type {(key: string, repeat?: boolean) => void} */
function press(key, repeat = false) {
  send({ act: "down", code: "", key, types: true, alt: false, repeat });
}

/** @param {string} key */
function tap(key) {
  press(key);
  send({ act: "up", code: "", key });
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const { code, key, repeat } = event;
  if (!isLive() || event.isComposing || event.keyCode === 229 || event.metaKey) return;
  if (BROWSERS_KEYS.includes(key) || (key === "Tab" && event.shiftKey)) return;
  const altGraph = event.getModifierState("AltGraph");
  const [ctrl, alt] = [event.ctrlKey && !altGraph, event.altKey && !altGraph];
  // Pasting and zooming stay the browser's.
  if (ctrl && /^[v0=+-]$/i.test(key)) return;
  event.preventDefault();
  send({ act: "down", code, key, types: !ctrl && !alt, alt, repeat });
}

/** @param {HTMLElement} target */
function listenToKeys(target) {
  target.addEventListener("keydown", keyDown);
  target.addEventListener("keyup", ({ code, key }) => send({ act: "up", code, key }));
  target.addEventListener("blur", () => send({ act: "releaseAll" }));
}

function listenToMouse() {
  let held = 0;
  /** @param {PointerEvent} event */
  function follow(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown" && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    const box = canvas.getBoundingClientRect();
    /** @type {(part: number, length: number) => number} */
    const pixel = (part, length) => Math.min(length - 1, Math.max(0, Math.floor(part * length)));
    const x = pixel((event.clientX - box.left) / box.width, source.width);
    const y = pixel((event.clientY - box.top) / box.height, source.height);
    send({ act: "mouse", x, y });
    // A second button comes as a move, so the buttons are compared at every event.
    BUTTON_BITS.forEach((bit, number) => {
      const isDown = Boolean(event.buttons & bit);
      if (isDown !== Boolean(held & bit)) send({ act: "mouse", x, y, button: [number, isDown] });
    });
    held = event.buttons;
  }
  const types = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);
  for (const type of types) canvas.addEventListener(type, follow);
  canvas.addEventListener("contextmenu", (event) => isLive() && event.preventDefault());
}

/** @type {(button: HTMLElement, key: string) => void} */
function listenToButton(button, key) {
  let timer = 0;
  function repeat() {
    press(key, true);
    timer = window.setTimeout(repeat, REPEAT_MS.next);
  }
  button.addEventListener("pointerdown", (event) => {
    if (event.isTrusted) button.setPointerCapture(event.pointerId);
    press(key);
    clearTimeout(timer);
    timer = window.setTimeout(repeat, REPEAT_MS.first);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    button.addEventListener(type, () => {
      clearTimeout(timer);
      send({ act: "up", code: "", key });
    });
  }
  // A screen reader or a keyboard clicks with no pointer.
  button.addEventListener("click", (event) => event.detail === 0 && tap(key));
  // The focus stays where it is, and so does a phone's keyboard.
  for (const type of ["mousedown", "contextmenu"]) {
    button.addEventListener(type, (event) => event.preventDefault());
  }
}

/** A phone's keyboard names no keys, so the change in a hidden field's text is sent. */
function listenToPhoneKeyboard() {
  const field = input("typed");
  let sent = FILLER;
  /** @param {boolean} isDraft */
  function sendChange(isDraft) {
    const [before, now] = [[...sent], [...wellFormed(field.value)]];
    while (before.length > 0 && before[0] === now[0]) {
      before.shift();
      now.shift();
    }
    before.forEach(() => tap("Backspace"));
    for (const text of now) send({ act: "text", text });
    if (!isDraft) field.value = FILLER;
    sent = field.value;
  }
  listenToKeys(field);
  field.addEventListener("input", (event) =>
    sendChange(/** @type {InputEvent} */ (event).isComposing),
  );
  field.addEventListener("compositionend", () => sendChange(false));
  field.addEventListener("focus", () => (field.value = sent = FILLER));
  element("keyboard").addEventListener("click", () => field.focus({ preventScroll: true }));
}

/** @type {(toProgram: Send, hasProgram: () => boolean) => void} */
export function listenToInput(toProgram, hasProgram) {
  [send, isLive] = [toProgram, hasProgram];
  listenToKeys(canvas);
  listenToMouse();
  listenToPhoneKeyboard();
  addEventListener("paste", (event) => {
    if (document.activeElement !== canvas) return;
    send({ act: "text", text: wellFormed(event.clipboardData?.getData("text") ?? "") });
  });
  for (const button of element("keys").querySelectorAll("button")) {
    if (button.dataset.key) listenToButton(button, button.dataset.key);
  }
  const more = input("more-keys");
  const functionKeys = Array.from({ length: 10 }, (_, index) => `F${index + 1}`);
  more.append(...[...MORE_KEYS, ...functionKeys].map((key) => new Option(key)));
  more.addEventListener("change", () => {
    tap(more.value);
    more.value = "";
  });
}
