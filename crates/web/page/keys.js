// The keyboard. Text from an input method or a phone's keyboard comes through a hidden field.

/** @import { Call } from "./wasm.js" */
import { paste, wellFormed } from "./clipboard.js";
import { tickNow } from "./clock.js";
import { input } from "./dom.js";
import { switchFullScreen } from "./layout.js";

const field = input("typed");
/** A phone reports Backspace only if there is something to erase. */
const FILLER = " ";
/** The field's text as it was last sent to the arcade. */
let sent = FILLER;
/** Whether a line of text, such as a name, is being typed. */
let typingLine = false;
/** Whether a game takes letters. */
let typingLetters = false;
let takesPaste = false;

/** Whether a key is for the page's own button or field that has the focus. @param {KeyboardEvent} event */
function isThePages({ target, key }) {
  if (target === field || !(target instanceof HTMLElement)) return false;
  if (!target.matches("button, input, textarea")) return false;
  if (!target.matches("button") || document.body.classList.contains("sheet")) return true;
  if (["Tab", "Shift", "Enter", " "].includes(key)) return true;
  // Any other key takes the focus back to the game.
  target.blur();
  return false;
}

/** @param {Call} call */
export function listenToKeys(call) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
    if (isThePages(event)) return;
    if (event.altKey && event.key === "Enter") return switchFullScreen();
    // An accent and its letter are put together only in a field.
    if (event.key === "Dead" && (typingLetters || typingLine)) return field.focus();
    const altGraph = event.getModifierState("AltGraph");
    const { key, repeat, metaKey: meta } = event;
    const ctrl = event.ctrlKey && !altGraph;
    const alt = event.altKey && !altGraph;
    const taken = call("key", { code: event.code || key, key, repeat, ctrl, alt, meta }).value;
    if (taken) event.preventDefault();
    if (taken && !repeat) tickNow(call);
  });
  // The game hears no key while one of the page's buttons has the focus, so it pauses.
  addEventListener("focusin", ({ target }) => {
    if (target !== field) queueMicrotask(() => call("turnAway"));
  });
  addEventListener("keyup", (event) => call("release", { source: event.code || event.key }));
  addEventListener("paste", (event) => {
    if (!takesPaste) return;
    event.preventDefault();
    paste(call, event.clipboardData?.getData("text") ?? "");
  });
  field.addEventListener("input", (event) =>
    sendField(call, /** @type {InputEvent} */ (event).isComposing),
  );
  field.addEventListener("compositionend", () => sendField(call, false));
  field.addEventListener("focus", () => (field.value = sent = FILLER));
}

/** @type {(call: Call, isDraft: boolean) => void} */
function sendField(call, isDraft) {
  // A phone's keyboard keeps a whole word as a draft, and a game needs each letter at once.
  if (isDraft && (typingLine || !document.body.classList.contains("touch"))) return;
  const before = [...sent];
  const now = [...field.value];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same += 1;
  call("text", { erase: before.length - same, text: wellFormed(now.slice(same).join("")) });
  if (!isDraft) field.value = FILLER;
  sent = field.value;
}

/** Brings up a phone's keyboard. */
export function askForKeyboard() {
  field.blur();
  field.focus({ preventScroll: true });
}

/**
 * Focuses the field only while text is typed, so that an input method cannot take a game's keys.
 * @param {{line: boolean, letters: boolean, paste: boolean}} screen
 */
export function followText({ line, letters, paste }) {
  takesPaste = paste;
  if (line && !typingLine) askForKeyboard();
  else if (!line && (typingLine || !letters)) field.blur();
  typingLine = line;
  typingLetters = letters;
}
