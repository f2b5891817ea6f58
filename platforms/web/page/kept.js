// The pane that lists all that the browser keeps, and the warning when it will not keep something.

import { downloadEntry, downloadEverything } from "./downloads.js";
import { make } from "./notice.js";
import { OWN_SHADERS } from "./program.js";
import { fileName } from "./store.js";

const KINDS = { terrain: "level", voxel: "world", model: "model", toy: "shader" };
const WHEN = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

const element = (id) => document.getElementById(id);
const isShader = (entry) => entry.path.startsWith(OWN_SHADERS);

function describe(entry) {
  const kind = isShader(entry) ? "shader" : entry.isFolder ? "folder" : (KINDS[entry.scene] ?? "file");
  const text = !entry.isUnsaved ? kind : isShader(entry) ? "edited shader" : `unsaved ${kind}`;
  return text[0].toUpperCase() + text.slice(1);
}

function warnOfFailures({ failures }) {
  const names = new Set(failures.map(({ entry }) => fileName(entry)));
  const [first] = names;
  const what = names.size > 1 ? `${first} and ${names.size - 1} more are` : `${first} is`;
  const isFull = failures.every(({ error }) => error.name === "QuotaExceededError");
  element("warning").textContent = !first ? ""
    : isFull ? `The browser's storage is full, so ${what} not kept. Save your work, or make room under Kept.`
    : `The browser refuses storage, so ${what} not kept. Save your work before you leave.`;
}

export class KeptPane {
  #store;
  #open;
  #shownId; // of the row whose buttons are showing
  #rendered;

  constructor(store) {
    this.#store = store;
    store.addEventListener("change", () => this.#render());
    element("download-all").addEventListener("click", () => downloadEverything(store));
    addEventListener("beforeunload", (event) => {
      if (store.failures.some(({ entry }) => entry.isUnsaved)) event.preventDefault();
    });
    this.#render();
  }

  // What opens an entry. With none, as when the program has stopped, they can still be downloaded.
  set opener(open) {
    this.#open = open;
    this.#render();
  }

  async #render() {
    warnOfFailures(this.#store);
    const entries = (await this.#store.list()).sort((a, b) => Boolean(b.isUnsaved) - Boolean(a.isUnsaved));
    const rows = entries.map((entry) => [entry, this.#store.slot(entry.scene ?? entry.path) === entry.id]);
    element("show-kept").classList.toggle("has-news", rows.some(([entry, isInUse]) => entry.isUnsaved && !isInUse));
    element("download-all").disabled = !entries.length;

    // A row that is replaced under a finger loses the tap.
    const rendering = JSON.stringify([rows, Boolean(this.#open)]);
    if (rendering !== this.#rendered) element("entries").replaceChildren(...rows.map((row) => this.#row(...row)));
    this.#rendered = rendering;
  }

  #row(entry, isInUse) {
    const name = isShader(entry) ? entry.path.slice(OWN_SHADERS.length + 1) : fileName(entry);
    const isOpen = isInUse && (entry.scene || isShader(entry));
    const facts = [describe(entry), WHEN.format(entry.time), ...(isOpen ? ["in use"] : [])].join(" · ");
    const button = (label, onclick, disabled = false) => make("button", { onclick, disabled }, label);
    const remove = () => confirm(`Delete ${name} from this browser?`) && this.#store.remove(entry.id);
    const row = make(
      "details",
      { name: "entries", open: entry.id === this.#shownId, className: entry.isUnsaved && !isInUse ? "has-news" : "" },
      make("summary", {}, make("b", {}, name), make("small", {}, facts)),
      make(
        "div",
        { className: "row" },
        button("Open", () => this.#open(entry), !this.#open),
        button("Download", () => downloadEntry(this.#store, entry)),
        button("Delete", remove),
      ),
    );
    row.addEventListener("toggle", () => {
      if (row.open) row.scrollIntoView({ block: "nearest" });
      if (row.open || this.#shownId === entry.id) this.#shownId = row.open ? entry.id : undefined;
    });
    return row;
  }
}
