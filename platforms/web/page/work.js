// The scenes' documents. A kept one opens when its scene is first shown, so that one which is
// slow or fails holds up no other.

import { BUILD, SceneDocument, isAmong } from "./document.js";
import { download, downloadEntry } from "./downloads.js";
import { hideNotice, showNotice } from "./notice.js";
import { SCENES, userName } from "./program.js";
import { fileName } from "./store.js";

const LONGEST_WAIT = 10; // seconds: the visitor is asked before a slower document is opened again

export class Work {
  lastCommand = "";
  #program;
  #store;
  #documents;
  #awaited = new Map(); // by scene, the entries that are yet to be opened
  #shown;
  #isOpening = false;
  #queue = Promise.resolve();
  #queued = 0;

  constructor(program, store, entries) {
    this.#program = program;
    this.#store = store;
    this.#documents = new Map(SCENES.map((scene) => [scene, new SceneDocument(program, store, scene)]));
    for (const entry of entries) if (entry.scene && store.slot(entry.scene) === entry.id) this.#await(entry.scene, entry);
  }

  // Runs what may replace a document: in order, with the work kept first, and when GL is there.
  run(task) {
    const step = async () => {
      await this.#program.whenReady();
      await this.#followScene();
      this.keepNow();
      await task?.();
      this.keepNow();
      this.#giveWay();
      await this.#followScene();
    };
    return this.#enqueue(step);
  }

  get isBusy() {
    return this.#queued > 0;
  }

