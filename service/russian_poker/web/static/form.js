// Turns the form into a round and back. It knows the shape of a round and none of the rules.

// What a loaded file held that has no field here. It is sent on, for the service to judge.
const extras = new WeakMap();

const isObject = (value) => value?.constructor === Object;
const isField = (element) => element.matches("input, select");
const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

// Money must never pass through a float, so a number keeps the digits it was written with.
export const parse = (text) =>
  JSON.parse(text, (_, value, context) => (typeof value === "number" ? JSON.rawJSON(context.source) : value));

function members(group) {
  return [...group.children].flatMap((child) => (child.dataset.key ? [child] : members(child)));
}

export function read(element, pointer = "") {
  element.dataset.pointer = pointer;
  if (element.type === "checkbox") return element.checked || undefined;
  if (isField(element)) {
    const text = element.value.trim();
    if (element.selectedOptions?.[0]?.dataset.json) return parse(element.selectedOptions[0].dataset.json);
    return "whole" in element.dataset && /^\d{1,9}$/.test(text) ? Number(text) : text || undefined;
  }
  if ("list" in element.dataset) {
    return [...element.children].map((item, index) => read(item, `${pointer}/${index}`));
  }
  const given = members(element)
    .map((member) => [member.dataset.key, read(member, `${pointer}/${member.dataset.key}`)])
    .filter(([, value]) => value !== undefined);
  const object = { ...extras.get(element), ...Object.fromEntries(given) };
  return "optional" in element.dataset && !Object.keys(object).length ? undefined : object;
}

export function fill(element, value) {
  if (element.type === "checkbox") {
    element.checked = value === true;
  } else if (element.matches("select")) {
    choose(element, value);
  } else if (isField(element)) {
    element.value = [value ?? []].flat().map(asText).join(" ");
  } else if ("list" in element.dataset) {
    element.replaceChildren();
    for (const item of Array.isArray(value) ? value : []) add(element, item);
  } else {
    const given = Object.entries(isObject(value) ? value : {}).filter(([, member]) => member !== null);
    const rest = new Map(given);
    const chooser = element.querySelector(":scope > label > [data-chooses]");
    if (chooser) {
      chooser.value = [...chooser.options].find((option) => rest.has(option.value))?.value ?? "net";
      rekey(chooser);
    }
    for (const member of members(element)) {
      const held = rest.get(member.dataset.key);
      fill(member, held);
      // A tick box cannot show "yes", and must not quietly turn it into false.
      if (member.type !== "checkbox" || typeof held === "boolean") rest.delete(member.dataset.key);
    }
    extras.set(element, Object.fromEntries(rest));
  }
}

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function choose(select, value) {
  select.querySelector("[data-json]")?.remove();
  select.value = typeof value === "string" ? value.trim().toLowerCase() : "";
  if (value === undefined || select.value) return;
  const name = isObject(value) ? (value.name ?? "custom") : value;
  const option = new Option(`${asText(name)} (from the file)`, "?", false, true);
  option.dataset.json = JSON.stringify(value);
  select.add(option);
}

export function rekey(chooser) {
  chooser.closest("[data-key]").querySelector("input").dataset.key = chooser.value;
}

export function add(list, value) {
  const item = list.dataset.key === "boxes" ? copyOf("box") : action(list, value?.type);
  list.append(item);
  fill(item, value);
  addDeckButtons(item);
  return item;
}

function action(list, type) {
  const item = copyOf("action");
  const kind = asText(type ?? "").trim().toLowerCase();
  const adder = [...list.nextElementSibling.children].find((button) => button.dataset.add === kind);
  item.querySelector("strong").textContent = adder?.textContent.slice(2) ?? kind;
  for (const label of item.querySelectorAll("[data-for]")) {
    if (label.dataset.for !== kind) label.remove();
  }
  return item;
}

export function addDeckButtons(within) {
  for (const input of within.querySelectorAll("label > [data-cards]")) {
    const name = input.parentElement.firstChild.textContent.trim();
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Deck" });
    button.dataset.deck = name;
    button.ariaLabel = `Pick from the deck: ${name}`;
    input.ariaLabel = name;
    const pair = Object.assign(document.createElement("span"), { className: "pair" });
    input.replaceWith(pair);
    pair.append(input, button);
  }
}
