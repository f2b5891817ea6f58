// What the browser holds between visits, in IndexedDB. docs/web.md gives the layout.
//
// An entry is never rewritten. A change adds a new one and removes only those that it was made
// from, so two tabs that start from one entry end with two. Nothing is read first, so a change can
// be made while the page closes.

import { readVersion1 } from "./migration.js";
import { isSame } from "./program.js";

const NAME = `sward ${new URL(".", location).pathname}`;
const TABLE = "kept";
const VERSION = 2;

const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const holdsId = (slot) => slot !== "scene" && !slot.startsWith("text ");
const keysOf = (id) => [`entry ${id}`, `content ${id}`, `seconds ${id}`];

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const completion = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });

async function readMap(table, prefix) {
  const range = startingWith(prefix);
  const [keys, values] = await Promise.all([table.getAllKeys(range), table.getAll(range)].map(outcome));
  return new Map(keys.map((key, i) => [key.slice(prefix.length), values[i]]));
}

function entryOf(facts, content) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return { ...facts, version: VERSION, id, time: Date.now(), size: content.bytes.length };
}

// Unsaved work on a document has no file of its own among the visitor's.
function slotsOf({ scene, path, isUnsaved }) {
  return !scene ? [path] : isUnsaved ? [scene] : [scene, path];
}

function put(table, { entry, content, slots, obsoleteKeys }) {
  for (const key of obsoleteKeys) table.delete(key);
  table.put(entry, `entry ${entry.id}`);
  table.put(content, `content ${entry.id}`);
  for (const slot of slots) table.put(entry.id, `slot ${slot}`);
}

// Whether one content has all that another has.
function holds(whole, part) {
  const has = ({ name, bytes }) => whole.files.some((file) => file.name === name && isSame(file.bytes, bytes));
  return part && isSame(whole.bytes, part.bytes) && part.files.every(has);
}

export const fileName = (entry) => entry.path.split("/").pop();

// Raises "change" when the entries do, in any tab.
export class Store extends EventTarget {
  #database;
  #refusal;
  #otherTabs = new BroadcastChannel(NAME);
  #slots = {}; // this tab's, which a reload prefers to those of the last tab to write
  #unwritten = new Map(); // changes by their entry's id, until the browser has them
  #inUse = new Map(); // documents and shaders by slot, to put back what another tab removes
  #wasCleared = false;
  #isClosed = false;

  // A browser that refuses is not complained of until there is something to keep.
  async open() {
    this.#otherTabs.onmessage = ({ data }) => this.#hear(data);
    try {
      this.#slots = JSON.parse(sessionStorage.getItem(NAME) ?? "{}");
      const request = indexedDB.open(NAME);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
      this.#database = await outcome(request);
      await this.#migrate();
    } catch (error) {
      this.#refusal = error;
    }
    await this.catchUp();
  }

  // Lists the entries, and points the slots at them. Both are read at one moment, since another tab, or
  // the page before this one, may still be writing.
  async catchUp() {
    const readBoth = (table) => Promise.all([readMap(table, "entry "), readMap(table, "slot ")]);
    const [stored, slots] = await this.#read(readBoth, [new Map(), []]);
    const entries = this.#withUnwritten(stored);
    for (const [slot, value] of slots) {
      const own = this.#slots[slot];
      const hasGone = own && holdsId(slot) && !entries.some(({ id }) => id === own);
      if (own === undefined || hasGone) this.#slots[slot] = value;
    }
    return entries;
  }

  // Newest first.
  async list() {
    return this.#withUnwritten(await this.#read((table) => readMap(table, "entry "), new Map()));
  }

  // A browser may give up the writes of a page that goes. A read waits for those before it.
  async whenWritten() {
    await this.latestSlot("scene");
  }

  // {bytes, files}, or undefined if it has gone.
  async content(id) {
    return this.#unwritten.get(id)?.content ?? this.#read((table) => outcome(table.get(`content ${id}`)));
  }

