// Files out: what the program writes, and what the browser has kept.

import { OWN_SHADERS, isSame, userName } from "./program.js";
import { fileName } from "./store.js";
import { zip } from "./zip.js";

const LINK_LIFE = 60_000; // milliseconds in which the browser must start a download

export function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE);
}

// Takes [{name, bytes}]. A phone allows one download at a time, so several are zipped, as is a
// folder.
export function downloadTogether(stem, files) {
  const isFolder = files[0]?.name.startsWith(`${stem}/`);
  if (files.length === 1 && !isFolder) download(files[0].name.split("/").pop(), files[0].bytes);
  else if (files.length) download(`${stem}.zip`, ...zip(files));
}

async function filesOf(store, entry, name) {
  const content = await store.content(entry.id);
  if (!content) return [];
  return entry.isFolder ? content.files : [{ name, bytes: content.bytes }, ...content.files];
}

// A document comes with its side files.
export async function downloadEntry(store, entry) {
  downloadTogether(fileName(entry), await filesOf(store, entry, entry.scene ? userName(entry.path) : fileName(entry)));
}

// An entry that would clash with a newer one goes in a numbered folder, with its side files.
export async function downloadEverything(store) {
  const placed = new Map();
  for (const entry of await store.list()) {
    const isShader = entry.path.startsWith(OWN_SHADERS);
    const files = await filesOf(store, entry, isShader ? entry.path.replace(OWN_SHADERS, "shaders") : userName(entry.path));
    let folder = "";
    const clashes = ({ name, bytes }) => !isSame(placed.get(folder + name) ?? bytes, bytes);
    for (let number = 1; files.some(clashes); number++) folder = `older-${number}/`;
    for (const { name, bytes } of files) placed.set(folder + name, bytes);
  }
  download("sward-work.zip", ...zip([...placed].map(([name, bytes]) => ({ name, bytes }))));
}
