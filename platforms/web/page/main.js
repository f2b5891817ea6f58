// Starts the program, and drives it through the page's life.

import { log, setUpControls, setUpForgetting } from "./controls.js";
import { Files } from "./files.js";
import { Program } from "./program.js";
import { setUpShaders } from "./shaders.js";
import { Store } from "./store.js";
import { Work } from "./work.js";

const canvas = document.getElementById("canvas");
const status = document.getElementById("status");

// What has been kept may be the cause, so it can be forgotten from here.
function stop(error) {
  status.replaceChildren(`sward has stopped. ${error.message ?? error}`, document.getElementById("forget"));
  for (const button of document.querySelectorAll("nav button")) button.disabled = true;
}

function followContext(program) {
  const { gl } = program;
  const extensions = gl.getSupportedExtensions().filter((name) => name.includes("compressed_texture"));
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for a new one
    program.call("set_context_lost", true);
    status.textContent = "Waiting for the browser to give the GPU back…";
  });
  canvas.addEventListener("webglcontextrestored", () => {
    for (const name of extensions) gl.getExtension(name);
    program.call("set_context_lost", false);
    status.textContent = "";
  });
}

function followVisibility(program, work) {
  document.addEventListener("visibilitychange", () => {
    program.call("set_hidden", document.hidden);
    if (document.hidden) work.keepNow();
  });
  addEventListener("pagehide", () => work.keepNow());
}

// SDL hears only of the window's size, but a pane or another screen changes the canvas's too.
function followSize(program) {
  const tellSdl = () => dispatchEvent(new Event("resize"));
  new ResizeObserver(tellSdl).observe(canvas);
  let ratio = devicePixelRatio;
  program.addEventListener("frame", () => {
    if (ratio !== devicePixelRatio) tellSdl();
    ratio = devicePixelRatio;
  });
}

function run(program, work) {
  const pointers = new Set();
  canvas.addEventListener("pointerdown", ({ pointerId }) => {
    pointers.add(pointerId);
    canvas.focus();
  });
  for (const end of ["pointerup", "pointercancel"])
    addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.focus();

  requestAnimationFrame(function frame() {
    try {
      if (!program.gl.isContextLost()) program.step();
      work.keepWhenQuiet(pointers.size > 0);
      requestAnimationFrame(frame);
    } catch (error) {
      stop(error);
      throw error;
    }
  });
}

async function start() {
  const program = new Program();
  const store = new Store((text) => program.call("complain", text));
  const work = new Work(program, store);
  setUpForgetting(work);
  let lastLine = "";
  program.addEventListener("line", ({ detail }) => log((lastLine = detail)));

  const [kept] = await Promise.all([store.read(), program.load(canvas)]);
  work.restoreFiles(kept);
  const query = new URLSearchParams(location.search);
  if (!query.has("scene")) query.set("scene", kept.get("scene") ?? "terrain");
  if (!program.start(query)) return stop(lastLine);

  followContext(program);
  followVisibility(program, work);
  followSize(program);
  setUpControls(program, new Files(program, store));
  setUpShaders(program, store);
  work.restoreDocuments(kept, query.get("scene"));
  status.textContent = "";
  run(program, work);
}

start().catch((error) => {
  stop(error);
  throw error;
});
