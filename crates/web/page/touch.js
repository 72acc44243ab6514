// The buttons of a touch screen. The screen in view says which there are, and what they do.

/** @import { Call } from "./wasm.js" */
import { askForPaste } from "./clipboard.js";
import { tickNow } from "./clock.js";
import { button, element } from "./dom.js";
import { askForKeyboard } from "./keys.js";

/** @typedef {{label: string, hold?: string, press?: string, keyboard?: true, paste?: true}} Offer */
/** @typedef {{corner: Offer | null, arrows: (string | null)[][], buttons: Offer[], more: string}} Pads */

const DIRECTIONS = ["up", "down", "left", "right"];
/** In CSS pixels, with the gap: the least height of a button, and the width that a name needs. */
const [ROW, COLUMN] = [48, 92];
/** CSS pixels for each pixel of a label, which makes its letters 9 high. */
const LABEL_SCALE = 9 / 8;
/** In CSS pixels: what a label leaves free at either side, if it can be broken. */
const LABEL_MARGIN = 2;
/** For so long after a round's end the buttons are dead, since a thumb may still be tapping. */
const RUNS_ON_MS = 500;

const [corner, bar, left, right] = ["corner", "bar", "left", "right"].map(element);
/** @type {Call} */
let call;
/** @type {Pads | null} */
let pads = null;
let screenInView = "";
let deadUntil = 0;
/** The first of the lesser buttons that are in view, where not all have room. */
let firstShown = 0;
/** @type {Map<number, string | undefined>} The key that each finger holds. */
const fingers = new Map();
/** @type {Map<number, Offer | "more">} What each finger will do, if it is lifted on its button. */
const taps = new Map();
/** @type {WeakMap<Element, Offer | "more">} */
const offers = new WeakMap();

/** @type {(finger: number, key?: string) => void} */
function moveFinger(finger, key) {
  if (fingers.get(finger) === key) return;
  const source = `finger ${finger}`;
  call("release", { source });
  if (key) call("hold", { source, key });
  fingers.set(finger, key);
  const pressed = [...fingers.values()];
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-key]")
  )) {
    each.classList.toggle("pressed", pressed.includes(each.dataset.key));
  }
}

/** @param {Offer | "more"} offer */
function act(offer) {
  if (offer === "more") return layOut(true);
  if (offer.keyboard) return askForKeyboard();
  if (offer.paste) return askForPaste(call);
  call("hold", { source: "tap", key: offer.press });
  call("release", { source: "tap" });
  tickNow(call);
}

/** @param {PointerEvent} event */
function buttonUnder({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest("button");
}

/** @param {HTMLElement} group */
function listenToGroup(group) {
  /** The finger that last came down on one of this group's arrows. */
  let thumb = -1;
  group.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    const pressed = /** @type {HTMLElement} */ (event.target);
    const offer = offers.get(pressed);
    if (!offer || performance.now() < deadUntil) return;
    if (event.isTrusted) group.setPointerCapture(event.pointerId);
    if (pressed.dataset.direction) thumb = event.pointerId;
    if (offer !== "more" && offer.hold) return moveFinger(event.pointerId, offer.hold);
    taps.set(event.pointerId, offer);
    pressed.classList.add("tapped");
  });
  // A thumb rolls from one arrow to the next without lifting.
  group.addEventListener("pointermove", (event) => {
    const under = thumb === event.pointerId && fingers.has(thumb) ? buttonUnder(event) : null;
    if (under?.parentElement === group && under.dataset.direction) {
      moveFinger(thumb, under.dataset.key);
    }
  });
  group.addEventListener("pointerup", (event) => {
    const [tapped, under] = [taps.get(event.pointerId), buttonUnder(event)];
    if (tapped && under && JSON.stringify(offers.get(under)) === JSON.stringify(tapped))
      act(tapped);
  });
  // The mouse events that follow a tap would take the focus, and a phone's keyboard with it.
  for (const type of ["mousedown", "contextmenu"]) {
    group.addEventListener(type, (event) => event.preventDefault());
  }
}

/** @param {Call} arcade */
export function listenToTouch(arcade) {
  call = arcade;
  const observer = new ResizeObserver(() => requestAnimationFrame(() => layOut()));
  for (const group of [corner, bar, left, right]) {
    listenToGroup(group);
    observer.observe(group);
  }
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ pointerId }) => {
      moveFinger(pointerId, undefined);
      fingers.delete(pointerId);
      taps.delete(pointerId);
      document.querySelector(".tapped")?.classList.remove("tapped");
    });
  }
  layOut();
}

