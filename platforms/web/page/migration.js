// Reads version 1 of the storage, which had one record for each name:
//
//   /files/NAME        bytes
//   /own-shaders/PATH  text
//   document SCENE     {name, bytes, isUnsaved}
//   scene              the one on show
//
// Version 2 shares its table and has other keys. A new IndexedDB version would have to wait for every
// old tab to close; as it is, such a tab goes on writing these, and each visit takes them over.

import { OWN_SHADERS, USER_FOLDER, isSame, userPath } from "./program.js";

// `read` gives the records whose keys have a prefix, by the rest of the key. Each record that is
// returned lists the keys that it stands for.
export async function readVersion1(read) {
  const prefixes = [`${USER_FOLDER}/`, `${OWN_SHADERS}/`, "document ", "scene"];
  const [files, shaders, documents, shown] = await Promise.all(prefixes.map(read));
  const records = [];
  const add = (facts, bytes, ...keys) => records.push({ facts, content: { bytes, files: [] }, keys });
  for (const [name, text] of shaders) {
    const path = `${OWN_SHADERS}/${name}`;
    add({ path, isUnsaved: true }, new TextEncoder().encode(text), path);
  }
  for (const [scene, { name, bytes, isUnsaved }] of documents) {
    const path = userPath(name);
    const isTheFile = !isUnsaved && files.has(name) && isSame(files.get(name), bytes);
    if (isTheFile) files.delete(name);
    add({ path, scene, isUnsaved, uses: [] }, bytes, `document ${scene}`, ...(isTheFile ? [path] : []));
  }
  for (const [name, bytes] of files) add({ path: userPath(name) }, bytes, userPath(name));
  return { records, scene: shown.get("") };
}
