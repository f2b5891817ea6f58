// Folders that are dropped, picked or zipped. Each is {name, read}, and reading it gives its files as
// {name, bytes}, all named from outside one folder, as in "mine/grass.png".

import { PICTURE, THEME_TEXT, ZIP, isDocument, isOfUse } from "./kinds.js";
import { listZip } from "./zip.js";

const LOOSE_THEME = "my-theme";
const MOST_FILES = 2000; // that are of use
const MOST_LISTED = 20_000;
const MOST_MEGABYTES = 256;
const LONGEST_NAME = 300;

const isArt = (name) => PICTURE.test(name) || THEME_TEXT.test(name);
const isHidden = (part) => part.startsWith(".") || part === "__MACOSX";
const ask = (object, method) => new Promise((resolve, reject) => object[method](resolve, reject));
const memberOf = (name, file) => ({ name, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) });
const tooMany = (most) => new Error(`it has more than ${most} files`);

function partsOf(name) {
  const parts = name.split(/[/\\]/);
  if (!parts[0] || /^[a-z]:$/i.test(parts[0]) || parts.includes("..")) throw new Error(`${name} leads out of its folder`);
  return parts.filter((part) => part && part !== ".");
}

// Takes [{name, size, read}]. Unless they are all in one folder, they go in one called `otherwise`.
async function readFolder(members, otherwise) {
  const wanted = members
    .map((member) => ({ ...member, parts: partsOf(member.name) }))
    .filter(({ parts }) => parts.length && !parts.some(isHidden) && isOfUse(parts.at(-1)));
  if (wanted.length > MOST_FILES) throw tooMany(MOST_FILES);
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES << 20)
    throw new Error(`it holds more than ${MOST_MEGABYTES} MB`);
  const hasTop = wanted.every(({ parts }) => parts.length > 1 && parts[0] === wanted[0].parts[0]);
  const files = new Map();
  for (const { parts, read } of wanted) {
    const name = (hasTop ? parts : [otherwise, ...parts]).join("/");
    if (name.length > LONGEST_NAME || /\p{Cc}/u.test(name)) throw new Error("a name in it is too long, or is not text");
    files.set(name, await read());
  }
  for (const name of files.keys())
    for (const { index } of name.matchAll(/\//g))
      if (files.has(name.slice(0, index))) throw new Error(`${name.slice(0, index)} is both a file and a folder`);
  return [...files].map(([name, bytes]) => ({ name, bytes }));
}

// A browser lists a folder in batches.
async function listDropped(entry, found = { members: [], count: 0 }) {
  if (++found.count > MOST_LISTED) throw tooMany(MOST_LISTED);
  if (entry.isFile && isOfUse(entry.name)) found.members.push(memberOf(entry.fullPath.slice(1), await ask(entry, "file")));
  for (let reader = entry.createReader?.(), batch; reader && (batch = await ask(reader, "readEntries")).length; )
    for (const child of batch.filter(({ name }) => !isHidden(name))) await listDropped(child, found);
  return found.members;
}

// A drop's files and its folders. It must be asked before its event ends.
export function droppedIn({ items }) {
  const [files, folders] = [[], []];
  for (const item of [...items].filter(({ kind }) => kind === "file")) {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) folders.push({ name: entry.name, read: async () => readFolder(await listDropped(entry)) });
    else files.push(item.getAsFile());
  }
  return [files, folders];
}

// Takes what a picker of folders gives.
export function pickedFolder(files) {
  const members = files.map((file) => memberOf(file.webkitRelativePath, file));
  return { name: members[0].name.split("/")[0], read: () => readFolder(members) };
}

// Takes files that were picked together, and are meant as one folder.
export function folderOfFiles(name, files) {
  return { name, read: () => readFolder(files.map((file) => memberOf(file.name, file)), name) };
}

export function zippedFolder(file) {
  const name = file.name.replace(ZIP, "").replace(/^\.*|[/\\]/g, "").replaceAll(".", "-") || "zip";
  return { name: file.name, read: async () => readFolder(await listZip(file), name) };
}

// Images that are picked with a theme.txt are put in a folder. Takes their bytes
// by name, and removes them. Undefined if they are no theme.
export function gatherTheme(picked) {
  const names = [...picked.keys()];
  if (!names.some((name) => THEME_TEXT.test(name)) || names.some(isDocument)) return;
  const files = names.filter(isArt).map((name) => ({ name: `${LOOSE_THEME}/${name}`, bytes: picked.get(name) }));
  for (const name of names.filter(isArt)) picked.delete(name);
  return { name: LOOSE_THEME, files };
}