/** It calls the Rust code, so not from within a handler. @param {{pads: Pads | null, screen: string}} view */
export function showPads(view) {
  if (view.screen === "over" && screenInView === "playing") {
    deadUntil = performance.now() + RUNS_ON_MS;
  }
  if (view.screen !== screenInView) firstShown = 0;
  screenInView = view.screen;
  if (JSON.stringify(view.pads) === JSON.stringify(pads)) return;
  pads = view.pads;
  layOut();
}

/** How many buttons a group has room for. @param {HTMLElement} group */
function roomIn(group) {
  const columns = Math.max(1, Math.floor((group.clientWidth + 4) / COLUMN));
  return { columns, rows: Math.floor((group.clientHeight + 4) / ROW) };
}

/**
 * The first button is the large one, under the right thumb. The others fill the room from there on.
 * @param {boolean} turns Whether to go on to those that had no room.
 */
function layOut(turns = false) {
  if (!pads || !call) return;
  const [ours, theirs] = pads.arrows;
  const rest = [...pads.buttons];
  const large = theirs ? undefined : rest.shift();
  const [near, top, far] = [right, bar, left].map(roomIn);
  const places = [
    theirs ? 0 : near.columns * Math.min(2, near.rows - 1),
    top.columns * top.rows,
    ours ? 0 : far.columns * far.rows,
  ].map((count) => Math.max(0, count));
  const room = places[0] + places[1] + places[2];
  /** @type {(Offer | "more")[]} */
  let lesser = rest;
  if (rest.length > room) {
    const count = Math.max(1, room - 1);
    firstShown += turns ? count : 0;
    if (firstShown >= rest.length) firstShown = 0;
    lesser = ["more", ...rest.slice(firstShown, firstShown + count)];
  }
  const [beside, above, across] = places.map((count) => lesser.splice(0, count).map(makeButton));
  const main = large ? [makeButton(large)] : [];
  main[0]?.classList.add("large");
  corner.replaceChildren(...(pads.corner ? [makeButton(pads.corner)] : []));
  fill(bar, above, top.columns);
  fill(left, ours ? makeArrows(ours) : across, far.columns);
  fill(right, theirs ? makeArrows(theirs) : [...beside.reverse(), ...main], near.columns);
  right.style.setProperty("--rows", String(Math.ceil(beside.length / near.columns)));
  document.querySelectorAll(".pad button:not([data-direction])").forEach(drawLabel);
}

/** @type {(group: HTMLElement, buttons: HTMLElement[], columns: number) => void} */
function fill(group, buttons, columns) {
  group.replaceChildren(...buttons);
  group.classList.toggle("arrows", Boolean(buttons[0]?.dataset.direction));
  group.style.setProperty("--columns", String(columns));
}

/** @param {(string | null)[]} keys */
function makeArrows(keys) {
  return DIRECTIONS.flatMap((direction, index) => {
    const hold = keys[index];
    if (!hold) return [];
    const made = makeButton({ label: direction, hold });
    made.dataset.direction = direction;
    return [made];
  });
}

/** @param {Offer | "more"} offer */
function makeButton(offer) {
  const made = button("");
  const { label, hold, press } = offer === "more" ? /** @type {Offer} */ ({}) : offer;
  const key = hold ?? press;
  if (key) made.dataset.key = key;
  made.tabIndex = -1;
  made.setAttribute("aria-label", label ?? pads?.more ?? "");
  offers.set(made, offer);
  return made;
}

/** @param {Element} pad */
function drawLabel(pad) {
  const { value: width, bytes } = call("label", {
    text: pad.getAttribute("aria-label"),
    room: Math.floor((pad.clientWidth - 2 * LABEL_MARGIN) / LABEL_SCALE),
    large: pad.classList.contains("large"),
  });
  const image = new ImageData(new Uint8ClampedArray(bytes.buffer), width);
  const label = Object.assign(document.createElement("canvas"), { width, height: image.height });
  label.getContext("2d")?.putImageData(image, 0, 0);
  label.style.width = `${width * LABEL_SCALE}px`;
  pad.append(label);
}
