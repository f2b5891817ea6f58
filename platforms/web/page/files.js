// The visitor's files: those that are picked or dropped, and those that the program writes.

import { downloadTogether } from "./downloads.js";
import { gatherTheme } from "./folders.js";
import { PICTURE, SETTINGS, TEXTURE, isDocument } from "./kinds.js";
import { showNotice } from "./notice.js";
import { userPath } from "./program.js";

const [UNWANTED, TAKEN, REFUSED] = [0, 1, 2]; // as in web_offer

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

  // A file that is refused leaves the one that had its name in place, and is not kept. Each folder
  // is {name, read}, and `scene` is the one to open a picture in.
  open(picked, folders = [], scene = undefined) {
    this.#work.showScene(); // in place of a question about the last pick
    return this.#work.run(async () => {
      const pick = { files: new Map(), before: new Map(), complaints: [], scene };
      for (const file of picked) await this.#read(pick, file);
      const loose = gatherTheme(pick.files);
      const names = [...pick.files.keys()];
      for (const folder of loose ? [...folders, { name: loose.name, read: () => loose.files }] : folders)
        await this.#openFolder(pick, folder, names.some(isDocument));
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

  // It takes the place of all that had its name. With no document to belong to, it is a theme.
  async #openFolder(pick, { name, read }, hasDocument) {
    const complain = (cause) => pick.complaints.push(`${name}: ${cause}`);
    let files;
    try {
      files = await read();
    } catch (error) {
      return complain(`cannot read: ${error.message}`);
    }
    if (!files.length) return complain("this is not a theme: it has no images");
    if (this.#program.read(name)) return complain("a file has this name");
    await this.#program.whenReady();
    const takeBack = this.#program.replace(files);
    const answer = hasDocument ? TAKEN : this.#program.call("offer_art", name);
    if (answer === UNWANTED) complain("a folder is taken as a level's theme, so show the terrain first");
    if (answer !== TAKEN) return takeBack();
    this.#work.update([name, ...files.map((file) => file.name)]);
    this.#store.keepOnce({ path: userPath(name), isFolder: true }, { bytes: new Uint8Array(), files });
    await this.#program.whenReady();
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
    if (!pick.scene && names.length === 1 && PICTURE.test(names[0]) && (await this.#fillSlot(pick, names[0]))) return;
    const documents = pick.scene ? [...names] : names.filter(isDocument);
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
      const complaint = await this.#work.open(name, pick.scene);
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

  // False if the editor has no Art slot open for it.
  async #fillSlot(pick, name) {
    const answer = this.#program.call("offer_art", name);
    if (answer === REFUSED) this.#takeBack(pick, name);
    if (answer === TAKEN) this.#work.update([name]);
    await this.#program.whenReady();
    return answer !== UNWANTED;
  }

  // Opened, it would take the place of a document that the visitor is not even looking at.
  #askWhatItIsFor(name, rival) {
    const answer = (task) => () => {
      this.#work.showScene();
      this.#work.run(task);
    };
    const wear = (part) => answer(() => this.#program.obey(`image ${part} "${name}"`));
    const open = (scene) =>
      answer(async () => {
        const complaint = await this.#work.open(name, scene);
        if (complaint) this.#program.call("complain", complaint);
      });
    const forLevel = { "The level's grass": wear("grass"), "Its fill": wear("fill"), "A mask to trace": open("terrain") };
    const kind = TEXTURE.test(name) ? "texture" : "heightmap";
    showNotice(`What is ${name} for?`, `As a ${kind} it opens in place of ${rival}, which stays under Kept.`, {
      ...(this.#program.scene === "terrain" && forLevel),
      [`A ${kind}`]: open(),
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
