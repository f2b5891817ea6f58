// The visitor's files: those that are picked or dropped, and those that the program writes.

import { downloadTogether } from "./downloads.js";
import { gatherTheme, zippedFolder } from "./folders.js";
import { LIKELY_DOCUMENT, PICTURE, SETTINGS, SHADER, SURE_DOCUMENT, TEXTURE, THEME_TEXT, ZIP, isDocument, toysAmong } from "./kinds.js";
import { showNotice } from "./notice.js";
import { folderOf, userName, userPath } from "./program.js";

const [UNWANTED, TAKEN, REFUSED] = [0, 1, 2]; // as in web_offer
const MOST_CHOICES = 24;

// The names of those of a folder's files that it may have been opened for, the shallowest first.
function documentsAmong(files) {
  const names = files.map(({ name }) => name).sort((a, b) => a.split("/").length - b.split("/").length);
  const sure = names.filter((name) => SURE_DOCUMENT.test(name));
  const isTheme = names.some((name) => THEME_TEXT.test(name.slice(name.indexOf("/") + 1)));
  return sure.length || isTheme ? sure : [...toysAmong(files), ...names.filter((name) => LIKELY_DOCUMENT.test(name))];
}

export class Files {
  #program;
  #store;
  #work;
  #shaders;
  #unobeyed; // {name, command} that was refused for want of that file
  #unopened; // {name, bytes, complaint}
  #mayHaveWritten = false;
  #lastSaved = "sward";
  #savedElsewhere = []; // than among the visitor's files, as in ~/a.png

