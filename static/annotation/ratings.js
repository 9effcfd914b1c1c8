// Rating translations and synonyms. Each list is inside an element whose data-card is a signed record of what was
// shown. The keyboard shortcuts act only on the list in .entry.
import { send, waiting } from "./outbox.js";

const entry = () => document.querySelector(".entry[data-card]");
const rows = (list = entry()) => [...(list?.querySelectorAll(".translation") ?? [])];
const chosen = () => entry()?.querySelector(".translation.chosen") ?? rows()[0];
const rowOf = (list, translation) => rows(list).find((row) => row.dataset.translation === translation);
const listOf = (element) => element.closest("[data-card]");

function paint(row, rating) {
  for (const button of row.querySelectorAll(".rate button")) button.ariaPressed = button.value === rating;
  row.classList.add("unsaved");
}

function rate(row, rating) {
  const { card, item, url } = listOf(row).dataset;
  paint(row, rating);
  listOf(row).querySelector("[data-saved]").textContent = "";
  send({ url, card, item, translation: row.dataset.translation, rating });
}

export function choose(row) {
  if (listOf(row) !== entry()) return;
  chosen()?.classList.remove("chosen");
  row.classList.add("chosen");
}

function addRow(list, translation) {
  const row = list.querySelector("template").content.firstElementChild.cloneNode(true);
  row.dataset.translation = row.querySelector(".text").textContent = row.querySelector(".rate").ariaLabel = translation;
  list.querySelector(".suggestions").append(row);
  return row;
}

// A card records which translations were shown, so it is replaced by the full card when the folded ones are opened.
function noteOpened(details) {
  if (details?.open && details.dataset.fullCard && listOf(details)) listOf(details).dataset.card = details.dataset.fullCard;
}

document.addEventListener("toggle", (event) => noteOpened(event.target), { capture: true });

function reveal(row) {
  choose(row);
  row.closest("details")?.setAttribute("open", "");
  noteOpened(row.closest("details"));
  (row.closest(".sense") ?? row).scrollIntoView({ block: "nearest" });
}

export function move(step) {
  const row = rows()[rows().indexOf(chosen()) + step] ?? chosen();
  if (row) reveal(row);
}

export const rateChosen = (rating) => chosen() && rate(chosen(), rating);

// Handles the rating keys, and returns whether this key was one of them.
export function handleKey(key) {
  if (!entry()) return false;
  if (key === "s") entry().querySelector(".suggest input").focus();
  else if (!chosen()) return false;
  else if (key === "ArrowDown") move(1);
  else if (key === "ArrowUp") move(-1);
  else if (/^[1-4]$/.test(key)) {
    // The row is scrolled into view, so that someone who has scrolled down to the synonyms sees what the key rates.
    reveal(chosen());
    chosen().querySelectorAll(".rate button")[key - 1].click();
  } else return false;
  document.body.classList.add("by-keys");
  return true;
}

// Shows the ratings that are still waiting to be sent, which the server could not put in the page.
export function showWaiting(list = entry()) {
  for (const { item, translation, rating } of waiting()) {
    if (item === list?.dataset.item) paint(rowOf(list, translation) ?? addRow(list, translation), rating);
  }
  if (chosen()) choose(chosen());
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".rate button, .translation .withdraw");
  if (!button) return;
  const row = button.closest(".translation");
  choose(row);
  // A second click takes a rating back, except in the queue, where it is far more often a double click.
  const takesBack = button.ariaPressed === "true" && !("queue" in listOf(row).dataset);
  rate(row, takesBack ? "" : button.value);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".suggest")) return;
  event.preventDefault();
  const typed = event.target.elements.translation.value.trim().replace(/\s+/g, " ");
  if (!typed) return;
  const list = listOf(event.target);
  const isSameWord = (row) => row.dataset.translation.toLowerCase() === typed.toLowerCase();
  const row = rowOf(list, typed) ?? rows(list).find(isSameWord) ?? addRow(list, typed);
  reveal(row);
  rate(row, "good");
  event.target.reset();
});

document.addEventListener("rating-answered", ({ detail: { item, translation, rating, saved } }) => {
  const isPending = waiting().some((other) => other.item === item && other.translation === translation);
  const list = [...document.querySelectorAll("[data-card]")].find((list) => list.dataset.item === item);
  if (!saved || isPending || !list) return;
  rowOf(list, translation)?.classList.remove("unsaved");
  const status = list.querySelector("[data-saved]");
  status.textContent = rating ? status.dataset.saved : status.dataset.takenBack;
});
