// Parses and displays cards, and picks them from a deck. It validates nothing: the service reads
// each field itself, and refuses what is not a card.

import { button, byId, element } from "./browser.js";
import { toText } from "./formats.js";
import { say } from "./i18n.js";

export const UNSEEN = "??";
const RANKS = [..."AKQJT98765432"];
const SUITS = {
  s: { style: "spades", signs: "♠♤", name: (rank) => say("{rank} of spades", { rank }) },
  h: { style: "hearts", signs: "♥♡", name: (rank) => say("{rank} of hearts", { rank }) },
  d: { style: "diamonds", signs: "♦♢", name: (rank) => say("{rank} of diamonds", { rank }) },
  c: { style: "clubs", signs: "♣♧", name: (rank) => say("{rank} of clubs", { rank }) },
};

const CARD = /\?\?|(10|[2-9TJQKA])([shdc♠-♧])[\uFE0E\uFE0F]?/gi;

function normalizeCard([unseen, rank, sign]) {
  if (!rank) return unseen;
  const isSuit = (suit) => (suit + SUITS[suit].signs).includes(sign.toLowerCase());
  return rank.toUpperCase().replace("10", "T") + Object.keys(SUITS).find(isSuit);
}

export const cardsText = (value) => [value ?? []].flat().map(toText).join(" ");

// Splits a value into cards such as "Th". A word that is not wholly cards is kept as it is, so that
// picking a card loses no typing.
export function parseCards(value) {
  const words = cardsText(value).split(/[\s,]+/);
  return words.flatMap((word) =>
    word.replace(CARD, "") ? word : [...word.matchAll(CARD)].map(normalizeCard),
  );
}

// Returns a card's visible text, spoken name and CSS class. Any other word is shown as it is.
export function cardDisplay(card) {
  const suit = card.length === 2 && RANKS.includes(card[0]) && SUITS[card[1]];
  if (!suit) return { text: card, name: card };
  const rank = card[0].replace("T", "10");
  const text = `${rank}${suit.signs[0]}\uFE0E`; // The last mark keeps a phone from drawing an emoji.
  return { text, name: suit.name(rank), style: suit.style };
}

// --- The deck dialog

const DECK = Object.keys(SUITS).map((suit) => RANKS.map((rank) => rank + suit));
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

const dialog = byId("deck");
const cardGrid = byId("deck-offered");

function cardButton(card, label, onclick) {
  const { text, style } = cardDisplay(card);
  return button(text, onclick, { class: style, value: card, "aria-label": label });
}

// Opens the dialog that picks cards for `input`. `size` is how many it takes, if that is fixed, and
// `from` lists the only cards to offer. A card that is elsewhere in the round is dimmed, but can be
// picked, since misdeals happen.
export function openDeck(input, title, { size, from, onPick, onDone }) {
  const picked = () => parseCards(input.value);
  const others = [...document.querySelectorAll("input.cards")].filter((other) => other !== input);
  const elsewhere = from ? [] : others.flatMap((other) => parseCards(other.value));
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
    if (!cardGrid.contains(document.activeElement)) byId("deck-done").focus();
  }

  function deckButton(card) {
    const toggle = () => (picked().includes(card) ? takeBack(picked().indexOf(card)) : add(card));
    const used = elsewhere.includes(card);
    const { name } = cardDisplay(card);
    const label = used ? say("{card}, already in the round", { card: name }) : name;
    const node = cardButton(card, label, toggle);
    node.classList.toggle("used", used);
    return node;
  }

  function refresh() {
    const cards = picked();
    const full = cards.length >= size;
    const toTakeBack = (card, index) =>
      cardButton(card, say("Take back {card}", { card: cardDisplay(card).name }), () =>
        takeBack(index),
      );
    byId("deck-picked").replaceChildren(...cards.map(toTakeBack));
    byId("deck-hint").textContent = hintText(full, rows);
    byId("deck-unseen").disabled = full;
    for (const card of cardGrid.querySelectorAll("button")) {
      card.setAttribute("aria-pressed", cards.includes(card.value));
      card.disabled = full && !cards.includes(card.value);
    }
  }

  byId("deck-title").textContent = title;
  byId("deck-box").textContent = input.closest("details")?.ariaLabel ?? "";
  byId("deck-done").onclick = finish;
  byId("deck-picked").dataset.empty = say("No cards yet");
  byId("deck-unseen").onclick = () => add(UNSEEN);
  cardGrid.replaceChildren(...rows.map((row) => element("div", {}, row.map(deckButton))));
  refresh();
  dialog.showModal();
  cardGrid.querySelector(":enabled")?.focus();
}

function hintText(full, rows) {
  if (full) return say("To change a card, take it back first.");
  if (!rows.flat().length) return say("No cards are held yet.");
  return say("Pick a card again to take it back.");
}

cardGrid.onkeydown = (event) => {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const cards = [...cardGrid.querySelectorAll("button")];
  let index = cards.indexOf(event.target) + step;
  while (cards[index]?.disabled) index += step;
  cards[index]?.focus();
};
