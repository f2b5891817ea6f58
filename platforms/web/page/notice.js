// The screen that stands in for the scene, to say what is awaited or what went wrong.

const status = document.getElementById("status");
let isFinal = false;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// `actions` maps each button's label to what it does. The first is the one to suggest.
export function showNotice(title, detail, actions = {}) {
  if (isFinal) return;
  const buttons = Object.entries(actions).map(([label, onclick]) => make("button", { onclick }, label));
  if (!detail) status.replaceChildren(title);
  else status.replaceChildren(make("h2", {}, title), make("p", {}, detail), make("div", {}, ...buttons));
}

export function hideNotice() {
  if (!isFinal) status.replaceChildren();
}

// Nothing that is still under way can take this one's place.
export function showFinalNotice(...parts) {
  showNotice(...parts);
  isFinal = true;
}
