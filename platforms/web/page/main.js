// Starts the program, and drives it through the page's life.

import { log, setUpControls, setUpPanes } from "./controls.js";
import { downloadEverything } from "./downloads.js";
import { Files } from "./files.js";
import { KeptPane } from "./kept.js";
import { Mirror } from "./mirror.js";
import { workOffline } from "./network.js";
import { showFinalNotice, showNotice } from "./notice.js";
import { setUpOriginals } from "./originals.js";
import { Preferences, restoreRemembered } from "./preferences.js";
import { OPTIONS, OWN_SHADERS, Program, SCENES } from "./program.js";
import { setUpShaders } from "./shaders.js";
import { Store, fileName } from "./store.js";
import { Themes } from "./themes.js";
import { Work } from "./work.js";

const PATIENCE = 20_000; // milliseconds of loading, after which the visitor is offered a way out
const reload = () => location.reload();
const RETRY = { "Try again": reload };

const canvas = document.getElementById("canvas");
const program = new Program();
const store = new Store();
const storeOpening = store.open();
let keptPane;
let hasStopped = false;

async function withDownload(cures) {
  await storeOpening;
  return (await store.list()).length ? { ...cures, "Download my work": () => downloadEverything(store) } : cures;
}

async function stop(title, detail, cures) {
  hasStopped = true;
  const actions = await withDownload(cures);
  keptPane.opener = undefined;
  document.querySelector("[aria-expanded=true]")?.click();
  for (const button of document.querySelectorAll("nav button")) button.disabled = button.id !== "show-kept";
  showFinalNotice(title, detail, actions);
}

function stopOnCrash(work) {
  addEventListener("error", ({ error }) => {
    if (!error || hasStopped) return;
    try {
      work.keepNow({ isSuspect: true });
    } finally {
      stop("sward has crashed", `${error}. Reload to go on from what was last kept.`, { Reload: reload });
    }
  });
}

// The address is all that differs from one visit to the next, so it is the first thing to suspect.
function stopAtStart(cause) {
  const plain = new URL(location);
  for (const option of OPTIONS) plain.searchParams.delete(option);
  const sentence = `${cause.replace(/^sward: (.)/, (_, letter) => letter.toUpperCase())}.`;
  if (![...new URLSearchParams(location.search).keys()].some((name) => OPTIONS.includes(name)))
    return stop("sward cannot start", `${sentence} It needs WebGL, which the browser may have turned off.`, RETRY);
  stop("sward cannot start from this address", sentence, { "Start without options": () => location.assign(plain) });
}

function followContext(work) {
  const { gl } = program;
  const extensions = gl.getSupportedExtensions().filter((name) => name.includes("compressed_texture"));
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for a new one
    program.call("set_context_lost", true);
    showNotice("Waiting for the browser to give the GPU back…");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    for (const name of extensions) gl.getExtension(name);
    program.call("set_context_lost", false);
    work.showScene();
  });
}

function followVisibility(work, preferences) {
  const keep = () => {
    work.keepNow();
    preferences.keepNow();
  };
  document.addEventListener("visibilitychange", () => {
    if (hasStopped) return;
    program.call("set_hidden", document.hidden);
    if (document.hidden) keep();
  });
  // The first, where it comes, leaves the write more time.
  for (const leaving of ["beforeunload", "pagehide"]) addEventListener(leaving, () => hasStopped || keep());
  document.getElementById("take-update").onclick = async () => {
    if (!hasStopped) keep();
    await store.whenWritten();
    reload();
  };
}

// SDL hears only of the window's size, but a pane or another screen changes the canvas's too.
function followSize() {
  const tellSdl = () => dispatchEvent(new Event("resize"));
  new ResizeObserver(tellSdl).observe(canvas);
  let ratio = devicePixelRatio;
  program.addEventListener("frame", () => {
    if (ratio !== devicePixelRatio) tellSdl();
    ratio = devicePixelRatio;
  });
}