  constructor(program, store, work, shaders) {
    this.#program = program;
    this.#store = store;
    this.#work = work;
    this.#shaders = shaders;
    program.addEventListener("line", ({ detail: line }) => {
      this.#mayHaveWritten = true;
      const [, name] = line.match(/^(?:\.\/)?(.+?): cannot open/) ?? [];
      if (name && work.lastCommand.includes(name)) this.#unobeyed = { name, command: work.lastCommand };
      if (line.startsWith("saved ")) this.#lastSaved = userName(line.slice("saved ".length));
      if (line.startsWith("saved ") && this.#lastSaved.startsWith("/")) this.#savedElsewhere.push(this.#lastSaved);
    });
    program.addEventListener("frame", () => this.#downloadNew());
  }

  // A file that is refused leaves the one that had its name in place, and is not kept. Each folder
  // is {name, read}. `how` is "open", "drop", or "answer" when sward has asked for art.
  open(picked, folders = [], how = "open") {
    this.#work.showScene(); // in place of a question about the last pick
    return this.#work.run(async () => {
      const pick = { files: new Map(), before: new Map(), complaints: [], how };
      if (how === "drop") await this.#program.nextFrame(); // in which sward learns where
      for (const file of picked.filter(({ name }) => !ZIP.test(name))) await this.#read(pick, file);
      folders = [...folders, ...picked.filter(({ name }) => ZIP.test(name)).map(zippedFolder)];
      this.#takeShaders(pick);
      const toys = this.#toysIn(pick);
      if (!toys.length && how !== "answer") this.#refuseUnusedShaders(pick);
      const loose = gatherTheme(pick.files);
      const names = [...pick.files.keys()];
      pick.documents = [...toys, ...names.filter(isDocument)];
      for (const folder of loose ? [...folders, { name: loose.name, read: () => loose.files }] : folders)
        await this.#openFolder(pick, folder, pick.documents.length > 0);
      if (how !== "answer" && !pick.documents.length) await this.#work.openUsersOf(names);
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

  #takeShaders(pick) {
    for (const [name, bytes] of [...pick.files])
      if (SHADER.test(name) && pick.how !== "answer" && this.#shaders.open(name, bytes)) pick.files.delete(name);
  }

  // A shader that a slot asks for, or that the toy already reads, is a side file.
  #toysIn({ files, how }) {
    const toys = how === "answer" ? [] : toysAmong([...files].map(([name, bytes]) => ({ name, bytes })));
    return toys.filter((name) => !this.#work.uses(name)).slice(-1);
  }

  #refuseUnusedShaders({ files, complaints }) {
    for (const name of [...files.keys()].filter((name) => SHADER.test(name) && !this.#work.uses(name))) {
      files.delete(name);
      complaints.push(`${name}: this is no toy, no part of the open one, and none of sward's shaders`);
    }
  }

  // It takes the place of all that had its name. With no document in it or beside it, it is art.
  async #openFolder(pick, folder, hasDocument) {
    const complain = (cause) => pick.complaints.push(`${folder.name}: ${cause}`);
    let files;
    try {
      files = await folder.read();
    } catch (error) {
      return complain(`cannot read: ${error.message}`);
    }
    if (!files.length) return complain("it has no images, and nothing else that sward opens");
    const name = files[0].name.split("/")[0];
    const documents = hasDocument || pick.how === "answer" ? [] : documentsAmong(files);
    if (this.#program.read(name)) return complain("a file has this name");
    await this.#program.whenReady();
    const takeBack = this.#program.replace(files, [name]);
    const complaint = documents.length === 1 && (await this.#work.open(documents[0]));
    if (complaint) pick.complaints.push(complaint);
    if (documents.length > 1) this.#askWhichToOpen(name, documents);
    const answer = complaint ? REFUSED : hasDocument || documents.length ? TAKEN : this.#offer(pick, name);
    if (answer === UNWANTED) this.#program.call("ask_use", name);
    if (answer === REFUSED) return takeBack();
    if (!documents.length) this.#work.update([name, ...files.map((file) => file.name)]);
    this.#store.keepOnce({ path: userPath(name), isFolder: true }, { bytes: new Uint8Array(), files });
    await this.#program.whenReady();
  }

  #askWhichToOpen(folder, documents) {
    const choices = documents.slice(0, MOST_CHOICES).map((name) => [name.slice(folder.length + 1), this.#opener(name)]);
    const more = documents.length > MOST_CHOICES ? ` These are the first ${MOST_CHOICES}.` : "";
    showNotice(`Open which of ${folder}?`, `It has ${documents.length} documents.${more}`, {
      ...Object.fromEntries(choices),
      "None yet": () => this.#work.showScene(),
    });
  }

  // For a notice's button.
  #opener(name) {
    return () => {
      this.#work.showScene();
      this.#work.run(async () => {
        const complaint = await this.#work.open(name);
        if (complaint) this.#program.call("complain", complaint);
      });
    };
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

  // The document that was last refused, for want of a file that has now come. Returns its name.
  #copyInAgain(pick) {
    const { name, bytes } = this.#unopened;
    pick.files.set(name, bytes);
    this.#copyIn(pick, name);
    return name;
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
    if (pick.how !== "answer" && names.length === 1 && names[0] === this.#unobeyed?.name) {
      const { command } = this.#unobeyed;
      this.#unobeyed = undefined;
      return this.#program.obey(command);
    }
    const documents = pick.documents.filter((name) => pick.files.has(name));
    const art = pick.how === "answer" ? (documents[0] ?? names[0]) : names.length === 1 && PICTURE.test(names[0]) && names[0];
    if (art && (await this.#fillSlot(pick, art))) return;
    const isMissed = !documents.length && names.some((name) => name !== this.#unopened?.name && this.#unopened?.complaint.includes(name));
    const isUpdate = !documents.length && names.some((name) => this.#work.uses(name));
    const isAlone = !isUpdate && !isMissed && !documents.length;
    const picture = isAlone && names.find((name) => PICTURE.test(name));
    const rival = picture && this.#work.hiddenDocument(TEXTURE.test(picture) ? "model" : "voxel");
    const asks = picture && (pick.how === "drop" || (rival && rival !== picture)); // opened, it would displace that
    if (picture && !asks) documents.push(picture);
    if (isAlone && !picture && names.length) this.#program.call("say", `Nothing uses ${names[0]} yet`);
    for (const name of names.filter((name) => PICTURE.test(name) && !documents.includes(name)))
      this.#refuseIf(pick, name, this.#program.text("check_image", name));
    if (asks && pick.files.has(picture)) this.#program.call("ask_use", picture);

    // Only reading a model again tells whether its new buffer is sound.
    const model = isUpdate && this.#work.modelUsing(names.filter((name) => !PICTURE.test(name)));
    if (model) documents.push(model);
    if (!documents.length && isMissed) documents.push(this.#copyInAgain(pick));
    const refused = [];
    for (const name of documents) {
      const complaint = await this.#work.open(name);
      this.#unopened = complaint && pick.files.has(name) ? { name, bytes: pick.files.get(name), complaint } : undefined;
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

  // Gives an image or a folder to what has asked for it, or lies under it, or to the editor.
  #offer({ how }, name) {
    if (how === "answer") return this.#program.call("answer", name);
    if (how !== "drop" || !this.#program.call("is_over_slot")) return this.#program.call("offer_art", name);
    this.#program.call("drop", name);
    return TAKEN;
  }

  // False if nothing has a place for it.
  async #fillSlot(pick, name) {
    if (pick.how !== "open" && PICTURE.test(name)) this.#refuseIf(pick, name, this.#program.text("check_image", name));
    if (!pick.files.has(name)) return true;
    const answer = this.#offer(pick, name);
    if (answer === REFUSED) this.#takeBack(pick, name);
    if (answer === TAKEN && pick.before.get(name)) this.#work.update([name]);
    await this.#program.whenReady();
    return answer !== UNWANTED;
  }

  #downloadNew() {
    if (!this.#mayHaveWritten) return;
    this.#mayHaveWritten = false;
    const isNewToy = ({ name }) => name === this.#work.toyFiles[0] && name !== this.#lastSaved;
    const written = this.#program.takeWritten().filter((file) => !isNewToy(file));
    for (const { name, bytes } of written) {
      const path = userPath(name);
      if (SETTINGS.test(name)) this.#store.keep({ path }, { bytes, files: [] }, [this.#store.slot(path)]);
    }
    written.push(...this.#savedElsewhere.splice(0).flatMap((path) => this.#program.readAll(path)));
    const folder = folderOf(this.#lastSaved);
    const shorten = (name) => (name.startsWith(folder) ? name.slice(folder.length) : name);
    downloadTogether(shorten(this.#lastSaved), written.map(({ name, bytes }) => ({ name: shorten(name), bytes })));
  }
}
