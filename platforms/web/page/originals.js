// Before an export, replaces the lossy stock images that the document uses with their originals.
// Before a screenshot, gives the canvas the room that a pane has taken.

import { damaged, fetchBytes } from "./network.js";

const FOLDER = "/assets/";
const SIZES = "/assets/originals.json"; // by file
const [EXPORT, SCREENSHOT] = [1, 2]; // as in web_output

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

async function prepareExport(program, sizes) {
  const wanted = lossyFiles(program, sizes);
  if (!wanted.length) return program.call("release_output", true);
  try {
    await install(program, sizes, wanted);
  } catch (error) {
    program.call("release_output", Boolean(error.isOffline));
    if (!error.isOffline) return program.call("complain", `Nothing was exported, since ${error.message}. Check the connection.`);
    do await program.nextFrame();
    while (program.isBusy && !program.call("held_output"));
    program.call("complain", "There is no connection, so that export has the page's lossy copies of the stock images.");
  }
}

async function prepareScreenshot(program) {
  document.body.classList.add("without-panes");
  for (let frames = document.querySelector("section:not([hidden])") ? 3 : 0; frames > 0; frames--) await program.nextFrame();
  program.call("release_output", true);
  do await program.nextFrame();
  while (program.isBusy && !program.call("held_output"));
  document.body.classList.remove("without-panes");
}

export function setUpOriginals(program) {
  const sizes = new Map(Object.entries(JSON.parse(new TextDecoder().decode(program.read(SIZES)))));
  let isPreparing = false;
  program.addEventListener("frame", async () => {
    const held = !isPreparing && program.call("held_output");
    if (!held) return;
    isPreparing = true;
    if (held === EXPORT) await prepareExport(program, sizes);
    if (held === SCREENSHOT) await prepareScreenshot(program);
    isPreparing = false;
  });
}
