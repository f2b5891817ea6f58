// Lays an unseen element over each control that sward draws, for the keyboard and for screen readers,
// and a real text box over the field that is being typed in, which brings up a phone's keyboard.

import { make } from "./notice.js";

const ROLES = { toggle: "switch" };
const SCROLL_KEYS = { ArrowDown: 1, ArrowUp: -1, PageDown: 4, PageUp: -4 }; // notches of the wheel
const FIELD_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"]; // which the text box hands on
const ENTER = { key: "Enter", keyCode: 13 };
const NOTCH = 100; // pixels, as SDL counts them

const [canvas, mirror, box, announcer] = ["canvas", "mirror", "typing", "announcer"].map((id) =>
  document.getElementById(id));

// A slider is only named, since the button beside it takes a typed value.
const isPressable = ({ kind }) => kind !== "text" && kind !== "slider";
const keyOf = ({ group, kind, label }) => `${group} ${kind} ${label.split(":")[0]}`;

function parse(line) {
  const [group, kind, place, states, ...label] = line.split("\t");
  return { group, kind, place: place.split(" ").map(Number), states: states.split(","), label: label.join(" ") };
}

function lay(element, { place: [x, y, width, height] }) {
  const [across, down] = [(n) => `${(100 * n) / canvas.width}%`, (n) => `${(100 * n) / canvas.height}%`];
  Object.assign(element.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
}

function pointAt(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true };
  canvas.dispatchEvent(new MouseEvent("mousemove", at));
  return at;
}

function click(element) {
  const at = pointAt(element);
  for (const type of ["mousedown", "mouseup"]) canvas.dispatchEvent(new MouseEvent(type, at));
}

function scroll(element, notches) {
  canvas.dispatchEvent(new WheelEvent("wheel", { ...pointAt(element), deltaY: notches * NOTCH }));
}

function handOn({ key, code, keyCode, shiftKey, ctrlKey, metaKey }) {
  const send = (type, facts) => canvas.dispatchEvent(new KeyboardEvent(type, { ...facts, cancelable: true }));
  const shift = { key: "Shift", code: "ShiftLeft", keyCode: 16, location: 1 };
  if (shiftKey) send("keydown", shift);
  for (const type of ["keydown", "keyup"]) send(type, { key, code: code || key, keyCode, shiftKey, ctrlKey, metaKey });
  if (shiftKey) send("keyup", shift);
}

export class Mirror {
  #program;
  #frame;
  #lines = "";
  #controls = [];
  #isModal = false;
  #lastPressed; // gets the focus back from a dialog or a field that it opened
  #typed; // the field's text, as sward last had it

