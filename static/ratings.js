// Rating the translations of the entry on the page, by mouse or key.
import { send, waiting } from "./outbox.js";

const entry = () => document.querySelector(".entry[data-card]");
const rows = () => [...(entry()?.querySelectorAll(".translation") ?? [])];
const chosen = () => entry()?.querySelector(".translation.chosen") ?? rows()[0];
const rowOf = (translation) => rows().find((row) => row.dataset.translation === translation);

function paint(row, rating) {
  for (const button of row.querySelectorAll(".rate button")) button.ariaPressed = button.value === rating;
  row.classList.add("unsaved");
}

function rate(row, rating) {
  const { card, item, url } = entry().dataset;
  paint(row, rating);
  entry().querySelector(".saved").textContent = "";
  send({ url, card, item, translation: row.dataset.translation, rating });
}

function choose(row) {
  chosen()?.classList.remove("chosen");
  row.classList.add("chosen");
}

function addRow(translation) {
  const row = entry().querySelector("template").content.firstElementChild.cloneNode(true);
  row.dataset.translation = row.querySelector(".text").textContent = row.querySelector(".rate").ariaLabel = translation;
  entry().querySelector(".suggestions").append(row);
  return row;
}

export function move(step) {
  const row = rows()[rows().indexOf(chosen()) + step] ?? chosen();
  if (!row) return;
  choose(row);
  row.closest("details")?.setAttribute("open", "");
  row.scrollIntoView({ block: "nearest" });
}

export const rateChosen = (rating) => chosen() && rate(chosen(), rating);

// Handles the rating keys, and says whether this was one.
export function handleKey(key) {
  if (!entry()) return false;
  if (key === "s") entry().querySelector(".suggest input").focus();
  else if (!chosen()) return false;
  else if (key === "ArrowDown") move(1);
  else if (key === "ArrowUp") move(-1);
  else if (/^[1-4]$/.test(key)) chosen().querySelectorAll(".rate button")[key - 1].click();
  else return false;
  document.body.classList.add("by-keys");
  return true;
}

// The server cannot show ratings that have not reached it.
export function showWaiting() {
  for (const { item, translation, rating } of waiting()) {
    if (item === entry()?.dataset.item) paint(rowOf(translation) ?? addRow(translation), rating);
  }
  if (chosen()) choose(chosen());
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".rate button, .translation .withdraw");
  if (!button) return;
  const row = button.closest(".translation");
  choose(row);
  // In the queue, a second click is far more often a double click than a change of mind.
  const takesBack = button.ariaPressed === "true" && !("queue" in entry().dataset);
  rate(row, takesBack ? "" : button.value);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".suggest")) return;
  event.preventDefault();
  const typed = event.target.elements.translation.value.trim().replace(/\s+/g, " ");
  if (!typed) return;
  const row = rows().find((row) => row.dataset.translation.toLowerCase() === typed.toLowerCase()) ?? addRow(typed);
  choose(row);
  move(0);
  rate(row, "good");
  event.target.reset();
});

document.addEventListener("rating-answered", ({ detail: { item, translation, saved } }) => {
  const isPending = waiting().some((other) => other.item === item && other.translation === translation);
  if (!saved || isPending || item !== entry()?.dataset.item) return;
  rowOf(translation)?.classList.remove("unsaved");
  const status = entry().querySelector(".saved");
  status.textContent = status.dataset.saved;
});
