// Keeps each scene's document in the store, and opens it again at the next visit.

import { SCENES, USER_FOLDER } from "./program.js";

// Writing stalls the picture, so it waits for a pause in the editing: a longer one if it is slow.
const SHORTEST_PAUSE = 300; // milliseconds
const LONGEST_PAUSE = 3000;
const PAUSE_PER_COST = 5;

// Beside the user's files, since a level names its images from its own folder.
const SCRATCH = `${USER_FOLDER}/.unsaved`;

export class Work {
  #program;
  #store;
  #scenes = SCENES.map((name, id) => ({ id, key: `document ${name}`, changed: 0, cost: 0 }));
  #shown;
  #isAbandoned = false;

  constructor(program, store) {
    this.#program = program;
    this.#store = store;
  }

  // Before the program starts. Files are kept under their paths.
  restoreFiles(kept) {
    for (const [key, bytes] of kept) if (key.startsWith("/")) this.#program.write(key, bytes);
    for (const [key, { name, bytes }] of kept)
      if (key.startsWith("document ")) this.#program.write(name, bytes);
  }

  restoreDocuments(kept, sceneToShow) {
    for (const scene of this.#scenes) {
      const record = kept.get(scene.key);
      if (record) this.#program.call("open", record.name, record.isUnsaved);
      scene.isStored = Boolean(record) && this.#program.text("document_file", scene.id) !== "";
      scene.seen = scene.kept = this.#program.call("document_state", scene.id);
    }
    this.#program.call("obey", `scene ${sceneToShow}`);
    this.#shown = this.#program.scene;
  }

  keepWhenQuiet(isTouched) {
    const now = performance.now();
    for (const scene of this.#scenes) {
      const state = this.#program.call("document_state", scene.id);
      if (state !== scene.seen) Object.assign(scene, { seen: state, changed: now });
      const pause = Math.min(SHORTEST_PAUSE + PAUSE_PER_COST * scene.cost, LONGEST_PAUSE);
      if (!isTouched && now - scene.changed > pause) this.#keep(scene);
    }
    if (this.#shown !== this.#program.scene) {
      this.#shown = this.#program.scene;
      this.#store.put("scene", this.#shown);
    }
  }

  keepNow() {
    for (const scene of this.#scenes) this.#keep(scene);
  }

  async forget() {
    this.#isAbandoned = true;
    await this.#store.clear();
  }

  #keep(scene) {
    const state = this.#program.call("document_state", scene.id);
    if (state === scene.kept || this.#isAbandoned) return;
    scene.kept = state;
    const start = performance.now();
    const isUnsaved = Boolean(this.#program.call("is_unsaved", scene.id));
    const file = this.#program.text("document_file", scene.id);
    const name = isUnsaved ? this.#program.text("write_document", scene.id, SCRATCH) : file;
    if (name) {
      const bytes = this.#program.files.readFile(isUnsaved ? SCRATCH : file);
      if (isUnsaved) this.#program.files.unlink(SCRATCH);
      this.#store.put(scene.key, { name, bytes, isUnsaved });
      scene.isStored = true;
    } else if (!isUnsaved && scene.isStored) {
      this.#store.delete(scene.key); // back to the demo
      scene.isStored = false;
    }
    scene.cost = performance.now() - start;
  }
}
