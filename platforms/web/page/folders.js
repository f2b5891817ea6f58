// Folders of art, whose files are {name, bytes} and are named from outside, as in "mine/grass.png".

import { PICTURE, THEME_TEXT, isDocument } from "./kinds.js";

const LOOSE_THEME = "my-theme";

const isArt = (name) => PICTURE.test(name) || THEME_TEXT.test(name);
const ask = (object, method) => new Promise((resolve, reject) => object[method](resolve, reject));

// A browser lists a folder in batches.
async function childrenOf(entry) {
  const [reader, children] = [entry.createReader(), []];
  for (let batch; (batch = await ask(reader, "readEntries")).length; ) children.push(...batch);
  return children.filter(({ name }) => !name.startsWith("."));
}

async function artIn(entry) {
  if (entry.isDirectory) return (await Promise.all((await childrenOf(entry)).map(artIn))).flat();
  if (!isArt(entry.name)) return [];
  const file = await ask(entry, "file");
  return [{ name: entry.fullPath.slice(1), bytes: new Uint8Array(await file.arrayBuffer()) }];
}

// A drop's files, and its folders as {name, read}. It must be asked before its event ends.
export function droppedIn({ items }) {
  const [files, folders] = [[], []];
  for (const item of [...items].filter(({ kind }) => kind === "file")) {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) folders.push({ name: entry.name, read: () => artIn(entry) });
    else files.push(item.getAsFile());
  }
  return [files, folders];
}

// A picker gives no folders, so images that come with a theme.txt are put in one. Takes their bytes
// by name, and removes them. Undefined if they are no theme.
export function gatherTheme(picked) {
  const names = [...picked.keys()];
  if (!names.some((name) => THEME_TEXT.test(name)) || names.some(isDocument)) return;
  const files = names.filter(isArt).map((name) => ({ name: `${LOOSE_THEME}/${name}`, bytes: picked.get(name) }));
  for (const name of names.filter(isArt)) picked.delete(name);
  return { name: LOOSE_THEME, files };
}
