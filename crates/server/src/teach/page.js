// What the teachers' pages gain from a script. They all work without it.

const REFRESH_MS = 400;

/** @type {(selector: string, action: () => void) => void} */
function offer(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.removeAttribute("hidden");
    button.addEventListener("click", action);
  }
}

/**
 * Replaces only what has changed, so that a click or the focus is not lost on the way.
 * @type {(old: Element, fresh: Element) => void}
 */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const isAlike = old.tagName === fresh.tagName && old.children.length === fresh.children.length;
  if (old.matches("a") && fresh.matches("a")) {
    for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
    old.replaceChildren(...fresh.childNodes);
  } else if (isAlike && old.matches("#live, ul.tiles, ul.tiles > li")) {
    [...fresh.children].forEach((child, index) => update(old.children[index], child));
  } else if (old.matches("#live")) {
    old.replaceChildren(...fresh.childNodes);
  } else {
    old.replaceWith(fresh);
  }
}

/** @param {Element} live */
async function keepFresh(live) {
  if (!document.hidden) {
    const signal = AbortSignal.timeout(10_000);
    const text = await fetch(location.href, { signal })
      .then((response) => response.text())
      .catch(() => null);
    document.getElementById("lost")?.toggleAttribute("hidden", text !== null);
    const fresh = new DOMParser().parseFromString(text ?? "", "text/html").getElementById("live");
    if (fresh) update(live, fresh);
    // Her session has ended, or the class has gone.
    else if (text !== null) return location.reload();
  }
  setTimeout(() => keepFresh(live), REFRESH_MS);
}

offer("button.print", () => print());
offer("button.back", () => history.back());

const live = document.getElementById("live");
if (live) setTimeout(() => keepFresh(live), REFRESH_MS);

const onward = document.getElementById("onward")?.getAttribute("href");
if (onward) location.replace(onward);
