// sward itself: the functions of src/app/web/page.h, and the files that it sees.

import { damaged, fetchBytes } from "./network.js";

export const SCENES = ["terrain", "voxel", "model", "toy"];
export const USER_FOLDER = "/files";
export const STOCK_SHADERS = "/shaders";
export const OWN_SHADERS = "/own-shaders";
export const IS_FOR_FINGERS = matchMedia("(pointer: coarse)").matches;

// The options that the page's address may give, as in ?scene=voxel&set=view=wire.
export const OPTIONS = ["scene", "es", "time", "set"];

const FIRST_STEPS = 6;
const [SLOW_FRAME, MOST_EXTRA] = [50, 150]; // milliseconds

export const userPath = (name) => (name.startsWith("/") ? name : `${USER_FOLDER}/${name}`);
export const userName = (path) => (path.startsWith(`${USER_FOLDER}/`) ? path.slice(USER_FOLDER.length + 1) : path);
export const folderOf = (name) => name.slice(0, name.lastIndexOf("/") + 1); // "", or it ends in a slash
export const isSame = (a, b) => a.length === b.length && a.every((byte, i) => byte === b[i]);

async function runScript(name) {
  const src = URL.createObjectURL(new Blob([await fetchBytes(name)], { type: "text/javascript" }));
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
}

// Chromium and Safari name the GPU only through an extension. Firefox names it without, and warns of
// any use of that.
function unmaskRenderer(canvas) {
  canvas.getContext = (...options) => {
    const gl = HTMLCanvasElement.prototype.getContext.apply(canvas, options);
    if (gl?.getParameter(gl.RENDERER) === "WebKit WebGL") gl.getExtension("WEBGL_debug_renderer_info");
    return gl;
  };
}

// Raises "line" for each line that it prints, and "frame" after each step.
export class Program extends EventTarget {
  #module;
  #page;
  #steppedAt = 0;
  #busySteps = 0;
  #seenInodes = new Set(); // each write by the program makes a new one

  async load(canvas) {
    const print = (line) => this.dispatchEvent(new CustomEvent("line", { detail: line }));
    const [wasmBinary, data] = await Promise.all([
      fetchBytes("sward.wasm"), fetchBytes("sward.data"), runScript("sward.js"),
    ]);
    if (!window.loadSward) throw damaged("sward.js");
    if (!WebAssembly.validate(wasmBinary)) throw damaged("sward.wasm");
    const getPreloadedPackage = (_, size) => {
      if (size !== data.byteLength) throw damaged("sward.data");
      return data;
    };
    unmaskRenderer(canvas);
    this.#module = await loadSward({ canvas, print, printErr: print, wasmBinary, getPreloadedPackage });
    this.files = this.#module.FS;
    this.files.mkdir(USER_FOLDER);
    this.files.mkdir(OWN_SHADERS);
    this.files.chdir(USER_FOLDER);
  }

  start(query) {
    const given = [...query].filter(([name, value]) => OPTIONS.includes(name) && !value.includes("\n"));
    const words = ["sward", "--shaders", OWN_SHADERS, ...given.flatMap(([name, value]) => [`--${name}`, value])];
    const line = this.#module.allocateUTF8(`${words.join("\n")}\n`);
    this.#page = this.#module._web_start(line, IS_FOR_FINGERS);
    return this.#page !== 0;
  }

  // These call web_NAME(page, ...values), which returns a number or text.
  call(name, ...values) {
    return this.#call(name, values, (number) => number);
  }

  text(name, ...values) {
    return this.#call(name, values, this.#module.UTF8ToString);
  }

  // For a function whose last argument counts from 0, until it returns "".
  texts(name, ...values) {
    const all = [];
    for (let text; (text = this.text(name, ...values, all.length)); ) all.push(text);
    return all;
  }

