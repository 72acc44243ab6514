// The mouse and fingers on the frame.

/** @import { Call } from "./wasm.js" */
import { tickNow } from "./clock.js";
import { canvas } from "./dom.js";
import { source } from "./picture.js";

/** The pixels of scrolling that make a notch. A mouse's wheel sends this or more for each. */
const NOTCH = 40;

/** @param {Call} call */
export function listenToPointer(call) {
  /** @type {(act: string, event: PointerEvent) => void} */
  function send(act, event) {
    if (!event.isPrimary || event.button > 0) return;
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * source.width) / box.width);
    const y = Math.floor(((event.clientY - box.top) * source.height) / box.height);
    const isFinger = event.pointerType === "touch";
    call(isFinger ? "finger" : "mouse", { act, x, y });
    if (act === (isFinger ? "release" : "press")) tickNow(call);
  }
  canvas.addEventListener("pointerdown", (event) => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    send("press", event);
  });
  canvas.addEventListener("pointermove", (event) => send("move", event));
  canvas.addEventListener("pointerup", (event) => send("release", event));
  // A click would take the focus from the hidden field, and a phone's keyboard with it.
  canvas.addEventListener("mousedown", (event) => {
    if (document.activeElement?.id === "typed") event.preventDefault();
  });
  let scrolled = 0;
  canvas.addEventListener(
    "wheel",
    ({ ctrlKey, deltaMode, deltaY }) => {
      if (ctrlKey || !deltaY) return;
      if (Math.sign(deltaY) !== Math.sign(scrolled)) scrolled = 0;
      scrolled += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * NOTCH;
      if (Math.abs(scrolled) < NOTCH) return;
      call("wheel", { steps: Math.sign(scrolled) });
      scrolled = 0;
    },
    { passive: true },
  );
}
