// What a player did, in order. Any action may go anywhere: the service judges the order.

import { cardsIn } from "./cards.js";
import { button, element } from "./dom.js";
import { cards, select, stake } from "./fields.js";
import { items, members, only } from "./groups.js";
import { grid, removeButton } from "./panels.js";
import { focusOn } from "./parts.js";
import { shown } from "./typing.js";

const ACTIONS = {
  buy_sixth: { name: "Sixth card", fields: { card: cards("Card bought", { size: 1 }) } },
  exchange: {
    name: "Exchange",
    fields: {
      discard: cards("Discarded", { from: heldBefore }),
      draw: cards("Drawn", { placeholder: "?? if not seen" }),
    },
  },
  bet: { name: "Bet", fields: { amount: stake("Amount bet", { placeholder: "optional" }) } },
  fold: { name: "Fold", fields: {} },
  insure: { name: "Insure", fields: { amount: stake("Insurance") } },
  buy_game: { name: "Buy a game", fields: {} },
};
const NAMES = Object.fromEntries(Object.entries(ACTIONS).map(([type, { name }]) => [type, name]));

function fieldsOf(type) {
  const word = shown(type).trim().toLowerCase();
  return Object.hasOwn(ACTIONS, word) ? ACTIONS[word].fields : {};
}

// The cards that the record gives the box before this discard.
function heldBefore(discard) {
  const list = discard.parent.parent;
  let held = cardsIn(list.parent.at("cards").value);
  for (const action of list.value.slice(0, discard.parent.key)) {
    const gone = cardsIn(action?.discard);
    held = [
      ...held.filter((card) => !gone.includes(card)),
      ...cardsIn(action?.card),
      ...cardsIn(action?.draw),
    ];
  }
  return held;
}

// Another type keeps the values that it has fields for.
function retype(action, type) {
  const fits = ([key]) => Object.hasOwn(fieldsOf(type), key);
  action.set({ type, ...Object.fromEntries(Object.entries(action.value ?? {}).filter(fits)) });
}

function typeChoice(place) {
  const made = select(place, NAMES, (type) => retype(place.parent, type));
  made.setAttribute("aria-label", `Action ${place.parent.key + 1}`);
  return made;
}

const tool = (sign, name, onPress, attributes) =>
  button(sign, onPress, { class: "quiet", "aria-label": name, title: name, ...attributes });

function mover(place, sign, way, to) {
  const { key: from, parent: list } = place;
  const move = () => {
    list.set(list.value.with(from, list.value[to]).with(to, list.value[from]));
    focusOn(list.at(to), `[name=${way}]:enabled`);
  };
  return tool(sign, `Move action ${from + 1} ${way}`, move, {
    name: way,
    disabled: !(to in list.value),
  });
}

function tools(place) {
  const { key: index, parent: list } = place;
  const insert = () => {
    list.splice(index, 0, {});
    focusOn(place, "select");
  };
  return [
    tool("+", `Insert before action ${index + 1}`, insert),
    mover(place, "↑", "up", index - 1),
    mover(place, "↓", "down", index + 1),
    removeButton("action", list, () => place.remove()),
  ];
}

function action(place) {
  const { type, ...fields } = members(place, {
    type: typeChoice,
    ...fieldsOf(place.at("type").value),
  });
  return element(
    "div",
    { class: "action", role: "group", tabindex: -1, "data-pointer": place.pointer },
    type,
    element("div", { class: "tools" }, tools(place)),
    grid(Object.values(fields)),
  );
}

export const actions = only(Array.isArray, (place) => {
  const adder = ([type, name]) =>
    button(`+ ${name}`, () => {
      const index = place.value?.length ?? 0;
      place.splice(index, 0, { type });
      focusOn(place.at(index), "input:not([placeholder=optional])");
    });
  return element(
    "div",
    { tabindex: -1, "data-pointer": place.pointer },
    items(place, action),
    element("div", { class: "adders" }, Object.entries(NAMES).map(adder)),
  );
});
