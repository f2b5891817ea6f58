// Files in, from the picker or a drop; and files out, as downloads.

import { USER_FOLDER } from "./program.js";
import { zip } from "./zip.js";

const SETTINGS = /\.settings$/i;
const PICTURE = /\.(png|jpe?g|jpe|jfif|bmp|tga|gif|psd|hdr|pic|p[ngp]m|pvr|ktx)$/i;
const NEVER_ALONE = /\.(bin|mtl|tsx|tsj|tx|tj|txt|md)$/i;
const LINK_LIFE = 60_000; // milliseconds in which the browser must start a download

export function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE);
}

export class Files {
  #program;
  #store;
  #known; // inodes: each write by the program makes a new one
  #mayHaveWritten = false;
  #lastSaved = "sward";

  constructor(program, store) {
    this.#program = program;
    this.#store = store;
    this.#known = new Set(program.list(USER_FOLDER).map((name) => this.#inode(name)));
    program.addEventListener("line", ({ detail: line }) => {
      this.#mayHaveWritten = true;
      if (line.startsWith("saved ")) this.#lastSaved = line.slice("saved ".length);
    });
    program.addEventListener("frame", () => this.#downloadNew());
  }

  // Pictures are taken to belong to a level or a model, if one came with them or is asking for them.
  async open(files) {
    const names = [];
    for (const file of files) if (await this.#copyIn(file)) names.push(file.name);
    await this.#program.whenDrawable();
    const unused = names.filter((name) => !this.#program.call("file_changed", name));
    const settings = names.filter((name) => SETTINGS.test(name));
    const documents = names.filter((name) => ![SETTINGS, PICTURE, NEVER_ALONE].some((kind) => kind.test(name)));
    const loose = unused.length === names.length ? names.filter((name) => !settings.includes(name)) : [];
    for (const name of documents.length ? documents : loose.slice(0, 1)) this.#program.call("open", name, false);
    for (const name of settings) this.#program.call("obey", `load "${name}"`);
  }

  async #copyIn(file) {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      this.#program.write(file.name, bytes);
      this.#known.add(this.#inode(file.name));
      this.#store.put(`${USER_FOLDER}/${file.name}`, bytes);
      return true;
    } catch (error) {
      this.#program.call("complain", `${file.name}: cannot read: ${error.message}`);
      return false;
    }
  }

  #inode(name) {
    return this.#program.files.lstat(name).ino;
  }

  // A phone allows one download at a time, so an export with side files is zipped.
  #downloadNew() {
    if (!this.#mayHaveWritten) return;
    this.#mayHaveWritten = false;
    const { files } = this.#program;
    const written = this.#program
      .list(USER_FOLDER)
      .filter((name) => !this.#known.has(this.#inode(name)) && files.isFile(files.lstat(name).mode))
      .map((name) => ({ name, bytes: files.readFile(name) }));
    for (const { name, bytes } of written) {
      this.#known.add(this.#inode(name));
      if (SETTINGS.test(name)) this.#store.put(`${USER_FOLDER}/${name}`, bytes);
    }
    if (written.length === 1) download(written[0].name, written[0].bytes);
    else if (written.length) download(`${this.#lastSaved}.zip`, ...zip(written));
  }
}
