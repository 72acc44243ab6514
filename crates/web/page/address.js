// Reads the page's address, and keeps it up to date so that a reload returns to the same round.

import { fromFragment } from "./link.js";

/** The flags that hold for every screen. */
const LASTING = ["lang", "mute", "scale", "seed", "player"];

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/**
 * The history entry that the page last wrote, after a reload or when a closed tab is reopened.
 * @type {{address: string, resume: boolean} | null}
 */
const earlierEntry = visit?.type === "navigate" ? null : history.state;
let opened = new URL(earlierEntry?.address ?? location.href);
let writtenEntry = "";

export async function openingAddress() {
  const file = opened.hash ? await fromFragment(opened.hash) : undefined;
  return {
    query: [...opened.searchParams],
    file: file?.name,
    bytes: file?.bytes,
    resume: earlierEntry?.resume ?? false,
  };
}

/** Drops the query and the fragment of an address that could not be opened. */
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
  if (writtenEntry !== JSON.stringify(entry)) history.replaceState(entry, "", entry.address);
  writtenEntry = JSON.stringify(entry);
}

/** @type {(flags: string[][], fragment?: string) => string} */
export function addressOf(flags, fragment = "") {
  const address = new URL(opened);
  address.search = new URLSearchParams(flags).toString();
  address.hash = fragment;
  return address.href;
}

/** Shows a link in the address bar. A reload still comes back to the round. @param {string} link */
export function showLink(link) {
  history.replaceState(history.state, "", link);
  writtenEntry = "";
}
