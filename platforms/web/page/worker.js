// The service worker, by which the page starts with no server. stamp.py fills in the digests.
//
// A file is stored as NAME?DIGEST, and only if it has that digest, so any cache may answer for any
// build. Only index.html says which build a page is of, and a new one is served once all that it
// needs at the start is here.

const DIGESTS = @DIGESTS@;
const HOME = registration.scope;
const PREFIX = `sward ${HOME} `;
const CACHE = PREFIX + DIGESTS["index.html"];
const DIGEST = /^\?[0-9a-f]{16}$/;

const addressOf = (name) => new URL(`${name}?${DIGESTS[name]}`, HOME);

async function isWhole(address, response) {
  if (!response.ok) return false;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return `?${[...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`.startsWith(address.search);
}

// As a copy, since a page may not be answered with a response that was redirected.
async function store(address, response) {
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await (await caches.open(CACHE)).put(address, new Response(await response.clone().blob(), { headers }));
}

// The browser's own cache has most of them by now, so they are not downloaded twice.
async function take(address) {
  let response = (await caches.match(address)) ?? (await fetch(address));
  if (!(await isWhole(address, response))) response = await fetch(address, { cache: "reload" });
  if (!(await isWhole(address, response))) throw new Error(`${address} is not of this build`);
  await store(address, response);
}

// What the last build fetched later, such as a theme, is carried over if this one has it too.
async function carryOver() {
  const [cache, index] = [await caches.open(CACHE), await (await caches.match(addressOf("index.html"))).text()];
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE)) {
    const old = await caches.open(name);
    for (const request of await old.keys()) {
      const isWanted = index.includes(new URL(request.url).search.slice(1)) && !(await cache.match(request));
      if (isWanted) await cache.put(request, await old.match(request));
    }
  }
}

async function install() {
  const wasThere = await caches.has(CACHE);
  const failure = (await Promise.allSettled(Object.keys(DIGESTS).map(addressOf).map(take))).find(({ reason }) => reason);
  if (failure && !wasThere) await caches.delete(CACHE);
  if (failure) throw failure.reason;
  await carryOver();
  await skipWaiting();
}

// The build before this one stays, for the tabs that are still of it.
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request, address) {
  const stored = await caches.match(address);
  if (stored) return stored;
  const response = await fetch(request);
  if (await isWhole(address, response)) await store(address, response).catch(() => {}); // the storage may be full
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const asked = new URL(event.request.url);
  if (event.request.method !== "GET" || !asked.href.startsWith(HOME)) return;
  const name = asked.pathname.slice(new URL(HOME).pathname.length) || "index.html";
  const address = DIGEST.test(asked.search) ? asked : Object.hasOwn(DIGESTS, name) && addressOf(name);
  if (address) event.respondWith(answer(event.request, address));
});
