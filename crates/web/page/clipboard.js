// Copying and pasting.

/** @import { Call } from "./wasm.js" */
import { tickNow } from "./clock.js";
import { hideMessage, showMessage } from "./dom.js";
import { lacksReadings, loadReadings } from "./files.js";
import { say } from "./words.js";

/** In characters. Anything longer is better opened as a file. */
const LONGEST_PASTE = 1 << 20;
/** The name under which the arcade opens pasted text. */
const PASTED = "pasted.txt";

/**
 * Must be called while the user's key or click is being handled, even if the text comes later.
 * @param {string | Promise<string>} text
 */
export async function copy(text) {
  try {
    await write(text);
    showMessage(say("copied"), { seconds: 4 });
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    showMessage(say("copyByHand"), { inField: await text });
  }
}

/** @param {string | Promise<string>} text */
async function write(text) {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  if (!window.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  // The caller hears of a failure from `text` itself.
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Rust takes no half of a surrogate pair. @param {string} text */
export function wellFormed(text) {
  return new TextDecoder().decode(new TextEncoder().encode(text));
}

/** @type {(call: Call, text: string) => void} */
export function paste(call, text) {
  hideMessage("paste");
  if (text.length > LONGEST_PASTE) {
    return showMessage(say("tooLongToPaste"), { about: "screen", trouble: true });
  }
  const send = () => {
    call("paste", { text: wellFormed(text) });
    tickNow(call);
  };
  if (!lacksReadings(PASTED, new TextEncoder().encode(text))) return send();
  // The text may be names, which need no readings, so it is sent even if these do not come.
  loadReadings(PASTED).then(send, send);
}

/** What the Paste button does. @param {Call} call */
export async function askForPaste(call) {
  let text;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    return showMessage(say("pasteByHand"), { about: "paste", inField: "" });
  }
  paste(call, text);
}
