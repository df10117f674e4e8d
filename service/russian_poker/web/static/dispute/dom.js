// Elements are built here and never from HTML, so whatever a round holds stays text.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (value !== undefined && value !== false) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const button = (text, onclick, attributes) =>
  element("button", { type: "button", onclick, ...attributes }, text);

// Shows a dialog, and gives the value of the button that closed it, or "" for Escape.
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTo(0, 0);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
