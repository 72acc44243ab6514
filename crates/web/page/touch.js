// The buttons of a touch screen. The screen on show says which there are, and which keys they press.

/** @import { Call } from "./wasm.js" */
import { button, element } from "./dom.js";
import { askForKeyboard } from "./keys.js";
import { fit } from "./layout.js";
import { say } from "./words.js";

/** @typedef {{key: string, label: string, group: string, direction: string | null}} TouchButton */

const GROUPS = ["hints", "left", "right", "extras"];
const MOST_IN_GROUP = 6;

/** @type {Map<number, string | undefined>} The key under each finger. */
const fingers = new Map();
let shown = "";

/** @param {boolean} touch */
function useTouch(touch) {
  if (document.body.classList.contains("touch") === touch) return;
  document.body.classList.toggle("touch", touch);
  fit();
}

/** @param {Call} call */
export function listenToTouch(call) {
  useTouch(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerup", (event) => {
    if (event.pointerType === "touch") useTouch(true);
  });
  addEventListener("keydown", (event) => {
    if (event.target === document.body && event.code) useTouch(false);
  });

  /** @type {(finger: number, key?: string) => void} */
  function moveFinger(finger, key) {
    if (fingers.get(finger) === key) return;
    const source = `finger ${finger}`;
    call("release", { source });
    if (key) call("hold", { source, key });
    fingers.set(finger, key);
    markPressed();
  }

  for (const group of GROUPS.map(element)) {
    /** The finger that last came down on one of this group's arrows. */
    let thumb = -1;
    group.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      if (event.isTrusted) group.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, undefined);
      const { key, direction } = /** @type {HTMLElement} */ (event.target).dataset;
      if (direction) thumb = event.pointerId;
      moveFinger(event.pointerId, key);
    });
    // A thumb rolls from one arrow to the next without lifting.
    group.addEventListener("pointermove", (event) => {
      const under = /** @type {HTMLElement | null} */ (
        document.elementFromPoint(event.clientX, event.clientY)
      );
      const rolls = thumb === event.pointerId && under?.parentElement === group;
      if (rolls && under.dataset.direction && fingers.has(event.pointerId))
        moveFinger(event.pointerId, under.dataset.key);
    });
    group.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ pointerId }) => {
      moveFinger(pointerId, undefined);
      fingers.delete(pointerId);
    });
  }
}

function markPressed() {
  const pressed = [...fingers.values()];
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-key]")
  )) {
    each.classList.toggle("pressed", pressed.includes(each.dataset.key));
  }
}

/** @param {{buttons: TouchButton[], line: boolean, letters: boolean}} screen */
export function showButtons({ buttons, line, letters }) {
  const wanted = JSON.stringify([buttons, line || letters]);
  if (shown === wanted) return;
  shown = wanted;
  for (const group of GROUPS) {
    const own = buttons.filter((each) => each.group === group);
    const made = own.map(makeButton);
    if (group === "hints" && (line || letters))
      made.unshift(pageButton(say("keyboard"), askForKeyboard));
    showInTurns(element(group), made);
    element(group).classList.toggle(
      "arrows",
      own.some((each) => each.direction),
    );
  }
}

/**
 * Shows as many buttons as a group has room for, and one that brings the next.
 * @type {(group: HTMLElement, buttons: HTMLElement[], first?: number) => void}
 */
function showInTurns(group, buttons, first = 0) {
  if (buttons.length <= MOST_IN_GROUP) return group.replaceChildren(...buttons);
  const next = first + MOST_IN_GROUP - 1;
  const turn = () => showInTurns(group, buttons, next < buttons.length ? next : 0);
  group.replaceChildren(pageButton(say("moreButtons"), turn), ...buttons.slice(first, next));
}

/** A button that presses no key. @type {(label: string, act: () => void) => HTMLElement} */
function pageButton(label, act) {
  const made = button(label);
  // The group would capture the finger, and the click with it.
  made.addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    event.preventDefault();
  });
  made.addEventListener("click", act);
  return made;
}

/** @type {(spec: TouchButton) => HTMLElement} */
function makeButton({ key, label, direction }) {
  const made = button(direction ? "" : label);
  Object.assign(made.dataset, direction ? { key, direction } : { key });
  return Object.assign(made, { tabIndex: -1, ariaLabel: label });
}
