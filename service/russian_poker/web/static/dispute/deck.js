// A deck to pick a field's cards from. It only ever adds a card or takes one back.

import { RANKS, SUITS, UNSEEN, cardsIn, faceOf } from "./cards.js";
import { button, byId, element } from "./dom.js";
import { say } from "./words.js";

const DECK = Object.keys(SUITS).map((suit) => RANKS.map((rank) => rank + suit));
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

const dialog = byId("deck");
const offered = byId("deck-offered");

function cardButton(card, label, onclick) {
  const { text, style } = faceOf(card);
  return button(text, onclick, { class: style, value: card, "aria-label": label });
}

// `size` is how many cards the field is for, if that is fixed. `from` lists the only cards to
// offer. A card that is elsewhere in the round is dimmed, yet may be picked: misdeals happen.
export function openDeck(input, title, { size, from, onPick, onDone }) {
  const picked = () => cardsIn(input.value);
  const others = [...document.querySelectorAll("input.cards")].filter((other) => other !== input);
  const elsewhere = from ? [] : others.flatMap((other) => cardsIn(other.value));
  const rows = from ? [from.filter((card) => card !== UNSEEN)] : DECK;

  function pick(cards) {
    onPick(cards.join(" "));
    refresh();
  }

  function finish() {
    dialog.close();
    onDone();
  }

  function add(card) {
    pick([...picked(), card]);
    if (picked().length === size) finish();
  }

  function takeBack(index) {
    pick(picked().toSpliced(index, 1));
    if (!offered.contains(document.activeElement)) byId("deck-done").focus();
  }

  function offer(card) {
    const toggle = () => (picked().includes(card) ? takeBack(picked().indexOf(card)) : add(card));
    const used = elsewhere.includes(card);
    const { name } = faceOf(card);
    const label = used ? say("{card}, already in the round", { card: name }) : name;
    const made = cardButton(card, label, toggle);
    made.classList.toggle("used", used);
    return made;
  }

  function refresh() {
    const cards = picked();
    const full = cards.length >= size;
    const toTakeBack = (card, index) =>
      cardButton(card, say("Take back {card}", { card: faceOf(card).name }), () => takeBack(index));
    byId("deck-picked").replaceChildren(...cards.map(toTakeBack));
    byId("deck-hint").textContent = hint(full, rows);
    byId("deck-unseen").disabled = full;
    for (const card of offered.querySelectorAll("button")) {
      card.setAttribute("aria-pressed", cards.includes(card.value));
      card.disabled = full && !cards.includes(card.value);
    }
  }

  byId("deck-title").textContent = title;
  byId("deck-box").textContent = input.closest("details")?.ariaLabel ?? "";
  byId("deck-done").onclick = finish;
  byId("deck-picked").dataset.empty = say("No cards yet");
  byId("deck-unseen").onclick = () => add(UNSEEN);
  offered.replaceChildren(...rows.map((row) => element("div", {}, row.map(offer))));
  refresh();
  dialog.showModal();
  offered.querySelector(":enabled")?.focus();
}

function hint(full, rows) {
  if (full) return say("To change a card, take it back first.");
  if (!rows.flat().length) return say("No cards are held yet.");
  return say("Pick a card again to take it back.");
}

offered.onkeydown = (event) => {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const cards = [...offered.querySelectorAll("button")];
  let index = cards.indexOf(event.target) + step;
  while (cards[index]?.disabled) index += step;
  cards[index]?.focus();
};
