// Keeps the settings, each scene's camera, and what the window remembers, and brings them back.

const REMEMBERED = "/remembered"; // as in src/app/web/page.c
const PAUSE = 300; // milliseconds without a change, after which they are written

// The slots of the store that hold text.
const COMMON = "text settings";
const WINDOW = "text window";
const ofScene = (scene) => `text ${scene}`;

function parse(text) {
  try {
    const { stem, values } = JSON.parse(text);
    return { stem, values: { ...values } };
  } catch {
    return { values: {} };
  }
}

// Call this before the program starts.
export function restoreRemembered(program, store) {
  if (store.slot(WINDOW)) program.write(REMEMBERED, store.slot(WINDOW));
}

export class Preferences {
  #program;
  #store;
  #restoredScenes = new Set();
  #seen = new Map(); // by slot, the program's lines
  #unwritten = new Map();
  #changedAt = 0;

  constructor(program, store) {
    this.#program = program;
    this.#store = store;
    this.#restore(false, "");
    program.addEventListener("frame", () => this.#follow());
  }

  keepNow() {
    for (const [slot, text] of this.#unwritten) this.#store.setSlot(slot, text);
    this.#unwritten.clear();
  }

  // A scene's are for one document, and come back with the first that this visit shows there.
  // A setting whose rebuilding never ends is not kept, so it cannot hang the next visit too.
  #follow() {
    const program = this.#program;
    const stem = program.text("document_stem");
    if (stem && !this.#restoredScenes.has(program.scene)) {
      this.#restoredScenes.add(program.scene);
      this.#restore(true, stem);
    } else if (!program.isBusy) {
      this.#note(false, "");
      if (stem) this.#note(true, stem);
    }
    if (program.call("save_remembered"))
      this.#store.setSlot(WINDOW, new TextDecoder().decode(program.read(REMEMBERED)));
    if (performance.now() - this.#changedAt > PAUSE) this.keepNow();
  }

  #slot(isOfScene) {
    return isOfScene ? ofScene(this.#program.scene) : COMMON;
  }

  #restore(isOfScene, stem) {
    const slot = this.#slot(isOfScene);
    const kept = parse(this.#store.slot(slot));
    if (kept.stem === stem)
      for (const [name, value] of Object.entries(kept.values)) this.#program.call("prefer", isOfScene, name, String(value));
    this.#seen.set(slot, `${stem}\n${this.#program.text("preferences", isOfScene)}`);
  }

  // What the address gives is for this visit alone, and leaves the kept value as it is.
  #note(isOfScene, stem) {
    const [slot, lines] = [this.#slot(isOfScene), this.#program.text("preferences", isOfScene)];
    if (this.#seen.get(slot) === `${stem}\n${lines}`) return;
    this.#seen.set(slot, `${stem}\n${lines}`);
    const kept = parse(this.#store.slot(slot));
    const values = {};
    for (const [, name, value] of lines.matchAll(/^(\S+)(?: (.*))?$/gm))
      values[name] = value ?? (kept.stem === stem ? kept.values[name] : undefined);
    this.#unwritten.set(slot, JSON.stringify({ stem, values }));
    this.#changedAt = performance.now();
  }
}