  // How long a document last took to open: Infinity if that never ended.
  async seconds(id) {
    return (await this.#read((table) => outcome(table.get(`seconds ${id}`)))) ?? 0;
  }

  async setSeconds(id, seconds) {
    await this.#write((table) => table.put(seconds, `seconds ${id}`));
  }

  // A scene's name or a path holds an entry's id, or "". The slot "scene" holds the one on show, and
  // those that start with "text " are for preferences.js.
  slot(name) {
    return this.#slots[name];
  }

  setSlot(name, value) {
    if (!value) this.#inUse.delete(name);
    this.#remember([name], value);
    this.dispatchEvent(new Event("change"));
    this.#write((table) => table.put(value, `slot ${name}`));
  }

  // As of the last tab to write.
  latestSlot(name) {
    return this.#read((table) => outcome(table.get(`slot ${name}`)));
  }

  // Says that this tab has opened an entry.
  use(entry, content) {
    const slots = slotsOf(entry);
    this.#remember(slots, entry.id);
    if (entry.scene || entry.isUnsaved) this.#inUse.set(slots[0], { entry, content, slots, obsoleteKeys: [] });
    this.dispatchEvent(new Event("change"));
  }

  // Adds an entry in place of those with the ids in `replaced`, and returns it.
  keep(facts, content, replaced = []) {
    const entry = entryOf(facts, content);
    const slots = slotsOf(entry);
    const ids = replaced.filter(Boolean);
    this.#announce({ replaced: ids }, this.#add({ entry, content, slots, obsoleteKeys: this.#retire(ids) }));
    this.use(entry, content);
    // A tab that goes on working after another's Forget all needs the rest of what it has open.
    if (this.#wasCleared) for (const change of this.#inUse.values()) if (change.entry !== entry) this.#add(change);
    this.#wasCleared = false;
    return entry;
  }

  // The same, for a file that may have been opened before. An exact copy is not kept twice.
  keepOnce(facts, content, replaced) {
    const earlier = this.list();
    const entry = this.keep(facts, content, replaced);
    const isLike = ({ id, path, size, scene, isUnsaved }) =>
      id !== entry.id && path === entry.path && size === entry.size && !isUnsaved && (!scene || scene === entry.scene);
    earlier.then(async (entries) => {
      for (const { id } of entries.filter(isLike))
        if (holds(content, await this.content(id)) && !this.#unwritten.has(entry.id)) this.remove(id);
    });
    return entry;
  }

  // For work that this tab has undone. Another that has it open puts it back.
  withdraw(id) {
    return this.#delete(id, { replaced: [id] });
  }

  remove(id) {
    return this.#delete(id, {});
  }

  // Nothing is kept afterwards, until the page is loaded again.
  async clear() {
    this.#unwritten.clear();
    const cleared = this.#write((table) => {
      table.clear();
      sessionStorage.removeItem(NAME);
    });
    this.#isClosed = true;
    await this.#announce({ isCleared: true }, cleared);
  }

  // [{entry, error}] for those that the browser would not take. They last as long as the page.
  get failures() {
    return [...this.#unwritten.values()].filter(({ error }) => error);
  }

  #withUnwritten(entries) {
    for (const [id, { entry, obsoleteKeys }] of this.#unwritten) {
      entries.set(id, entry);
      for (const key of obsoleteKeys) entries.delete(key.replace("entry ", ""));
    }
    return [...entries.values()].sort((a, b) => b.time - a.time);
  }

  // In one transaction, so that neither a crash nor another tab can come between.
  async #migrate() {
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    const done = completion(transaction).catch((error) => error);
    const { records, scene } = await readVersion1((prefix) => readMap(table, prefix));
    const changes = records.map(({ facts, content, keys }) => ({
      entry: entryOf(facts, content), content, slots: slotsOf(facts), obsoleteKeys: keys,
    }));
    for (const change of changes) put(table, change);
    if (scene) table.put(scene, "slot scene");
    table.delete("scene");
    const error = await done;
    for (const change of changes) {
      this.#remember(change.slots, change.entry.id);
      if (error) this.#unwritten.set(change.entry.id, { ...change, error });
    }
  }

  // Twice: the page may close before the write ends, and the first message may overtake the write.
  async #announce(news, writing) {
    this.#otherTabs.postMessage(news);
    await writing;
    this.#otherTabs.postMessage(news);
  }

  // What a tab has open stays kept, whatever another has made of it.
  #hear({ replaced = [], isCleared }) {
    this.#wasCleared ||= isCleared;
    for (const change of this.#inUse.values())
      if (replaced.includes(change.entry.id)) this.#add({ ...change, slots: [] });
    this.dispatchEvent(new Event("change"));
  }

  // The keys that go with these entries, and with those that they have yet to replace.
  #retire(ids) {
    const keys = ids.flatMap((id) => [...keysOf(id), ...(this.#unwritten.get(id)?.obsoleteKeys ?? [])]);
    for (const id of ids) this.#unwritten.delete(id);
    return keys;
  }

  async #add(change) {
    const { id } = change.entry;
    if (this.#isClosed) return;
    this.#unwritten.set(id, change);
    change.error = await this.#write((table) => put(table, change));
    if (!change.error) this.#unwritten.delete(id);
    this.dispatchEvent(new Event("change"));
  }

  async #delete(id, news) {
    this.#unwritten.delete(id);
    for (const [slot, { entry }] of this.#inUse) if (entry.id === id) this.#inUse.delete(slot);
    await this.#announce(news, this.#write((table) => keysOf(id).forEach((key) => table.delete(key))));
    for (const change of this.failures) this.#add(change); // there may be room now
    this.dispatchEvent(new Event("change"));
  }

  #remember(slots, value) {
    for (const slot of slots) this.#slots[slot] = value;
    if (!this.#refusal && !this.#isClosed) sessionStorage.setItem(NAME, JSON.stringify(this.#slots));
  }

  async #read(action, otherwise) {
    try {
      const transaction = this.#database.transaction(TABLE);
      const result = action(transaction.objectStore(TABLE));
      transaction.commit(); // or a write behind it would wait for this page, which may be closing
      return await result;
    } catch {
      return otherwise; // the next write fails too, and that is reported
    }
  }

  // Returns the error, if there is one.
  async #write(action) {
    if (this.#refusal || this.#isClosed) return this.#refusal;
    try {
      const transaction = this.#database.transaction(TABLE, "readwrite");
      action(transaction.objectStore(TABLE));
      transaction.commit(); // now, since the page may be closing
      await completion(transaction);
    } catch (error) {
      return error;
    }
  }
}
