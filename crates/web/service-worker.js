// Keeps the site for play offline, and of the large font the files that have been needed.
// The page for running programs is kept only once it has been visited.
// `crates/web/build` fills in the build's name and its files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FILES = "FILE_LIST".split(" ");
const RUN_PAGE = "run.html";
const RUN_FILES = "RUN_LIST".split(" ");
/** Copies of the site in other folders of the same server keep caches of their own. */
const PREFIX = `fangkuai ${worker.registration.scope} `;
const CACHE = `${PREFIX}BUILD_NAME`;
/** A server that takes longer than this counts as out of reach. */
const PATIENCE_MS = 3000;
/** A server's `Vary: Origin` would keep the page's requests from matching those made here. */
const ANY_HEADERS = { ignoreVary: true };
const FONT_FILE = /unifont-[0-9a-f]+\.bin$/;

/** @param {string[]} files */
const freshRequests = (files) => files.map((file) => new Request(file, { cache: "no-cache" }));

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(freshRequests(FILES));
  if (await caches.match(RUN_PAGE, ANY_HEADERS)) await keepRunPage();
  await keepEarlierFonts(cache);
  await worker.skipWaiting();
}

/** It keeps all of the files or none, so it fails cleanly if the server has another build by now. */
async function keepRunPage() {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(RUN_PAGE, ANY_HEADERS))) await cache.addAll(freshRequests(RUN_FILES));
}

/**
 * Fetches the files of the font that an older build needed, so the same names show offline.
 * @param {Cache} cache
 */
async function keepEarlierFonts(cache) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const kept = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  const files = new Set(kept.flat().flatMap(({ url }) => url.match(FONT_FILE) ?? []));
  await Promise.allSettled([...files].map((file) => cache.add(`BUILD_NAME/${file}`)));
}

/** @param {Request} request */
async function fontFile(request) {
  const kept = await caches.match(request, ANY_HEADERS);
  if (kept) return kept;
  const fresh = await fetch(request);
  // With a full disk the page still gets its font.
  if (fresh.ok) await (await caches.open(CACHE)).put(request, fresh.clone()).catch(() => {});
  return fresh;
}

/** Does nothing while another tab is open, since that tab may still run an older build. */
async function dropOlderBuilds() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(worker.registration.scope)).length > 1) return;
  // Caches are listed from the oldest. One after ours belongs to a build that is being installed.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * The page comes from the server if it answers, since the page names the build.
 * @param {Request} request
 * @param {string} name As it is kept.
 */
async function page(request, name) {
  const options = {
    cache: /** @type {const} */ ("no-cache"),
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  const fresh = await fetch(request.url, options).catch(() => Response.error());
  if (fresh.ok && !fresh.redirected) return fresh;
  return (await caches.match(name, { ...ANY_HEADERS, cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.clients.claim().then(dropOlderBuilds));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").replace(worker.registration.scope, "");
  if (path === "" || path === "index.html") {
    event.respondWith(page(request, "./"));
    event.waitUntil(dropOlderBuilds());
  } else if (path === RUN_PAGE) {
    event.respondWith(page(request, RUN_PAGE));
    event.waitUntil(keepRunPage().then(dropOlderBuilds, () => {}));
  } else if (FONT_FILE.test(path)) {
    event.respondWith(fontFile(request));
  } else if (path.startsWith("build-")) {
    event.respondWith(caches.match(request, ANY_HEADERS).then((kept) => kept ?? fetch(request)));
  } else if (FILES.includes(path)) {
    event.respondWith(
      fetch(request).catch(
        async () => (await caches.match(request, ANY_HEADERS)) ?? Response.error(),
      ),
    );
  }
});