  constructor(program) {
    this.#program = program;
    program.addEventListener("frame", () => this.#follow());

    // In a menu or a dialog Tab is sward's own, and Esc leaves.
    addEventListener("keydown", (event) => {
      if (event.key === "Tab" && event.target === canvas && event.isTrusted && !this.#isModal) event.stopPropagation();
    }, true);
    mirror.addEventListener("click", ({ target }) => {
      if (target.tagName !== "BUTTON") return;
      this.#lastPressed = this.#isModal ? this.#lastPressed : keyOf(target.control);
      click(target);
    });
    for (const press of ["pointerdown", "touchstart"])
      canvas.addEventListener(press, () => (this.#lastPressed = undefined));
    mirror.addEventListener("keydown", (event) => this.#takeKey(event));
    mirror.addEventListener("focusin", ({ target }) => this.#reveal(target));
    box.addEventListener("input", () => {
      program.call("set_field", box.value);
      this.#typed = program.text("field");
    });
    box.addEventListener("keydown", (event) => {
      if (!FIELD_KEYS.includes(event.key) || event.isComposing) return;
      event.preventDefault();
      handOn(event.key === "Tab" && !this.#isModal ? ENTER : event);
    });
  }

  get isTyping() {
    return !box.hidden;
  }

  hasControlAt(x, y) {
    const boxes = [...mirror.querySelectorAll("button")].map((element) => element.getBoundingClientRect());
    return boxes.some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
  }

  // Pointing shows its tooltip. The panel scrolls on ahead of the focus, so that Tab reaches every row.
  #reveal(element) {
    pointAt(element);
    const { group, states, place } = element.control;
    const rows = this.#controls.filter((control) => control.group === "panel" && isPressable(control));
    const fromEnd = rows.length - 1 - rows.indexOf(element.control);
    if (group !== "panel") return;
    if (rows.at(-1).place[1] < place[1] + place[3] || (fromEnd < 2 && states.includes("partial"))) scroll(element, 1);
    else if (states.includes("partial")) scroll(element, -1);
  }

  #takeKey(event) {
    if (event.key === "Escape") return handOn(event);
    if (event.key === "Tab") this.#lastPressed = undefined; // it opened nothing, and has been left
    if (event.target.control.group !== "panel") return;
    if (event.key in SCROLL_KEYS) {
      event.preventDefault();
      scroll(event.target, SCROLL_KEYS[event.key]);
    }
  }

  #follow() {
    const frame = this.#program.call("frame_count");
    if (frame === this.#frame) return;
    this.#frame = frame;
    const [lines, message] = [this.#program.text("controls"), this.#program.text("message")];
    if (announcer.textContent !== message) announcer.textContent = message;
    if (`${canvas.width} ${canvas.height}\n${lines}` !== this.#lines) this.#show(lines.split("\n").filter(Boolean).map(parse));
    this.#lines = `${canvas.width} ${canvas.height}\n${lines}`;
    this.#followField();
    if (document.activeElement === canvas && this.#lastPressed && !this.#isModal && !this.isTyping) {
      [...mirror.children].find(({ control }) => keyOf(control) === this.#lastPressed)?.focus();
      this.#lastPressed = undefined;
    }
  }

  // An element lasts as long as its control, so that it keeps the focus. So does one whose label ends
  // in its value.
  #show(all) {
    this.#isModal = all.some(({ states }) => states.includes("blocked"));
    this.#controls = all.filter(({ kind, states }) => kind !== "surface" && !states.includes("blocked"));
    const focused = mirror.contains(document.activeElement) && document.activeElement;
    const place = [...mirror.children].indexOf(focused);
    const spare = [...mirror.children];
    const elements = this.#controls.map((control) => {
      const at = spare.findIndex((element) => keyOf(element.control) === keyOf(control));
      return this.#dress(at < 0 ? make(isPressable(control) ? "button" : "p", {}) : spare.splice(at, 1)[0], control);
    });
    for (const element of spare) element.remove();
    elements.forEach((element, i) => mirror.children[i] === element || mirror.insertBefore(element, mirror.children[i] ?? null));

    const current = elements.find(({ control }) => control.states.includes("focused"));
    elements.forEach((element) => (element.id = element === current ? "current-control" : ""));
    if (current) canvas.setAttribute("aria-activedescendant", current.id);
    else canvas.removeAttribute("aria-activedescendant");
    if (focused && focused !== document.activeElement) {
      const buttons = elements.filter((element) => element.tagName === "BUTTON");
      const next = focused.isConnected ? focused : buttons.find((element) => elements.indexOf(element) >= place) ?? buttons.at(-1);
      (this.#isModal ? canvas : (next ?? canvas)).focus();
    }
  }

  #dress(element, control) {
    const { group, kind, states, label } = control;
    Object.assign(element, { control, textContent: label });
    Object.assign(element.dataset, { group, kind, states: states.join(" ") });
    lay(element, control);
    if (!isPressable(control)) return element;
    const isLit = states.includes("lit");
    if (ROLES[kind]) element.role = ROLES[kind];
    if (kind === "toggle") element.ariaChecked = isLit;
    else element.ariaCurrent = isLit || null;
    element.ariaDisabled = states.includes("dim") || null;
    element.tabIndex = this.#isModal ? -1 : 0;
    return element;
  }

  #followField() {
    const isFocused = ({ kind, states }) => kind === "field" && states.includes("focused");
    const field = this.#program.call("field") ? this.#controls.find(isFocused) : undefined;
    if (!field) {
      if (document.activeElement === box) canvas.focus();
      box.hidden = true;
      return;
    }
    const text = this.#program.text("field");
    const isNew = box.hidden || box.ariaLabel !== field.label;
    Object.assign(box, { hidden: false, ariaLabel: field.label, placeholder: field.label });
    lay(box, field);
    if (isNew || document.activeElement === canvas) box.focus({ preventScroll: true });
    if (isNew || text !== this.#typed) {
      box.value = this.#typed = text;
      box.setSelectionRange(0, text.replace(/\.[a-z]\w*$/i, "").length); // a name, less its extension
    }
  }
}
