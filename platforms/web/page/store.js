// What the browser holds between visits: a map from names to values, in IndexedDB.

const TABLE = "kept";

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Store {
  #database;
  #fault;
  #complain;

  constructor(complain) {
    this.#complain = complain;
  }

  // A browser that refuses is not complained of until there is something to keep.
  async read() {
    try {
      const request = indexedDB.open(`sward ${new URL(".", location).pathname}`);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
      this.#database = await outcome(request);
      const table = this.#database.transaction(TABLE).objectStore(TABLE);
      const [names, values] = await Promise.all([table.getAllKeys(), table.getAll()].map(outcome));
      return new Map(names.map((name, i) => [name, values[i]]));
    } catch (error) {
      this.#fault = error;
      return new Map();
    }
  }

  put(name, value) {
    return this.#change((table) => table.put(value, name));
  }

  delete(name) {
    return this.#change((table) => table.delete(name));
  }

  clear() {
    return this.#change((table) => table.clear());
  }

  async #change(action) {
    try {
      if (this.#fault) throw this.#fault;
      const transaction = this.#database.transaction(TABLE, "readwrite");
      action(transaction.objectStore(TABLE));
      transaction.commit(); // now, since the page may be closing
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      this.#complain(`The browser will not keep your work over a reload, so save it: ${error}`);
    }
  }
}