  obey(line) {
    this.lastCommand = line;
    return this.run(() => this.#program.obey(line));
  }

  // Call this after each frame.
  follow(isTouched) {
    if (this.#isOpening && !this.#program.isBusy) return; // the opener has yet to hear of its document
    for (const document of this.#documents.values()) document.keepWhenQuiet(isTouched);
    this.#giveWay();
    if (this.#shown !== this.#program.scene) this.#enqueue(() => this.#followScene());
  }

  // Takes any other notice away, and brings back the scene's own if it has one.
  showScene() {
    this.#shown = undefined;
  }

  keepNow(options) {
    for (const document of this.#documents.values()) document.keep(options);
  }

  // Opens one of the visitor's files. Returns the complaint, if there is one.
  async open(name) {
    const before = new Map(SCENES.map((scene) => [scene, this.#keptName(scene)]));
    const { complaint, seconds } = await this.#timeOpening(name, false);
    if (complaint) return complaint;
    const { scene } = this.#program;
    this.#documents.get(scene).opened(seconds);
    this.#giveWay();
    if (before.get(scene) && before.get(scene) !== name) this.#program.call("say", `${before.get(scene)} is under Kept`);
  }

  openEntry(entry) {
    return this.run(() => this.#restore(entry));
  }

  uses(name) {
    const isAwaited = [...this.#awaited.values()].some(({ uses }) => isAmong(name, uses));
    return isAwaited || [...this.#documents.values()].some(({ uses }) => isAmong(name, uses));
  }

  // The name of the visitor's own document in a scene that is not on show, or "".
  hiddenDocument(scene) {
    if (scene === this.#program.scene) return "";
    if (this.#awaited.has(scene)) return fileName(this.#awaited.get(scene));
    const isUnsaved = this.#program.call("is_unsaved", SCENES.indexOf(scene));
    return this.#documents.get(scene).file || (isUnsaved ? "your unsaved work" : "");
  }

  // Its file, if the model uses any of these.
  modelUsing(names) {
    const { file, uses } = this.#documents.get("model");
    return uses.some((name) => isAmong(name, names)) ? file : "";
  }

  // A document must be open to take a new side file.
  async openUsersOf(names) {
    for (const [scene, entry] of this.#awaited) {
      if (!entry.uses.some((name) => isAmong(name, names))) continue;
      await this.#program.obey(`scene ${scene}`);
      await this.#followScene();
    }
  }

  update(names) {
    for (const name of names) this.#program.call("file_changed", name);
    for (const document of this.#documents.values()) document.update(names);
  }

  // Its own file and then those that it reads, or none for the template.
  get toyFiles() {
    const { file, uses } = this.#documents.get("toy");
    return file ? [file, ...uses] : [];
  }

  editToy(name, bytes) {
    this.#program.write(name, bytes);
    this.#documents.get("toy").edited(name);
  }

  // Its sizes follow its theme, so unsaved work that was kept before that came is out of date.
  keepLevelAgain() {
    this.#documents.get("terrain").touch();
  }

  // Less that of open, unsaved work, since the program says where that has gone.
  #keptName(scene) {
    if (this.#awaited.has(scene)) return fileName(this.#awaited.get(scene));
    return this.#program.call("is_unsaved", SCENES.indexOf(scene)) ? "" : this.#documents.get(scene).file;
  }

  #enqueue(step) {
    this.#queued++;
    return (this.#queue = this.#queue.then(step).catch(reportError).finally(() => this.#queued--));
  }

  #await(scene, entry) {
    if (entry) this.#awaited.set(scene, entry);
    else this.#awaited.delete(scene);
    this.#program.call("set_awaited", SCENES.indexOf(scene), Boolean(entry));
    if (!entry && scene === this.#program.scene) hideNotice();
  }

  // Unsaved work is downloaded when another document takes its place, whether or not it was open yet.
  #giveWay() {
    for (const [scene, entry] of this.#awaited) {
      if (this.#store.slot(scene) === entry.id) continue;
      this.#await(scene);
      const name = fileName(entry).replace(/\.[^.]*$/, "-unsaved$&");
      if (entry.isUnsaved) this.#store.content(entry.id).then((content) => content && download(name, content.bytes));
    }
  }

  async #followScene() {
    const { scene } = this.#program;
    if (this.#shown === scene) return;
    if (this.#store.slot("scene") !== scene) this.#store.setSlot("scene", scene);
    this.#shown = scene;
    if (!this.#awaited.has(scene)) return hideNotice();
    showNotice(`Loading ${fileName(this.#awaited.get(scene))}…`);

    // Another tab may have gone on with it since this one started.
    const entries = await this.#store.list();
    const ids = [this.#store.slot(scene), await this.#store.latestSlot(scene)];
    const entry = ids.map((id) => entries.find((entry) => entry.id === id)).find(Boolean);
    if (!entry) return this.#await(scene);
    const seconds = await this.#store.seconds(entry.id);
    if (seconds === Infinity)
      this.#ask(entry, "did not open last time", "The page crashed or was closed while it was opening.");
    else if (seconds > LONGEST_WAIT)
      this.#ask(entry, "is slow to open", `Last time it took ${Math.round(seconds)} seconds.`);
    else await this.#restore(entry);
  }

  #ask(entry, trouble, detail) {
    showNotice(`${fileName(entry)} ${trouble}`, `${detail} It stays under Kept, whichever you choose.`, {
      "Show the demo": () => {
        this.#await(entry.scene);
        this.#store.setSlot(entry.scene, "");
      },
      "Download it": () => downloadEntry(this.#store, entry),
      "Open it": () => this.openEntry(entry),
    });
  }

  // The mark is stored first and lifted after the first frame, so it outlives a hang or a crash.
  async #restore(entry) {
    showNotice(`Loading ${fileName(entry)}…`);
    const content = await this.#store.content(entry.id);
    await this.#program.nextFrame();
    await this.#program.nextFrame(); // by which the notice has been painted
    if (content) await this.#store.setSeconds(entry.id, Infinity);
    await this.#program.whenReady();
    this.keepNow();
    const { complaint, seconds } = content ? await this.#openContent(entry, content) : { complaint: "It cannot be read" };
    this.#program.step();
    if (content) this.#store.setSeconds(entry.id, seconds);
    if (!complaint) return hideNotice();
    if (this.#awaited.has(entry.scene) && entry.scene === this.#program.scene)
      return this.#ask(entry, "does not open", `${complaint}.`);
    this.showScene();
    this.#program.call("complain", complaint);
  }

  async #openContent(entry, content) {
    const takeBack = this.#program.replace([...content.files, { name: entry.path, bytes: content.bytes }], entry.uses);
    const result = (await this.#redo(entry, content)) ?? (await this.#timeOpening(userName(entry.path), entry.isUnsaved, entry.scene));
    if (result.complaint) {
      takeBack();
      return result;
    }
    this.#await(entry.scene);
    this.#documents.get(entry.scene).restored(entry, content, result.seconds);
    this.#store.setSlot(entry.scene, entry.id);
    return result;
  }

  // An edited demo is a demo again, where its edits can be made anew. Otherwise this gives nothing.
  async #redo({ scene }, { edits }) {
    if (edits?.build !== BUILD) return;
    const result = await this.#timeOpening("", false, scene);
    if (!result.complaint && this.#program.call("redo_edits", edits.text)) return result;
  }

  async #timeOpening(name, isUnsaved, scene) {
    await this.#program.whenReady();
    const start = performance.now();
    this.#isOpening = true;
    this.#program.call("open", name, isUnsaved, SCENES.indexOf(scene));
    await this.#program.whenReady();
    this.#isOpening = false;
    return { complaint: this.#program.text("open_failure"), seconds: (performance.now() - start) / 1000 };
  }
}
