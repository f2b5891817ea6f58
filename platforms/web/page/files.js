// The visitor's files: those that are picked or dropped, and those that the program writes.

import { downloadTogether } from "./downloads.js";
import { showNotice } from "./notice.js";
import { userPath } from "./program.js";

const SETTINGS = /\.settings$/i;
const PICTURE = /\.(png|jpe?g|jpe|jfif|bmp|tga|gif|psd|hdr|pic|p[ngp]m|webp|tiff?|exr|pvr|ktx)$/i;
const TEXTURE = /\.(pvr|ktx)$/i; // alone, it opens in the model scene
const NEVER_ALONE = /\.(bin|mtl|tsx|tsj|tx|tj|txt|md)$/i;

const isDocument = (name) => ![SETTINGS, PICTURE, NEVER_ALONE].some((kind) => kind.test(name));

export class Files {
  #program;
  #store;
  #work;
  #mayHaveWritten = false;
  #lastSaved = "sward";

  constructor(program, store, work) {
    this.#program = program;
    this.#store = store;
    this.#work = work;
    program.addEventListener("line", ({ detail: line }) => {
      this.#mayHaveWritten = true;
      if (line.startsWith("saved ")) this.#lastSaved = line.slice("saved ".length);
    });
    program.addEventListener("frame", () => this.#downloadNew());
  }

  // A file that is refused leaves the one that had its name in place, and is not kept.
  open(picked) {
    this.#work.showScene(); // in place of a question about the last pick
    return this.#work.run(async () => {
      const pick = { files: new Map(), before: new Map(), complaints: [] };
      for (const file of picked) await this.#read(pick, file);
      const names = [...pick.files.keys()];
      if (!names.some(isDocument)) await this.#work.openUsersOf(names);
      await this.#program.whenReady();
      for (const name of names) this.#copyIn(pick, name);
      await this.#openDocuments(pick);
      for (const name of pick.files.keys())
        if (SETTINGS.test(name)) this.#refuseIf(pick, name, this.#program.text("load_settings", name));
      for (const [name, bytes] of pick.files) this.#store.keepOnce({ path: userPath(name) }, { bytes, files: [] });
      for (const text of pick.complaints) this.#program.call("complain", text);
    });
  }

  async #read(pick, file) {
    try {
      pick.files.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      pick.complaints.push(`${file.name}: cannot read: ${error.message}`);
    }
  }

  #copyIn(pick, name) {
    try {
      pick.before.set(name, this.#program.read(name));
      this.#program.write(name, pick.files.get(name));
    } catch {
      pick.files.delete(name);
      pick.complaints.push(`${name}: a folder has this name`);
    }
  }

  #refuseIf(pick, name, complaint) {
    if (!complaint) return;
    pick.complaints.push(complaint);
    this.#takeBack(pick, name);
  }

  #takeBack(pick, name) {
    if (pick.files.delete(name)) this.#program.write(name, pick.before.get(name));
  }

  // Pictures are taken to belong to a level or a model, if one came with them or is asking for them.
  async #openDocuments(pick) {
    const names = [...pick.files.keys()].filter((name) => !SETTINGS.test(name));
    const documents = names.filter(isDocument);
    const isUpdate = !documents.length && names.some((name) => this.#work.uses(name));
    const isAlone = !isUpdate && !documents.length;
    const picture = isAlone && names.find((name) => PICTURE.test(name));
    const rival = picture && this.#work.hiddenDocument(TEXTURE.test(picture) ? "model" : "voxel");
    const asks = rival && rival !== picture;
    if (picture && !asks) documents.push(picture);
    if (isAlone && !picture && names.length) this.#program.call("say", `Nothing uses ${names[0]} yet`);
    for (const name of names.filter((name) => PICTURE.test(name) && !documents.includes(name)))
      this.#refuseIf(pick, name, this.#program.text("check_image", name));
    if (asks && pick.files.has(picture)) this.#askWhatItIsFor(picture, rival);

    // Only reading a model again tells whether its new buffer is sound.
    const model = isUpdate && this.#work.modelUsing(names.filter((name) => !PICTURE.test(name)));
    if (model) documents.push(model);
    const refused = [];
    for (const name of documents) {
      const complaint = await this.#work.open(name);
      this.#refuseIf(pick, name, complaint);
      if (complaint) refused.push(name);
      else pick.files.delete(name); // it is kept as a document
    }
    const sideFiles = names.filter((name) => pick.files.has(name));
    if (refused.length && refused.length === documents.length) {
      // A new name stays, since the document may be picked again without it.
      for (const name of sideFiles) if (pick.before.get(name)) this.#takeBack(pick, name);
    } else if (isUpdate) {
      this.#work.update(sideFiles);
    }
  }

  // Opened, it would take the place of a document that the visitor is not even looking at.
  #askWhatItIsFor(name, rival) {
    const answer = (task) => () => {
      this.#work.showScene();
      this.#work.run(task);
    };
    const wear = (part) => answer(() => this.#program.obey(`image ${part} "${name}"`));
    const open = async () => {
      const complaint = await this.#work.open(name);
      if (complaint) this.#program.call("complain", complaint);
    };
    const kind = TEXTURE.test(name) ? "texture" : "heightmap";
    showNotice(`What is ${name} for?`, `As a ${kind} it opens in place of ${rival}, which stays under Kept.`, {
      ...(this.#program.scene === "terrain" && { "The level's grass": wear("grass"), "Its fill": wear("fill") }),
      [`A ${kind}`]: answer(open),
      "Nothing yet": answer(),
    });
  }

  #downloadNew() {
    if (!this.#mayHaveWritten) return;
    this.#mayHaveWritten = false;
    const written = this.#program.takeWritten();
    for (const { name, bytes } of written) {
      const path = userPath(name);
      if (SETTINGS.test(name)) this.#store.keep({ path }, { bytes, files: [] }, [this.#store.slot(path)]);
    }
    downloadTogether(this.#lastSaved, written);
  }
}
