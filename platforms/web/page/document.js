// One scene's document, and the entries that keep it: the file as it was opened or saved, and the
// unsaved work on it. Those of a document that has given way to another are left in the store.

import { DIGESTS } from "./network.js";
import { SCENES, folderOf, userPath } from "./program.js";

// The program finds a side file in any letter case, and however its accents are written.
const folded = (name) => name.normalize().toLowerCase();
export const isAmong = (name, names) => names.some((other) => folded(other) === folded(name));

// Writing stalls the picture, so it waits for a pause in the editing: a longer one if it is slow.
const SHORTEST_PAUSE = 300; // milliseconds
const LONGEST_PAUSE = 3000;
const PAUSE_PER_COST = 5;

// It goes beside the document, since a level names its images from its own folder.
const SCRATCH = ".unsaved";

// A demo's list of edits means something only to the build that wrote it.
export const BUILD = DIGESTS["sward.wasm"];

export class SceneDocument {
  #program;
  #store;
  #id;
  #origin; // names the file and its content
  #bytes; // of that file
  #sideFiles; // by the name of each or of its folder, as it read them: another's may have taken their place since
  #saved; // {id, path}
  #unsavedId;
  #keptState;
  #seenState;
  #changedAt = 0;
  #keepingCost = 0;
  #seconds = 0; // that it took to open
  #savedAs; // since it was last kept
  #wasRescued = false;

  constructor(program, store, scene) {
    this.#program = program;
    this.#store = store;
    this.scene = scene;
    this.#id = SCENES.indexOf(scene);
    this.#begin();
    program.addEventListener("line", ({ detail: line }) => this.#hear(line));
  }

  get file() {
    return this.#program.text("document_file", this.#id);
  }

  // The names of the files and folders that it reads, or would if they were there.
  get uses() {
    const names = this.#program.texts("side_file", this.#id).map((place) => this.#program.sideName(place));
    return [...new Set(names)].filter((name) => name !== this.file);
  }

  // Call this when the program has just opened a file of the visitor's.
  opened(seconds) {
    this.#begin(seconds);
    this.#keptState = undefined;
    this.keep();
  }

  // Call this when it has just opened a kept entry.
  restored(entry, content, seconds) {
    this.#begin(seconds);
    this.#saved = entry.isUnsaved ? entry.saved : entry;
    this.#unsavedId = entry.isUnsaved ? entry.id : undefined;
    this.#store.use(entry, content);
    if (this.#readSideFiles(entry.isUnsaved).length > content.files.length) this.#keptState = undefined;
  }

  // Call this when the visitor has picked side files anew.
  update(names) {
    const changed = this.uses.filter((name) => isAmong(name, names));
    for (const name of changed) this.#sideFiles.delete(name);
    if (changed.length) this.#keptState = undefined;
  }

  // Call this when the page's editor has written a toy's own file, or one that it reads.
  edited(name) {
    this.#program.call("mark_unsaved", this.#id);
    this.update([name]);
    [this.#keptState, this.#changedAt] = [undefined, performance.now()];
  }

  // Has unsaved work kept again, though it has not been edited.
  touch() {
    if (this.#unsavedId) this.#keptState = undefined;
  }

  keepWhenQuiet(isTouched) {
    const now = performance.now();
    const state = this.#state();
    if (state !== this.#seenState) [this.#seenState, this.#changedAt] = [state, now];
    const pause = Math.min(SHORTEST_PAUSE + PAUSE_PER_COST * this.#keepingCost, LONGEST_PAUSE);
    if (this.#savedAs || this.#wasRescued || (!isTouched && now - this.#changedAt > pause)) this.keep();
  }

  // A program that has crashed may write nonsense, which must not replace the last sound copy.
  keep({ isSuspect = false } = {}) {
    const [wasSaved, wasRescued] = [this.#savedAs === this.file, this.#wasRescued]; // another may have opened since
    [this.#savedAs, this.#wasRescued] = [undefined, false];
    if (this.#state() === this.#keptState) return;
    const start = performance.now();
    const isUnsaved = Boolean(this.#program.call("is_unsaved", this.#id));
    const wasKept = this.#saved || this.#unsavedId;
    const isReplaced = this.#origin !== this.#originNow() || (wasRescued && !isUnsaved);
    if (wasSaved) this.#readFile();
    else if (isReplaced) this.#begin();
    if (isSuspect) this.#saved = this.#unsavedId = undefined;
    this.#keptState = this.#state();
    if (isUnsaved) this.#keepUnsaved();
    else if (this.#bytes) this.#keepSaved();
    else if (wasKept) this.#keepDemo();
    this.#keepingCost = performance.now() - start;
  }

  // These lines tell a save, and work that was read over, from work that was undone.
  #hear(line) {
    if (line === `saved ${this.file}`) this.#savedAs = this.file;
    this.#wasRescued ||= line.startsWith("Your unsaved work is in ");
  }

  #state() {
    return this.#program.call("document_state", this.#id);
  }

  #originNow() {
    return `${this.#program.call("document_key", this.#id)} ${this.file}`;
  }

  #readFile() {
    this.#origin = this.#originNow();
    this.#bytes = this.file ? this.#program.read(this.file) : undefined;
  }

  #begin(seconds = 0) {
    this.#readFile();
    this.#sideFiles = new Map();
    this.#saved = this.#unsavedId = undefined;
    this.#keptState = this.#state();
    this.#seconds = seconds;
  }

  // Unsaved work on a model is a GLB, which holds its own.
  #readSideFiles(isUnsaved) {
    if (isUnsaved && this.scene === "model") return [];
    const { uses } = this;
    for (const name of uses) if (!this.#sideFiles.get(name)?.length) this.#sideFiles.set(name, this.#program.readAll(name));
    return uses.flatMap((name) => this.#sideFiles.get(name));
  }

  #entry(name, bytes, isUnsaved) {
    const facts = { path: userPath(name), scene: this.scene, isUnsaved, uses: this.uses };
    return [facts, { bytes, files: this.#readSideFiles(isUnsaved) }];
  }

  #keepUnsaved() {
    const scratch = userPath(folderOf(this.file) + SCRATCH);
    const name = this.#program.text("write_document", this.#id, scratch);
    if (!name) return;
    [this.#origin, this.#keptState] = [this.#originNow(), this.#state()]; // a toy has just read its edited code
    const [facts, content] = this.#entry(name, this.#program.read(scratch), true);
    this.#program.write(scratch, undefined);
    const edits = this.#program.text("list_edits", this.#id);
    if (edits) content.edits = { build: BUILD, text: edits };
    const saved = this.#saved && { id: this.#saved.id, path: this.#saved.path };
    this.#unsavedId = this.#store.keep({ ...facts, saved }, content, [this.#unsavedId]).id;
    this.#store.setSeconds(this.#unsavedId, this.#seconds);
  }

  #keepSaved() {
    const [facts, content] = this.#entry(this.file, this.#bytes, false);
    const replaced = [this.#unsavedId, this.#saved?.path === facts.path && this.#saved.id];
    this.#saved = this.#store.keepOnce(facts, content, replaced);
    this.#unsavedId = undefined;
    this.#store.setSeconds(this.#saved.id, this.#seconds);
  }

  #keepDemo() {
    if (this.#unsavedId) this.#store.withdraw(this.#unsavedId);
    this.#unsavedId = undefined;
    this.#store.setSlot(this.scene, "");
  }
}
