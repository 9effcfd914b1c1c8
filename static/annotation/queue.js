// The rating queue's keyboard shortcuts. An item can be left only once its ratings are saved.
import { flush, waiting } from "./outbox.js";
import { handleKey, move, rateChosen, showWaiting } from "./ratings.js";

const SETTING = "ordvis-shortcuts";
const RATINGS = { 1: "good", 2: "acceptable", 3: "wrong", 4: "unknown", 0: "" };
const MOVES = { k: "skip", b: "back", g: "anyway", Enter: "next" };
const form = document.getElementById("moves");
const held = document.getElementById("held");
const shortcuts = document.getElementById("shortcuts");
let state = "rating";

// Focus follows the chosen translation, so that a screen reader says it and Enter means Next.
function focusChosen() {
  const row = document.querySelector(".translation.chosen");
  if (!row) return;
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
}

form.addEventListener("submit", async (event) => {
  if (state === "saved") return (state = "leaving");
  event.preventDefault();
  if (state !== "rating") return;
  state = "saving";
  await flush();
  // A form ignores a submit made while its previous submit event is still being dispatched.
  await new Promise((resolve) => setTimeout(resolve));
  // A refused rating does not keep the rater on this item. It will never be saved, and the next page says what has
  // changed.
  held.hidden = !waiting().length;
  state = held.hidden ? "saved" : "rating";
  if (held.hidden) form.requestSubmit(event.submitter);
});
addEventListener("pageshow", () => (state = "rating"));

document.addEventListener("rating-answered", () => {
  if (!waiting().length) held.hidden = true;
  const warning = document.getElementById("unrated");
  if (warning) warning.hidden = !document.querySelector(".candidates .translation:not(:has([aria-pressed=true]))");
});

document.addEventListener("submit", ({ target }) => target.matches(".suggest") && focusChosen());

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { target } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (target.matches(".suggest input")) return key === "Escape" && focusChosen();
  if (!shortcuts.checked) return;
  // On a link or button, Enter keeps its usual meaning, unless the button is a rating that is already selected.
  if (key === "Enter" && target.matches("a, button:not([aria-pressed=true])")) return;
  if (key in RATINGS || key in MOVES) {
    event.preventDefault();
    // A key that is held down must not rate one item after another.
    if (event.repeat || state !== "rating") return;
    if (key in MOVES) return form.querySelector(`[value=${MOVES[key]}]`)?.click();
    document.body.classList.add("by-keys");
    rateChosen(RATINGS[key]);
    if (RATINGS[key]) move(1);
  } else if (handleKey(key)) event.preventDefault();
  else return;
  if (key !== "s") focusChosen();
});

function showShortcuts() {
  document.getElementById("keys").hidden = !shortcuts.checked;
  document.body.classList.toggle("by-keys", shortcuts.checked);
}

const usual = matchMedia("(pointer: coarse)").matches ? "off" : "on";
shortcuts.checked = (localStorage.getItem(SETTING) ?? usual) === "on";
shortcuts.addEventListener("change", () => {
  localStorage.setItem(SETTING, shortcuts.checked ? "on" : "off");
  showShortcuts();
});
showShortcuts();

showWaiting();
const firstUnrated = [...document.querySelectorAll(".translation")].findIndex((row) => !row.querySelector("[aria-pressed=true]"));
if (firstUnrated >= 0 && (firstUnrated || document.getElementById("unrated"))) move(firstUnrated);
