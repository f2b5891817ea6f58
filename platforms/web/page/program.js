// sward itself: the functions of src/app/web/page.h, and the files that it sees.

export const SCENES = ["terrain", "voxel", "model"];
export const USER_FOLDER = "/files";
export const STOCK_SHADERS = "/shaders";
export const OWN_SHADERS = "/own-shaders";
export const IS_FOR_FINGERS = matchMedia("(pointer: coarse)").matches;

// The options that the page's address may give, as in ?scene=voxel&set=view=wire.
const OPTIONS = ["scene", "es", "time", "set"];

// Raises "line" for each line that it prints, and "frame" after each step.
export class Program extends EventTarget {
  #module;
  #page;

  async load(canvas) {
    const print = (line) => this.dispatchEvent(new CustomEvent("line", { detail: line }));
    this.#module = await loadSward({ canvas, print, printErr: print });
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
    return this.#call("number", name, values);
  }

  text(name, ...values) {
    return this.#call("string", name, values);
  }

  #call(result, name, values) {
    const types = values.map((value) => (typeof value === "string" ? "string" : "number"));
    return this.#module.ccall(`web_${name}`, result, ["number", ...types], [this.#page, ...values]);
  }

  step() {
    this.call("step");
    this.dispatchEvent(new Event("frame"));
  }

  get scene() {
    return SCENES[this.call("scene")];
  }

  // What needs GL waits here while the context is lost.
  async whenDrawable() {
    while (this.gl.isContextLost())
      await new Promise((resolve) => this.addEventListener("frame", resolve, { once: true }));
  }

  async obey(line) {
    await this.whenDrawable();
    this.call("obey", line);
  }

  get gl() {
    return this.#module.ctx;
  }

  write(path, content) {
    const whole = path.startsWith("/") ? path : `${USER_FOLDER}/${path}`;
    this.files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    this.files.writeFile(whole, content);
  }

  has(path) {
    return this.files.analyzePath(path).exists;
  }

  list(folder) {
    return this.files.readdir(folder).filter((name) => name !== "." && name !== "..").sort();
  }
}
