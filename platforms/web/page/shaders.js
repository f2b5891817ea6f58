// The shader text box. An edited file goes in a folder of its own, as with --shaders.

import { download } from "./downloads.js";
import { OWN_SHADERS, STOCK_SHADERS } from "./program.js";

const TYPING_PAUSE = 250; // milliseconds
const FIRST_FILES = { terrain: "terrain/fill.glsl", voxel: "voxel/ground.glsl", model: "model/surface.glsl" };

// Returns a function that puts a kept shader to use.
export function setUpShaders(program, store) {
  const [pane, choice, box, problems, save, revert, tab] = [
    "shaders", "shader-file", "shader-text", "problems", "shader-download", "shader-revert", "show-shaders",
  ].map((id) => document.getElementById(id));
  const read = (path) => program.files.readFile(path, { encoding: "utf8" });
  const own = () => `${OWN_SHADERS}/${choice.value}`;
  const stock = () => `${STOCK_SHADERS}/${choice.value}`;
  const changed = new Set();
  let lastTyped = 0;
  let isChosen = false;

  function markEdited() {
    for (const option of choice.options)
      option.text = option.value + (program.has(`${OWN_SHADERS}/${option.value}`) ? " (edited)" : "");
    revert.disabled = !program.has(own());
  }

  function show() {
    box.value = read(program.has(own()) ? own() : stock());
    markEdited();
  }

  function take() {
    const path = own();
    if (box.value !== read(stock())) {
      const bytes = new TextEncoder().encode(box.value);
      program.write(path, bytes);
      store.keep({ path, isUnsaved: true }, { bytes, files: [] }, [store.slot(path)]);
    } else if (program.has(path)) {
      program.write(path, undefined);
      store.withdraw(store.slot(path));
      store.setSlot(path, "");
    }
    noteChange();
  }

  function restore(entry, content) {
    program.write(entry.path, content.bytes);
    store.use(entry, content);
    store.setSlot(entry.path, entry.id);
    choice.value = entry.path.slice(OWN_SHADERS.length + 1);
    noteChange();
    tab.click();
  }

  function noteChange() {
    changed.add(own());
    lastTyped = performance.now();
    isChosen = true;
    markEdited();
  }

  function showProblems() {
    const all = program.texts("problem").join("\n").replaceAll(`${OWN_SHADERS}/`, "");
    if (problems.textContent !== all) problems.textContent = all;
  }

  for (const folder of program.list(STOCK_SHADERS))
    for (const name of program.list(`${STOCK_SHADERS}/${folder}`))
      choice.add(new Option("", `${folder}/${name}`));

  tab.addEventListener("click", () => {
    if (!isChosen) choice.value = FIRST_FILES[program.scene];
    show();
  });
  choice.addEventListener("change", () => {
    isChosen = true;
    show();
  });
  box.addEventListener("input", take);
  save.addEventListener("click", () => download(choice.value.split("/").pop(), box.value));
  revert.addEventListener("click", () => {
    if (!confirm(`Lose your edits to ${choice.value}?`)) return;
    box.value = read(stock());
    take();
  });
  program.addEventListener("frame", () => {
    if (performance.now() - lastTyped > TYPING_PAUSE) {
      for (const path of changed) program.call("file_changed", path);
      changed.clear();
    }
    if (!pane.hidden) showProblems();
  });
  return restore;
}