  // Text goes on the heap, since it may be longer than the stack.
  #call(name, values, read) {
    const isText = (i) => typeof values[i] === "string";
    const numbers = values.map((value, i) => (isText(i) ? this.#module.allocateUTF8(value) : value));
    const result = read(this.#module[`_web_${name}`](this.#page, ...numbers));
    numbers.forEach((address, i) => isText(i) && this.#module._free(address));
    return result;
  }

  // Where drawing is slow, a step's slice would leave a long job almost none of the time. So after its
  // first frames it gets as much again as the browser took between two steps.
  step() {
    if (!this.gl.isContextLost()) {
      const pause = performance.now() - this.#steppedAt;
      this.#busySteps = this.isBusy ? this.#busySteps + 1 : 0;
      if (this.#busySteps > FIRST_STEPS && pause > SLOW_FRAME) this.call("run_jobs", Math.min(pause, MOST_EXTRA));
      this.call("step");
      this.#steppedAt = performance.now();
      this.dispatchEvent(new Event("frame"));
    }
  }

  get scene() {
    return SCENES[this.call("scene")];
  }

  nextFrame() {
    return new Promise((resolve) => this.addEventListener("frame", resolve, { once: true }));
  }

  get isBusy() {
    return Boolean(this.call("is_busy"));
  }

  // Waits for its jobs, and while the GL context is lost.
  async whenReady() {
    while (this.gl.isContextLost() || this.isBusy) await this.nextFrame();
  }

  async obey(line) {
    this.call("obey", line);
    await this.whenReady();
  }

  get gl() {
    return this.#module.ctx;
  }

  // Undefined if there is no such file.
  read(path) {
    const { object } = this.files.analyzePath(path);
    return object && this.files.isFile(object.mode) ? this.files.readFile(path) : undefined;
  }

  // Undefined content removes the file.
  write(path, content) {
    const whole = userPath(path);
    if (content === undefined) return this.files.unlink(whole);
    this.files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    if (this.files.isLink(this.#mode(whole))) this.files.unlink(whole);
    this.files.writeFile(whole, content);
    this.#seenInodes.add(this.files.stat(whole).ino);
  }

  // [{name, bytes}] of a file, or of all that are in a folder.
  readAll(name) {
    return this.#filesIn(name).map((file) => ({ name: file, bytes: this.read(file) }));
  }

  // What a file that a document names goes by: its path, if it is truly there among the visitor's, and
  // otherwise its name alone, by which it may be picked.
  sideName(place) {
    const { exists, path } = this.files.analyzePath(place, true);
    const isThere = exists && userName(path) !== path && !this.files.isLink(this.#mode(place));
    return isThere ? userName(path) : place.split("/").pop();
  }

  // Writes [{name, bytes}], leaving no other file in those of `folders` that they are in. Returns what
  // undoes that.
  replace(files, folders = []) {
    const tops = new Set(files.map(({ name }) => folders.find((folder) => name.startsWith(`${folder}/`)) ?? name));
    const put = (fresh) => {
      for (const top of tops) this.#remove(top);
      for (const { name, bytes } of fresh) this.write(name, bytes);
    };
    const before = [...tops].flatMap((top) => this.readAll(top));
    put(files);
    return () => put(before);
  }

  // Of a link itself, and 0 if there is nothing.
  #mode(name) {
    return this.files.analyzePath(name, true).object?.mode ?? 0;
  }

  #filesIn(name) {
    if (!this.files.isDir(this.#mode(name))) return this.files.isFile(this.#mode(name)) ? [name] : [];
    return this.list(name).flatMap((inner) => this.#filesIn(`${name}/${inner}`));
  }

  // Links stay, since they are where documents look for their side files.
  #remove(name) {
    if (this.files.isFile(this.#mode(name))) this.files.unlink(name);
    if (!this.files.isDir(this.#mode(name))) return;
    for (const inner of this.list(name)) this.#remove(`${name}/${inner}`);
    if (!this.list(name).length) this.files.rmdir(name);
  }

  // [{name, bytes}] that the program has written among the visitor's files since this was last called.
  takeWritten() {
    const written = [];
    for (const name of this.list(USER_FOLDER).flatMap((top) => this.#filesIn(top))) {
      const { ino } = this.files.lstat(name);
      if (!this.#seenInodes.has(ino)) written.push({ name, bytes: this.read(name) });
      this.#seenInodes.add(ino);
    }
    return written;
  }

  has(path) {
    return this.files.analyzePath(path).exists;
  }

  list(folder) {
    return this.files.readdir(folder).filter((name) => name !== "." && name !== "..").sort();
  }
}
