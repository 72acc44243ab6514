// The keyboard. Text from an input method or a phone's keyboard comes through a hidden field.

/** @import { Call } from "./wasm.js" */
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

/** @param {Call} call */
export function listenToKeys(call) {
  addEventListener("keydown", (event) => {
    const isOurs =
      event.target === field || !(/** @type {Element} */ (event.target).matches?.("button, input"));
    if (!isOurs || event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
    if (event.altKey && event.key === "Enter") return switchFullScreen();
    // An accent and its letter are put together only in a field.
    if (event.key === "Dead" && (typingLetters || typingLine)) return field.focus();
    const altGraph = event.getModifierState("AltGraph");
    const { key, repeat, metaKey: meta } = event;
    const ctrl = event.ctrlKey && !altGraph;
    const alt = event.altKey && !altGraph;
    const taken = call("key", { code: event.code || key, key, repeat, ctrl, alt, meta }).value;
    if (taken) event.preventDefault();
  });
  addEventListener("keyup", (event) => call("release", { source: event.code || event.key }));
  addEventListener("paste", (event) => {
    if (!typingLine) return;
    event.preventDefault();
    call("text", { erase: 0, text: wellFormed(event.clipboardData?.getData("text") ?? "") });
  });
  field.addEventListener("input", (event) =>
    sendField(call, /** @type {InputEvent} */ (event).isComposing),
  );
  field.addEventListener("compositionend", () => sendField(call, false));
  field.addEventListener("focus", () => (field.value = sent = FILLER));
}

/** @param {string} text */
function wellFormed(text) {
  return new TextDecoder().decode(new TextEncoder().encode(text.slice(0, 65536)));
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
 * @param {{line: boolean, letters: boolean}} screen
 */
export function followText({ line, letters }) {
  if (line && !typingLine) askForKeyboard();
  else if (!line && (typingLine || !letters)) field.blur();
  typingLine = line;
  typingLetters = letters;
}
