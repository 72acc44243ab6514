// The page's buttons: files in and out, links, full screen and installing.

/** @import { Call } from "./wasm.js" */
/** @import { Word } from "./words.js" */
import { addressOf, showLink } from "./address.js";
import { copy } from "./clipboard.js";
import { attempt, button, element } from "./dom.js";
import { pick, saveAllData, saveGif, saveReplay } from "./files.js";
import { switchFullScreen } from "./layout.js";
import { toFragment } from "./link.js";
import { say } from "./words.js";

/** @type {Call} */
let call;
/** @type {(Event & {prompt(): void}) | undefined} */
let installOffer;
/** Whether the screen in view has a replay, and a title or a file that a link could lead to. */
let offers = { replay: false, setup: false };

/** @type {{word: Word, act: () => unknown, enabled?: () => boolean, shown?: () => boolean}[]} */
const TOOLS = [
  { word: "open", act: () => pick([]) },
  { word: "replay", act: saveReplay, enabled: () => offers.replay },
  { word: "gif", act: saveGif, enabled: () => offers.replay },
  { word: "link", act: () => copyLink(offers.setup), enabled: () => offers.replay || offers.setup },
  { word: "replayLink", act: () => copyLink(false), shown: () => offers.replay && offers.setup },
  { word: "exportData", act: saveAllData },
  { word: "importData", act: () => pick([], true) },
  { word: "fullScreen", act: switchFullScreen, shown: () => Boolean(document.fullscreenEnabled) },
  { word: "install", act: () => installOffer?.prompt(), shown: () => Boolean(installOffer) },
  { word: "run", act: () => open(`run.html?lang=${document.documentElement.lang}`) },
  { word: "licences", act: () => open("licences.txt") },
];
const buttons = TOOLS.map(() => button(""));

export function follow(view = { offers }) {
  offers = view.offers;
  for (const name of ["title", "aria-label"]) element("more").setAttribute(name, say("more"));
  TOOLS.forEach(({ word, enabled, shown }, index) => {
    const disabled = enabled?.() === false;
    const hidden = shown?.() === false;
    Object.assign(buttons[index], { textContent: say(word), disabled, hidden });
  });
}

/** @param {Call} arcade */
export function listen(arcade) {
  call = arcade;
  element("tools").append(...buttons);
  element("more").hidden = false;
  element("more").addEventListener("click", () => showSheet(!isSheetShown()));
  TOOLS.forEach(({ act }, index) => {
    buttons[index].addEventListener("click", () => {
      showSheet(false);
      call("turnAway");
      attempt("cannotDo", act);
    });
  });
  element("stage").addEventListener("pointerdown", () => showSheet(false));
  addEventListener("keydown", (event) => {
    const opens = event.key === "F9" && !event.defaultPrevented;
    if (!opens && !(event.key === "Escape" && isSheetShown())) return;
    event.preventDefault();
    showSheet(!isSheetShown());
  });
  addEventListener("beforeinstallprompt", (event) => {
    installOffer = /** @type {typeof installOffer} */ (event);
    follow();
  });
}

function isSheetShown() {
  return document.body.classList.contains("sheet");
}

/**
 * Shows or hides the sheet of buttons. While it is shown, the keys go to it and not to the game.
 * @param {boolean} shown
 */
function showSheet(shown) {
  document.body.classList.toggle("sheet", shown);
  element("more").ariaExpanded = String(shown);
  if (shown) {
    call("turnAway");
    buttons[0].focus();
  } else if (document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur();
  }
}

/** @param {boolean} setup A link to the mode as it is set up, and not to the replay. */
async function copyLink(setup) {
  const { value, bytes } = call("link", { setup });
  const fragment = value.file ? toFragment(value.file, bytes) : Promise.resolve("");
  const link = fragment.then((fragment) => addressOf(value.query, fragment));
  await Promise.all([copy(link), link.then(showLink)]);
}
