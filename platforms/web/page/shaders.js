// The shader text box. An edited file goes in a folder of its own, as with --shaders. A toy's
// files are the visitor's own, and are edited where they are.

import { download } from "./downloads.js";
import { SHADER, isToyText } from "./kinds.js";
import { make } from "./notice.js";
import { OWN_SHADERS, STOCK_SHADERS, userName, userPath } from "./program.js";

const TYPING_PAUSE = 250; // milliseconds
const FIRST_FILES = {
  terrain: "terrain/fill.glsl", voxel: "voxel/ground.glsl", model: "model/surface.glsl", toy: "toy/template.glsl",
};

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
export function setUpShaders(program, store, work) {
  const [pane, choice, box, problems, save, revert, tab] = [
    "shaders", "shader-file", "shader-text", "problems", "shader-download", "shader-revert", "show-shaders",
  ].map((id) => document.getElementById(id));
  const read = (path) => program.files.readFile(path, { encoding: "utf8" });
  const isOfToy = () => choice.value.startsWith("/"); // a stock shader goes by its name in the folder
  const own = () => (isOfToy() ? choice.value : `${OWN_SHADERS}/${choice.value}`);
  const stock = () => `${STOCK_SHADERS}/${choice.value}`;
  const stockFiles = program.list(STOCK_SHADERS)
    .flatMap((folder) => program.list(`${STOCK_SHADERS}/${folder}`).map((name) => `${folder}/${name}`));
  const changed = new Set();
  let toyFiles = [];
  let shownText;
  let lastTyped = 0;
  let isChosen = false;
  let shownProblems;
  let drawnLines;

  function markEdited() {
    for (const option of choice.options)
      option.text = userName(option.value) + (program.has(`${OWN_SHADERS}/${option.value}`) ? " (edited)" : "");
    revert.disabled = isOfToy() || !program.has(own());
  }

  function show() {
    box.value = shownText = read(program.has(own()) ? own() : stock());
    markEdited();
    showProblems();
  }

  function list(chosen) {
    const files = [...toyFiles, ...stockFiles];
    choice.replaceChildren(...files.map((file) => new Option("", file)));
    const first = (program.scene === "toy" && toyFiles[0]) || FIRST_FILES[program.scene];
    choice.value = files.includes(chosen) ? chosen : first;
    markEdited();
  }

  // A toy that has just been opened is shown. Its text changes when it is saved with its settings.
  function followToy() {
    const files = work.toyFiles.filter((name, i) => (!i || SHADER.test(name)) && program.read(name)).map(userPath);
    const before = [choice.value, toyFiles.join("\n")];
    if (files.join("\n") !== before[1]) {
      const isOther = files[0] !== toyFiles[0] && program.scene === "toy";
      toyFiles = files;
      list(isOther ? undefined : choice.value);
    }
    if (choice.value !== before[0] || (isOfToy() && read(own()) !== shownText)) show();
  }

  function take() {
    const path = own();
    const bytes = new TextEncoder().encode(box.value);
    if (isOfToy()) {
      work.editToy(userName(path), bytes);
      shownText = read(path);
    } else if (box.value !== read(stock())) {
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
  // earlier edit of that stays under Kept. False if it is like none: a toy may share a name by chance.
  function open(name, bytes) {
    const text = new TextDecoder().decode(bytes);
    const lines = new Set(linesOf(text));
    const likeness = (file) => {
      const its = linesOf(read(`${STOCK_SHADERS}/${file}`)).filter((line) => /\w/.test(line));
      const shared = its.filter((line) => lines.has(line)).length;
      return isToyText(text) && shared < its.length / 2 ? 0 : shared;
    };
    const stockName = name.replace(/ ?\(\d+\)(?=\.)/, ""); // as a browser numbers a second download
    const files = stockFiles.filter((file) => file.endsWith(`/${stockName}`));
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
      const [, name = "", line] = text.match(/^(.+?):(\d+)/) ?? [];
      const isStock = !problem.startsWith(name);
      return { text, file: isStock ? name : userPath(program.sideName(name)), line: Number(line) };
    });
    const errors = all.filter(({ file }) => file === choice.value).map(({ line, text }) => [line, text]);
    const count = box.value.split("\n").length;
    if (drawnLines !== (drawnLines = JSON.stringify([count, errors]))) drawLines(count, new Map(errors));
    box.ariaInvalid = errors.length > 0;
    if (shownProblems === (shownProblems = JSON.stringify(all))) return;
    const isShader = (file) => toyFiles.includes(file) || stockFiles.includes(file);
    problems.replaceChildren(...all.map(({ text, file, line }) =>
      isShader(file) ? make("button", { onclick: () => goTo(file, line) }, text) : make("div", {}, text)));
  }

  list();
  tab.addEventListener("click", () => {
    followToy();
    if (!isChosen) list();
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
    if (pane.hidden) return;
    followToy();
    showProblems();
  });
  return { restore, open };
}