function run(work) {
  const themes = new Themes(program, work);
  const mirror = new Mirror(program);
  const pointers = new Set();
  let mayAsk = false;
  let fingers = 0;
  const notePress = ({ clientX, clientY }) => {
    mayAsk = mirror.hasControlAt(clientX, clientY);
    if (!mirror.isTyping) canvas.focus(); // or a phone's keyboard would go, and move all under the finger
    document.body.classList.remove("by-keyboard");
  };
  canvas.addEventListener("pointerdown", (event) => {
    pointers.add(event.pointerId);
    notePress(event);
  });

  // WebKitGTK has no pointer events for a finger.
  canvas.addEventListener("touchstart", ({ changedTouches }) => notePress(changedTouches[0]));
  for (const change of ["touchstart", "touchend", "touchcancel"])
    canvas.addEventListener(change, ({ targetTouches }) => (fingers = targetTouches.length));
  addEventListener("keydown", ({ key }) => key === "Tab" && document.body.classList.add("by-keyboard"), true);

  // A browser opens its picker or its keyboard only inside the gesture that asks for one.
  const stepIf = (condition) => (event) => event.target === canvas && condition(event) && !hasStopped && program.step();
  for (const end of ["touchend", "mouseup"]) addEventListener(end, stepIf(({ isTrusted }) => mayAsk || !isTrusted));
  addEventListener("keydown", stepIf(({ key, ctrlKey, metaKey }) => key === "Enter" || ctrlKey || metaKey));
  for (const end of ["pointerup", "pointercancel"])
    addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.focus();

  requestAnimationFrame(function frame() {
    if (hasStopped) return;
    program.step();
    work.follow(pointers.size + fingers > 0);
    canvas.ariaBusy = program.isBusy || themes.isBusy || work.isBusy;
    requestAnimationFrame(frame);
  });
}

async function load() {
  let isLoading = true;
  const offer = (cures) => isLoading && showNotice("sward is slow to load", "Wait, or check the connection.", cures);
  const patience = setTimeout(async () => {
    offer(RETRY); // at once, since the storage may be what is slow
    offer(await withDownload(RETRY));
  }, PATIENCE);
  try {
    await Promise.all([program.load(canvas), storeOpening]);
  } finally {
    isLoading = false;
    clearTimeout(patience);
  }
}

// Before the program starts, which reads the shaders. Unsaved documents wait for their scenes.
async function restoreFiles(entries) {
  for (const entry of entries.filter(({ id, path }) => store.slot(path) === id)) {
    const content = await store.content(entry.id);
    if (content) program.replace(entry.isFolder ? content.files : [{ name: entry.path, bytes: content.bytes }], [fileName(entry)]);
    if (content && !entry.scene) store.use(entry, content);
  }
}

function setUpPage(work) {
  const shaders = setUpShaders(program, store, work);
  const files = new Files(program, store, work, shaders);
  setUpControls(program, store, work, files);
  setUpOriginals(program);
  keptPane.opener = async (entry) => {
    if (entry.scene) return work.openEntry(entry);
    const content = await store.content(entry.id);
    if (content && entry.path.startsWith(OWN_SHADERS)) shaders.restore(entry, content);
    else if (content && entry.isFolder) files.open([], [{ name: fileName(entry), read: () => content.files }]);
    else if (content) files.open([new File([content.bytes], fileName(entry))]);
  };
}

// The button is in a pane, so that nothing moves or appears under a finger.
function offerNewBuild() {
  document.getElementById("update").hidden = false;
  if (!hasStopped) program.call("say", "A new version of sward is ready. Reload to use it.");
}

async function start() {
  setUpPanes();
  storeOpening.then(() => {
    keptPane = new KeptPane(store);
    document.getElementById("show-kept").disabled = false;
  });
  program.addEventListener("line", ({ detail }) => log(detail));
  try {
    await load();
  } catch (error) {
    return stop("sward did not load", `${error.message}. Check the connection.`, RETRY);
  }

  const entries = await store.catchUp();
  await restoreFiles(entries);
  restoreRemembered(program, store);
  const query = new URLSearchParams(location.search);
  if (!query.has("scene")) query.set("scene", SCENES.includes(store.slot("scene")) ? store.slot("scene") : SCENES[0]);
  if (!program.start(query)) return stopAtStart(document.getElementById("log").textContent.trim());

  const preferences = new Preferences(program, store);
  const work = new Work(program, store, entries);
  stopOnCrash(work);
  followContext(work);
  followVisibility(work, preferences);
  followSize();
  setUpPage(work);
  run(work);
  workOffline(offerNewBuild);
}

start().catch((error) => {
  stop("sward cannot start", `${error}.`, RETRY);
  throw error;
});
