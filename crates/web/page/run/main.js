// Starts the page on which a student runs a program. `crates/web-run` is the other half.

import { element, input, showMessage } from "../dom.js";
import { connect, fetchBytes } from "../wasm.js";
import { followDesk, followLanguage, listenToControls } from "./controls.js";
import { listPrograms, openDesk, showFile } from "./desk.js";
import { listenForFiles, openLink } from "./files.js";
import { followStage } from "./screen.js";
import { say, showWords } from "./words.js";

const EXAMPLE = "cells.c";

/** @param {string} tag */
function setLanguage(tag) {
  const lang = tag.toLowerCase().startsWith("zh") ? "zh" : "en";
  document.documentElement.lang = lang;
  element("arcade").setAttribute("href", `./?lang=${lang}`);
  showWords();
}

/** The choice goes into the address, so that it lasts through a reload or in a bookmark. */
function switchLanguage() {
  const address = new URL(location.href);
  setLanguage(document.documentElement.lang === "zh" ? "en" : "zh");
  address.searchParams.set("lang", document.documentElement.lang);
  history.replaceState(history.state, "", address);
  followLanguage();
  showFile();
  listPrograms();
}

/** The service worker keeps this page's files once it has seen a request for the page. */
function keepForOffline() {
  const build = import.meta.url.split("/").at(-3);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    fetch("run.html").catch(() => {});
  });
  navigator.serviceWorker?.register(`service-worker.js?${build}`).catch(() => {});
}

/** On a phone the buttons for running stay at the top, and the rest must scroll clear of them. */
function followControlsHeight() {
  const controls = element("controls");
  new ResizeObserver(() => {
    const height = `${controls.offsetHeight + 2}px`;
    requestAnimationFrame(() => document.documentElement.style.setProperty("--controls", height));
  }).observe(controls);
}

async function start() {
  setLanguage(new URLSearchParams(location.search).get("lang") ?? navigator.language);
  const [code, example] = await Promise.all([
    fetchBytes("run/run.wasm"),
    fetchBytes(`run/${EXAMPLE}`),
  ]);
  const module = await WebAssembly.compile(code);
  const files = [{ name: EXAMPLE, text: new TextDecoder().decode(example) }];
  // This instance only reads old encodings. Each run has one of its own.
  await openDesk(await connect(module, {}), { files, dialect: "auto" }, followDesk);
  await openLink();
  followStage();
  followControlsHeight();
  listenForFiles();
  listenToControls(module);
  input("language").addEventListener("click", switchLanguage);
  element("loading").hidden = true;
  keepForOffline();
}

start().catch((error) => showMessage(say("cannotStart", error.message), { trouble: true }));
