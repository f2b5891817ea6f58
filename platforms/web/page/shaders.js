// The shader text box. An edited file goes in a folder of its own, as with --shaders.

import { download } from "./downloads.js";
import { make } from "./notice.js";
import { OWN_SHADERS, STOCK_SHADERS } from "./program.js";

const TYPING_PAUSE = 250; // milliseconds
const FIRST_FILES = { terrain: "terrain/fill.glsl", voxel: "voxel/ground.glsl", model: "model/surface.glsl" };

const linesOf = (text) => text.split("\n").map((line) => line.trim());

// Shows each line's number, and marks those that `errors` has a message for.
function drawLines(count, errors) {
  const lines = Array.from({ length: count }, (_, i) => {
    const title = errors.get(i + 1);
    return make("div", title ? { className: "error", title } : {}, make("span", {}, i + 1));
  });
  document.getElementById("shader-lines").replaceChildren(...lines);
}

// Returns `restore`, which puts a kept shader to use, and `open`, which does so for a picked file.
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
  let shownProblems;
  let drawnLines;

  function markEdited() {
    for (const option of choice.options)
      option.text = option.value + (program.has(`${OWN_SHADERS}/${option.value}`) ? " (edited)" : "");
    revert.disabled = !program.has(own());
  }

  function show() {
    box.value = read(program.has(own()) ? own() : stock());
    markEdited();
    showProblems();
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
    reveal();
  }

  function reveal() {
    if (pane.hidden) tab.click();
    else show();
  }

  // Several scenes have a shader of one name, so it is taken for the one that it is most like. An
  // earlier edit of that stays under Kept. False if it is like none.
  function open(name, bytes) {
    const lines = new Set(linesOf(new TextDecoder().decode(bytes)).filter(Boolean));
    const likeness = (file) => linesOf(read(`${STOCK_SHADERS}/${file}`)).filter((line) => lines.has(line)).length;
    const stockName = name.replace(/ ?\(\d+\)(?=\.)/, ""); // as a browser numbers a second download
    const files = [...choice.options].map(({ value }) => value).filter((file) => file.endsWith(`/${stockName}`));
    const [file] = files.filter(likeness).sort((a, b) => likeness(b) - likeness(a));
    if (!file) return false;
    const content = { bytes, files: [] };
    restore(store.keep({ path: `${OWN_SHADERS}/${file}`, isUnsaved: true }, content), content);
    return true;
  }

  function goTo(file, line) {
    if (file !== choice.value) {
      [choice.value, isChosen] = [file, true];
      show();
    }
    const start = box.value.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start);
    box.scrollTop = (line - 1) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  }

  function noteChange() {
    changed.add(own());
    lastTyped = performance.now();
    isChosen = true;
    markEdited();
  }

  function showProblems() {
    const all = program.texts("problem").map((problem) => {
      const text = problem.replaceAll(`${OWN_SHADERS}/`, "").replace(`${STOCK_SHADERS}/`, "");
      const [, file, line] = text.match(/^(\S+\.glsl):(\d+)/) ?? [];
      return { text, file, line: Number(line) };
    });
    const errors = all.filter(({ file }) => file === choice.value).map(({ line, text }) => [line, text]);
    const count = box.value.split("\n").length;
    if (drawnLines !== (drawnLines = JSON.stringify([count, errors]))) drawLines(count, new Map(errors));
    box.ariaInvalid = errors.length > 0;
    if (shownProblems === (shownProblems = JSON.stringify(all))) return;
    const isShader = (file) => file && program.has(`${STOCK_SHADERS}/${file}`);
    problems.replaceChildren(...all.map(({ text, file, line }) =>
      isShader(file) ? make("button", { onclick: () => goTo(file, line) }, text) : make("div", {}, text)));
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
  box.addEventListener("scroll", () => (document.getElementById("shader-lines").style.translate = `0 ${-box.scrollTop}px`));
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
  return { restore, open };
}
