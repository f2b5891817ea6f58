// Before an export, replaces the lossy stock images that the document uses with their originals.

import { damaged, fetchBytes } from "./program.js";

const FOLDER = "/assets/";
const SIZES = "/assets/originals.json"; // by file

// A theme names some of its images by way of "..".
function lossyFiles(program, sizes) {
  const files = program.texts("stock_file").filter((file) => program.has(file));
  const nameOf = (file) => program.files.analyzePath(file).path.slice(FOLDER.length);
  return files.map((file) => ({ file, name: nameOf(file) })).filter(({ name }) => sizes.has(name));
}

async function install(program, sizes, wanted) {
  const fetchFile = async (name) => {
    const address = `originals/${name}`;
    const bytes = new Uint8Array(await fetchBytes(address));
    if (bytes.length !== sizes.get(name)) throw damaged(address);
    return { name, bytes };
  };
  for (const { name, bytes } of await Promise.all([...new Set(wanted.map(({ name }) => name))].map(fetchFile))) {
    program.write(FOLDER + name, bytes);
    sizes.delete(name);
  }
  for (const { file } of wanted) program.call("file_changed", file);
}

export function setUpOriginals(program) {
  const sizes = new Map(Object.entries(JSON.parse(new TextDecoder().decode(program.read(SIZES)))));
  let isFetching = false;
  program.addEventListener("frame", async () => {
    if (isFetching || !program.call("is_export_held")) return;
    const wanted = lossyFiles(program, sizes);
    if (!wanted.length) return program.call("release_export", true);
    isFetching = true;
    await install(program, sizes, wanted).catch((error) => {
      program.call("release_export", false);
      program.call("complain", `Nothing was exported, since ${error.message}. Check the connection.`);
    });
    isFetching = false;
  });
}
