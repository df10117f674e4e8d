// A deck to pick cards from, in which those already used are disabled.

const RANKS = [..."AKQJT98765432"];
const SUITS = { s: ["♠♤", "spades"], h: ["♥♡", "hearts"], d: ["♦♢", "diamonds"], c: ["♣♧", "clubs"] };
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

const dialog = document.getElementById("deck");
let field;

const buttons = Object.entries(SUITS).flatMap(([suit, [symbols, name]]) =>
  RANKS.map((rank) => {
    const shown = rank.replace("T", "10");
    return Object.assign(document.createElement("button"), {
      type: "button",
      value: rank + suit,
      className: name,
      ariaLabel: `${shown} of ${name}`,
      textContent: `${shown}\n${symbols[0]}\uFE0E`,
    });
  }),
);
dialog.querySelector(".cards").append(...buttons);

// Only to show what is used. The service reads the field itself, and refuses what is not a card.
function cardsIn(input) {
  const suitOf = (mark) => Object.keys(SUITS).find((suit) => (suit + SUITS[suit][0]).includes(mark.toLowerCase()));
  return [...input.value.replaceAll("10", "T").matchAll(/\?\?|([2-9TJQKA])([shdc♠-♧])/gi)].map(
    ([unseen, rank, suit]) => (rank ? rank.toUpperCase() + suitOf(suit) : unseen),
  );
}

function refresh() {
  // A discard is picked from the box's own cards, so those stay open to it.
  const own = "held" in field.dataset ? field.closest(".box") : null;
  const others = [...document.querySelectorAll("[data-cards]")].filter((input) => !own?.contains(input));
  const used = new Set([field, ...others].flatMap(cardsIn));
  for (const button of buttons) button.disabled = used.has(button.value);
  dialog.querySelector("output").value = field.value || "No cards yet";
}

function set(cards) {
  field.value = cards.join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  refresh();
  if (cards.length === Number(field.dataset.cards)) dialog.close();
}

function pick(card) {
  const held = cardsIn(field);
  set(held.length === Number(field.dataset.cards) ? [card] : [...held, card]);
}

function move(from, step) {
  let at = buttons.indexOf(from) + step;
  while (buttons[at]?.disabled) at += step;
  buttons[at]?.focus();
  return buttons[at];
}

for (const button of buttons) {
  button.onclick = () => {
    pick(button.value);
    if (dialog.open) move(button, 1) ?? move(button, -1);
  };
  button.onkeydown = (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    move(button, STEPS[event.key]);
  };
}
document.getElementById("unseen").onclick = () => pick("??");
document.getElementById("undo").onclick = () => set(cardsIn(field).slice(0, -1));

export function openDeck(input, title) {
  field = input;
  dialog.querySelector("h2").textContent = title;
  refresh();
  dialog.showModal();
}
