// The bar, and the pane behind its More button.

import { IS_FOR_FINGERS, SCENES } from "./program.js";

const EXPORTS = { terrain: ["glb", "obj", "json"], voxel: ["glb", "obj"], model: ["glb", "obj", "pod"] };
const MOST_LOG_LINES = 400;

const element = (id) => document.getElementById(id);
const on = (id, event, action) => element(id).addEventListener(event, action);

export function log(line) {
  const lines = element("log");
  lines.append(`${line}\n`);
  if (lines.childNodes.length > MOST_LOG_LINES) lines.firstChild.remove();
  lines.scrollTop = lines.scrollHeight;
}

function setUpPanes(program) {
  const tabs = document.querySelectorAll("[aria-controls]");
  const show = (chosen) => {
    for (const tab of tabs) {
      const pane = element(tab.getAttribute("aria-controls"));
      pane.hidden = tab !== chosen || !pane.hidden;
      tab.setAttribute("aria-expanded", !pane.hidden);
    }
    // Finger-sized buttons would cover all that a pane leaves of the scene.
    program.call("suggest_touch", IS_FOR_FINGERS && chosen.getAttribute("aria-expanded") === "false");
    element("log").scrollTop = element("log").scrollHeight;
  };
  for (const tab of tabs) tab.addEventListener("click", () => show(tab));
}

function setUpOpening(files) {
  on("open", "click", () => element("picker").click());
  on("picker", "change", ({ target: picker }) => {
    files.open([...picker.files]);
    picker.value = ""; // so that the same file can be picked again
    element("canvas").focus();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    files.open([...event.dataTransfer.files]);
  });
}

function setUpExports(program) {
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
    if (choice.value) program.obey(`export "${stem || scene}-export.${choice.value}"`);
    choice.value = "";
  });
}

export function setUpForgetting(work) {
  on("forget", "click", async () => {
    if (!confirm("Lose the unsaved work, files and shaders that this page has kept?")) return;
    await work.forget().finally(() => location.reload());
  });
}

export function setUpControls(program, files) {
  setUpPanes(program);
  setUpOpening(files);
  setUpExports(program);
  on("screenshot", "click", () => program.obey("screenshot"));
  on("console", "submit", (event) => {
    event.preventDefault();
    log(`> ${element("command").value}`);
    program.obey(element("command").value);
    element("command").value = "";
  });
  for (const button of document.querySelectorAll("nav button")) button.disabled = false;
}
