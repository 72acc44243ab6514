// The mouse and fingers on the frame.

/** @import { Call } from "./wasm.js" */
import { canvas } from "./dom.js";

/** @param {Call} call */
export function listenToPointer(call) {
  /** @type {(act: string, event: PointerEvent) => void} */
  function send(act, event) {
    if (!event.isPrimary || event.button > 0) return;
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
    const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
    call(event.pointerType === "touch" ? "finger" : "mouse", { act, x, y });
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
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && event.deltaY) call("wheel", { steps: Math.sign(event.deltaY) });
    },
    { passive: true },
  );
}
