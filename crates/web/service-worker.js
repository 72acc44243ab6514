// Keeps the whole site for play offline. `crates/web/build` fills in the build's name and its files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FILES = "FILE_LIST".split(" ");
/** Copies of the site in other folders of the same server keep caches of their own. */
const PREFIX = `fangkuai ${worker.registration.scope} `;
const CACHE = `${PREFIX}BUILD_NAME`;
/** A server that takes longer than this counts as out of reach. */
const PATIENCE_MS = 3000;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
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
 */
async function page(request) {
  const options = {
    cache: /** @type {const} */ ("no-cache"),
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  const fresh = await fetch(request.url, options).catch(() => Response.error());
  if (fresh.ok && !fresh.redirected) return fresh;
  return (await caches.match("./", { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.clients.claim().then(dropOlderBuilds));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").replace(worker.registration.scope, "");
  if (path === "" || path === "index.html") {
    event.respondWith(page(request));
    event.waitUntil(dropOlderBuilds());
  } else if (path.startsWith("build-")) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  } else if (FILES.includes(path)) {
    event.respondWith(
      fetch(request).catch(async () => (await caches.match(request)) ?? Response.error()),
    );
  }
});
