// Fetches the files of this build and no other, and has the service worker keep them.

export const DIGESTS = JSON.parse(document.getElementById("digests").textContent);

// With those still on their way, which a worker that takes over meanwhile never sees.
const askedFor = new Set();

export const damaged = (name) => new Error(`${name} arrived damaged, or is of a newer sward`);

// A page that is served over plain HTTP to another machine has no digests to check with.
async function isWhole(name, bytes) {
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(DIGESTS[name]);
}

async function fetchOnce(name, cache) {
  let response;
  try {
    response = await fetch(`${name}?${DIGESTS[name]}`, { cache });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.arrayBuffer();
  } catch (error) {
    throw Object.assign(new Error(`${name} did not arrive: ${error.message}`), { isOffline: !response });
  }
}

// The second try is for a damaged copy in the browser's cache.
export async function fetchBytes(name) {
  askedFor.add(name);
  for (const cache of ["default", "reload"]) {
    const bytes = await fetchOnce(name, cache);
    if (await isWhole(name, bytes)) return bytes;
  }
  throw damaged(name);
}

// The worker keeps whatever passes through it.
async function keep(names) {
  try {
    for (const name of names.filter((name) => name.includes("/"))) await fetchBytes(name);
  } catch {
    // The rest are fetched when they are needed.
  }
}

// An installed app is meant for where there is no connection, so it takes every theme and original.
function fetchTheRest() {
  navigator.storage?.persist?.();
  keep(Object.keys(DIGESTS));
}

// Call this once the program has started, so that it takes nothing from the first download.
export async function workOffline(onNewBuild) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let wasServed = Boolean(workers.controller);
  const isInstalled = () => matchMedia("(display-mode: standalone)").matches;
  workers.addEventListener("controllerchange", () => {
    if (wasServed) onNewBuild();
    else if (isInstalled()) fetchTheRest();
    else keep([...askedFor]);
    wasServed = true;
  });
  addEventListener("appinstalled", fetchTheRest);
  if (wasServed && isInstalled()) fetchTheRest();
  try {
    await workers.register("worker.js", { updateViaCache: "none" });
  } catch {
    // There is no connection, or the browser refuses storage. The page works all the same.
  }
}
