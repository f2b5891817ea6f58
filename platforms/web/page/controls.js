// The bar, and the pane behind its More button.

import { droppedIn } from "./folders.js";
import { IS_FOR_FINGERS, SCENES } from "./program.js";

const EXPORTS = {
  terrain: ["glb", "obj", "json", "tscn"], voxel: ["glb", "obj", "tscn"], model: ["glb", "obj", "pod"],
};
const MOST_LOG_LINES = 400;

const element = (id) => document.getElementById(id);
const on = (id, event, action) => element(id).addEventListener(event, action);

export function log(line) {
  const lines = element("log");
  lines.append(`${line}\n`);
  if (lines.childNodes.length > MOST_LOG_LINES) lines.firstChild.remove();
  lines.scrollTop = lines.scrollHeight;
}

// These do not wait for the program, so that what is kept can be reached without it.
export function setUpPanes() {
  const tabs = document.querySelectorAll("[aria-controls]");
  const show = (chosen) => {
    for (const tab of tabs) {
      const pane = element(tab.getAttribute("aria-controls"));
      pane.hidden = tab !== chosen || !pane.hidden;
      tab.setAttribute("aria-expanded", !pane.hidden);
    }
    element("log").scrollTop = element("log").scrollHeight;
  };
  for (const tab of tabs) tab.addEventListener("click", () => show(tab));
}

function setUpOpening(files) {
  for (const [button, input, scene] of [["open", "picker"], ["trace", "mask-picker", "terrain"]]) {
    on(button, "click", () => element(input).click());
    on(input, "change", ({ target: picker }) => {
      files.open([...picker.files], [], scene);
      picker.value = ""; // so that the same file can be picked again
      element("canvas").focus();
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    files.open(...droppedIn(event.dataTransfer));
  });
}

function setUpExports(program, work) {
  const choice = element("export");
  let scene;
  program.addEventListener("frame", () => {
    if (scene === program.scene) return;
    scene = program.scene;
    const kinds = EXPORTS[scene].map((kind) => new Option(kind.toUpperCase(), kind));
    choice.replaceChildren(new Option("Export", ""), ...kinds);
  });
  on("export", "change", () => {
    const stem = program.text("document_file", SCENES.indexOf(scene)).replace(/\.[^.]*$/, "");
    if (choice.value) work.obey(`export "${stem || scene}-export.${choice.value}"`);
    choice.value = "";
  });
}

function setUpForgetting(store) {
  on("forget", "click", async () => {
    if (!confirm("Lose the unsaved work, files and shaders that this page has kept, from every tab?")) return;
    await store.clear();
    location.reload();
  });
}

export function setUpControls(program, store, work, files) {
  // Finger-sized buttons would cover all that a pane leaves of the scene.
  const suggestTouch = () =>
    program.call("suggest_touch", IS_FOR_FINGERS && !document.querySelector("[aria-expanded=true]"));
  for (const tab of document.querySelectorAll("[aria-controls]")) tab.addEventListener("click", suggestTouch);
  suggestTouch();
  setUpOpening(files);
  setUpExports(program, work);
  setUpForgetting(store);
  on("screenshot", "click", () => work.obey("screenshot"));
  on("console", "submit", (event) => {
    event.preventDefault();
    log(`> ${element("command").value}`);
    work.obey(element("command").value);
    element("command").value = "";
  });
  for (const button of document.querySelectorAll("nav button")) button.disabled = false;
}
