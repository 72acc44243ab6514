// Reads the page's address, and keeps the browser's history in step with the arcade: a reload
// returns to the same place, and Back to the menu.

/** @import { Bytes, Call } from "./wasm.js" */
/** @import { LinkedFile } from "./link.js" */
import { fromFragment } from "./link.js";

/** @typedef {{query: string[][], file: LinkedFile | null}} Place */
/**
 * What a history entry holds. `overMenu` says that the entry before it is the arcade's menu.
 * @typedef {Place & {bytes?: Bytes, resume: boolean, menu: boolean, overMenu: boolean}} Entry
 */

/** Browsers limit an entry's size. A round that has begun is resumed without its file. */
const LARGEST_FILE = 1 << 20;
const WATCHED = "fangkuai watched";

/** @type {Entry | undefined} Where the player is. */
let entry;
/** @type {string} */
let address = location.href;
let isGoingBack = false;

/**
 * A `+` stays as it was typed, as in `clock=5+3`, except in a name, where it stands for a space.
 * @param {string} search
 */
export function parseQuery(search) {
  const [typed, usual] = [search.replaceAll("+", "%2B"), search].map((text) => [
    ...new URLSearchParams(text),
  ]);
  return typed.map((pair, index) => (pair[0].toLowerCase() === "player" ? usual[index] : pair));
}

/** The address with which the Rust code starts, and the bytes of its file. */
export async function openingAddress() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const earlier = visit?.type === "navigate" ? null : history.state;
  if (earlier?.query) {
    const { query, file, bytes, resume } = /** @type {Entry} */ (earlier);
    const watched = Number(trySession((session) => session.getItem(WATCHED))) || 0;
    return { query, file, bytes, resume, watched, reloaded: true };
  }
  // The last release's entries held only an address.
  const opened = new URL(earlier?.address ?? location.href);
  // A card's code is a password, and must not stay in the address bar for the next child.
  if (opened.searchParams.has("card")) showLink(addressOf([]));
  const { file, bytes } = opened.hash ? await fromFragment(opened.hash) : {};
  return { query: parseQuery(opened.search), file, bytes, resume: earlier?.resume ?? false };
}

/** @type {(query: string[][], fragment?: string) => string} */
export function addressOf(query, fragment = "") {
  const made = new URL(location.href);
  made.search = query.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");
  made.hash = fragment;
  return made.href;
}

/**
 * @param {{place: Place, shown: string[][] | null, menu: boolean}} news
 * @param {Bytes} bytes The place's file.
 */
export function followPlace({ place, shown, menu }, bytes) {
  const isKept = place.file && bytes.length <= LARGEST_FILE;
  const leavesMenu = entry?.menu && !menu && !isGoingBack;
  entry = {
    query: place.query,
    file: isKept ? place.file : null,
    bytes: isKept ? bytes.slice() : undefined,
    resume: entry?.resume ?? false,
    menu,
    overMenu: Boolean(leavesMenu || history.state?.overMenu),
  };
  if (shown) address = addressOf(shown);
  if (menu && entry.overMenu && !isGoingBack) {
    isGoingBack = true;
    history.back();
  }
  write(leavesMenu ? "pushState" : "replaceState");
}

/** @param {{unfinished: boolean, watched: number}} view */
export function followRound({ unfinished, watched }) {
  trySession((session) => session.setItem(WATCHED, String(watched)));
  if (!entry || entry.resume === unfinished) return;
  entry.resume = unfinished;
  write("replaceState");
}

/** Shows a link in the address bar. A reload still comes back to the round. @param {string} link */
export function showLink(link) {
  address = link;
  write("replaceState");
}

/** @param {Call} call */
export function listenToHistory(call) {
  addEventListener("popstate", ({ state }) => {
    if (isGoingBack && entry) {
      // The arcade went to its menu by itself, and the player may have left that again since.
      isGoingBack = false;
      entry.overMenu = !entry.menu;
      write(entry.menu ? "replaceState" : "pushState");
    } else if (state?.menu) {
      call("menu");
    } else {
      // That was Forward, or a new link in the address bar.
      location.reload();
    }
  });
}

/** @param {"pushState" | "replaceState"} how */
function write(how) {
  if (isGoingBack) return;
  try {
    history[how](entry, "", address);
  } catch {
    // Safari allows only so many changes in a row. The next one catches up.
  }
}

/** @type {(action: (session: Storage) => string | null | void) => string | null | void} */
function trySession(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}
