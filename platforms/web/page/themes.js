// Fetches each stock theme when the level first asks for it. Until then the meadow stands in.

import { damaged, fetchBytes } from "./network.js";
import { showNotice } from "./notice.js";

const FOLDER = "/assets/themes";
const SIZES = "/assets/themes.json"; // by theme, and then by file

export class Themes {
  #program;
  #work;
  #sizes;
  #fetching = new Set();
  #failed = new Set(); // these are not tried again until they are asked for anew

  constructor(program, work) {
    this.#program = program;
    this.#work = work;
    this.#sizes = JSON.parse(new TextDecoder().decode(program.read(SIZES)));
    program.addEventListener("frame", () => this.#follow());
  }

  get isBusy() {
    return this.#fetching.size > 0;
  }

  #follow() {
    const wanted = this.#program.texts("wanted_theme");
    for (const name of this.#failed) if (!wanted.includes(name)) this.#failed.delete(name);
    for (const name of wanted)
      if (name in this.#sizes && !this.#fetching.has(name) && !this.#failed.has(name)) this.#fetch(name);
  }

  async #fetch(name) {
    this.#fetching.add(name);
    this.#program.call("say", `Fetching the ${name} theme`);
    const fetchFile = async ([file, size]) => {
      const address = `themes/${name}/${file}`;
      const bytes = new Uint8Array(await fetchBytes(address));
      if (bytes.length !== size) throw damaged(address);
      return { file, bytes };
    };
    // Either waits its turn: a job that had found the folder missing would not hear of it, and a
    // document that is opening would take the notice away.
    const finish = await Promise.all(Object.entries(this.#sizes[name]).map(fetchFile)).then(
      (files) => () => this.#install(name, files),
      (error) => () => this.#offerRetry(name, error),
    );
    await this.#work.run(finish);
    this.#fetching.delete(name);
  }

  async #install(name, files) {
    await this.#program.whenReady();
    for (const { file, bytes } of files) this.#program.write(`${FOLDER}/${name}/${file}`, bytes);
    this.#program.call("file_changed", `${FOLDER}/${name}`);
    await this.#program.nextFrame();
    await this.#program.whenReady();
    this.#work.keepLevelAgain();
    this.#program.call("say", `The ${name} theme has arrived`);
  }

  #offerRetry(name, error) {
    if (!this.#program.texts("wanted_theme").includes(name)) return;
    this.#failed.add(name);
    const dismiss = () => this.#work.showScene();
    showNotice(`The ${name} theme did not load`, `${error.message}. Check the connection.`, {
      "Try again": () => {
        this.#failed.delete(name);
        dismiss();
      },
      "Go on without it": dismiss,
    });
  }
}
