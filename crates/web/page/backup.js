// Asks the browser to keep the stored data, and offers a backup where it will not promise to.
//
// Safari deletes a site's data after seven days without a visit. No later visit can warn of that,
// so the offer comes in the visit in which there is something to lose.

import { hideMessage, showMessage } from "./dom.js";
import { say } from "./words.js";

const KEY = "fangkuai backup";
/** The offer comes after so many rounds that are in no backup, and at most once a day. */
const ROUNDS = 3;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @type {Promise<boolean> | undefined} */
let isLasting;
let roundsCounted = 0;
let screenInView = "";

/** @type {(change?: object) => {rounds: number, offered: number}} */
function note(change = {}) {
  try {
    const noted = { rounds: 0, offered: 0, ...JSON.parse(localStorage[KEY] ?? "{}"), ...change };
    localStorage[KEY] = JSON.stringify(noted);
    return noted;
  } catch {
    // Storage that does not work has a warning of its own.
    return { rounds: 0, offered: 0 };
  }
}

/**
 * @param {string} screen
 * @param {number} roundsWritten By this tab, so far.
 * @param {() => void} save
 */
export async function followForBackup(screen, roundsWritten, save) {
  if (screen === screenInView) return;
  screenInView = screen;
  if (screen === "playing") hideMessage("backup");
  if (roundsWritten > roundsCounted) {
    note({ rounds: note().rounds + roundsWritten - roundsCounted });
    roundsCounted = roundsWritten;
  }
  if (!["menu", "title", "over"].includes(screen)) return;
  const { rounds, offered } = note();
  if (rounds === 0) return;
  // Firefox puts this question to the user, so it waits until there is something to keep.
  isLasting ??= navigator.storage?.persist?.().catch(() => false);
  if (rounds < ROUNDS || Date.now() < offered + DAY_MS || (await isLasting)) return;
  if (screen !== screenInView) return;
  note({ offered: Date.now() });
  showMessage(say("backUp"), { about: "backup", offer: [say("exportData"), save] });
}

/** All that is stored is now in a file too. @param {number} roundsWritten */
export function noteBackup(roundsWritten) {
  roundsCounted = roundsWritten;
  note({ rounds: 0 });
  hideMessage("backup");
}
