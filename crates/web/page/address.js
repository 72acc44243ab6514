// The page's address: what it opens, and keeping it such that a reload comes back to the round.

import { fromFragment } from "./link.js";

/** The flags that hold for every screen. */
const LASTING = ["lang", "mute", "scale", "seed", "player"];

/** A reload, or a closed tab that is brought back, has the history entry that we left. */
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** @type {{address: string, resume: boolean} | null} */
const left = visit?.type === "navigate" ? null : history.state;
let opened = new URL(left?.address ?? location.href);
let last = "";

export async function openingAddress() {
  const file = opened.hash ? await fromFragment(opened.hash) : undefined;
  return {
    query: [...opened.searchParams],
    file: file?.name,
    bytes: file?.bytes,
    resume: left?.resume ?? false,
  };
}

/** For an address that could not be opened. */
export function forgetAddress() {
  opened = new URL(addressOf([]));
}

/**
 * @param {{first: boolean, unfinished: boolean, flags: string[][]}} view `first` holds until the screen
 *   that the address opened is left, and `flags` open the mode on show.
 */
export function followView({ first, unfinished, flags }) {
  const lasting = [...opened.searchParams].filter(([name]) => LASTING.includes(name));
  const entry = {
    address: first ? opened.href : addressOf([...flags, ...lasting]),
    resume: unfinished,
  };
  if (last !== JSON.stringify(entry)) history.replaceState(entry, "", entry.address);
  last = JSON.stringify(entry);
}

/** @type {(flags: string[][], fragment?: string) => string} */
export function addressOf(flags, fragment = "") {
  return Object.assign(new URL(opened), { search: new URLSearchParams(flags), hash: fragment })
    .href;
}

/** Shows a link in the address bar. A reload still comes back to the round. @param {string} link */
export function showLink(link) {
  history.replaceState(history.state, "", link);
  last = "";
}
