// The page's bar and its console, and the browser's pickers, which stand in for sward's file browser.

import { droppedIn, folderOfFiles, pickedFolder } from "./folders.js";
import { ZIP } from "./kinds.js";
import { IS_FOR_FINGERS } from "./program.js";

// In the order of web_wish. Not every image that sward reads is one that a browser knows.
const IMAGES = "image/*,.tga,.psd,.hdr,.pic,.pgm,.ppm,.pvr,.ktx,.ktx2";
const [DOCUMENT, KEPT] = [{ how: "open" }, {}];
const WISHES = [
  undefined,
  DOCUMENT,
  { how: "open", isFolder: true },
  { how: "answer" },
  { how: "answer", accept: IMAGES, isOne: true },
  { how: "answer", accept: `${IMAGES},.txt,.zip`, leastForFolder: 2 },
  { how: "answer", accept: `${IMAGES},.txt,.zip`, leastForFolder: 1 },
  { how: "answer", isFolder: true },
  KEPT,
];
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
  for (const tab of tabs) {
    tab.addEventListener("click", () => show(tab));
    on(tab.getAttribute("aria-controls"), "keydown", ({ key }) => {
      if (key !== "Escape") return;
      tab.click();
      tab.focus();
    });
  }
}

function setUpOpening(program, files) {
  let wish = DOCUMENT;
  program.addEventListener("frame", () => {
    const fresh = WISHES[program.call("take_wish")];
    if (fresh === KEPT) {
      if (element("kept").hidden) element("show-kept").click();
      (element("entries").querySelector("summary") ?? element("show-kept")).focus();
    } else if (fresh) {
      wish = fresh;
      const picker = element(wish.isFolder ? "folder-picker" : "picker");
      Object.assign(picker, { multiple: !wish.isOne, accept: wish.accept ?? "" }).click();
    }
  });
  for (const input of ["picker", "folder-picker"]) {
    on(input, "cancel", () => (wish = DOCUMENT));
    on(input, "change", ({ target: picker }) => {
      const [picked, { how, leastForFolder }] = [[...picker.files], wish];
      picker.value = ""; // so that the same file can be picked again
      wish = DOCUMENT;
      element("canvas").focus();
      const slot = program.text("wish_title").split(":")[0].toLowerCase().replaceAll(" ", "-");
      if (!picked.length) return;
      if (picker.webkitdirectory) files.open([], [pickedFolder(picked)], how);
      else if (picked.length >= leastForFolder && !picked.some(({ name }) => ZIP.test(name)))
        files.open([], [folderOfFiles(`my-${slot.split("import-").pop()}`, picked)], how);
      else files.open(picked, [], how);
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    const { clientX, clientY } = event;
    element("canvas").dispatchEvent(new MouseEvent("mousemove", { clientX, clientY }));
    files.open(...droppedIn(event.dataTransfer), "drop");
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
  setUpOpening(program, files);
  setUpForgetting(store);
  on("console", "submit", (event) => {
    event.preventDefault();
    log(`> ${element("command").value}`);
    work.obey(element("command").value);
    element("command").value = "";
  });
  for (const button of document.querySelectorAll("nav button, #forget")) button.disabled = false;
}
