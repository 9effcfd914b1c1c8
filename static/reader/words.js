// Saving senses and statuses, and showing them in the panel and as tints in the text.
import { refreshGlosses } from "./glosses.js";
import { post } from "./word-requests.js";

const KNOWN = "[data-status=known], [data-status=ignored]";
const page = document.getElementById("page");
const panel = document.getElementById("panel");
const tints = document.getElementById("tints");
const rest = document.getElementById("rest-known");
const undo = document.getElementById("undo-known");
const outcome = document.getElementById("rest-outcome");
const urls = panel.dataset;
// By headword: its status and saved senses.
const wordStates = new Map();
let batch;

const entry = () => panel.querySelector(".entry[data-card]");
const occurrence = () => JSON.parse(entry().dataset.occurrence);
const senseOf = (element) => ({ ...occurrence(), ...JSON.parse(element.dataset.sense) });

function tint(statuses) {
  const known = [...page.querySelectorAll(KNOWN)];
  for (const word of page.querySelectorAll("[data-headword]")) {
    if (Object.hasOwn(statuses, word.dataset.headword)) word.dataset.status = statuses[word.dataset.headword];
  }
  // The gloss line was fetched without the words that were known then.
  if (known.some((word) => !word.matches(KNOWN))) refreshGlosses();
  for (const [headword, state] of wordStates) {
    if (Object.hasOwn(statuses, headword)) state.status = statuses[headword];
  }
  rest.ariaDisabled = !page.querySelector("[data-status=new]");
  if (entry()) paint();
}

// Finds the element under which a saved sense is shown. Any of a sense's translations counts as a match,
// because the sense may have been saved in a sentence where another one came first.
function placeOf(headword, saved) {
  const fits = (element) => {
    const sense = JSON.parse(element.dataset.sense);
    const hasIt = sense.translation === saved.translation || [...element.querySelectorAll(".translation")].some((row) => row.dataset.translation === saved.translation);
    return sense.headword === headword && hasIt && ["", sense.gloss].includes(saved.gloss);
  };
  return [...entry().querySelectorAll(".sense")].find(fits) ?? entry().querySelector(".kept-others");
}

function paint() {
  const { status } = wordStates.get(occurrence().headword);
  for (const button of entry().querySelectorAll(".statuses button")) button.ariaPressed = button.value === status;
  const stale = new Map([...entry().querySelectorAll(".kept")].map((row) => [Number(row.dataset.id), row]));
  for (const { headword, senses } of wordStates.values()) {
    for (const saved of senses) {
      // A row that is already there may hold a note that is being typed.
      if (stale.delete(saved.id)) continue;
      const row = document.getElementById("kept").content.firstElementChild.cloneNode(true);
      row.dataset.id = saved.id;
      Object.assign(row.querySelector("bdi"), { textContent: saved.translation, title: saved.gloss });
      row.querySelector("input").value = saved.note;
      placeOf(headword, saved).append(row);
    }
  }
  for (const row of stale.values()) row.remove();
}

async function change(url, fields) {
  const state = await post(url, fields);
  if (!state) return false;
  // A sense that was removed elsewhere no longer tells the server which word it belonged to.
  if (!state.headword) return true;
  if (wordStates.has(state.headword)) wordStates.set(state.headword, state);
  tint({ [state.headword]: state.status });
  return true;
}

async function save(sense) {
  const hadFocus = sense.querySelector(".keep") === document.activeElement;
  if (!sense.querySelector(".kept")) await change(urls.senseUrl, senseOf(sense));
  if (hadFocus) sense.querySelector(".kept button")?.focus();
}

async function remove(id) {
  if (!(await change(urls.removeUrl, { id }))) return false;
  for (const state of wordStates.values()) state.senses = state.senses.filter((sense) => sense.id !== id);
  if (entry()) paint();
  return true;
}

const setStatus = (status) => change(urls.statusUrl, { ...occurrence(), status });
const saveTyped = (translation) => change(urls.senseUrl, { ...occurrence(), translation });

function saveChosen() {
  const row = entry().querySelector(".translation.chosen");
  const parts = entry().querySelector(".answer:has(.parts)");
  if (parts && !row) save(parts);
  else if (!row) entry().querySelector(".keep-typed input")?.focus();
  else if (row.closest(".sense")) save(row.closest(".sense"));
  else saveTyped(row.dataset.translation);
}

// Handles the keys that save, and says whether this was one.
export function handleWordKey(key) {
  if (!entry()) return false;
  if (key === "l") saveChosen();
  else if (key === "k") setStatus("known");
  else if (key === "i") setStatus("ignored");
  else return false;
  return true;
}

// Call when an entry has arrived, with the words of the text that it is about.
export function showWordState(words) {
  wordStates.clear();
  for (const state of JSON.parse(entry().dataset.wordStates)) wordStates.set(state.headword, state);
  const { headword } = occurrence();
  // The ranker may have found another word here than the tagger did.
  if ("inText" in entry().dataset) for (const word of words) if (word.dataset.headword) word.dataset.headword = headword;
  tint({ [headword]: wordStates.get(headword).status });
}

panel.addEventListener("click", async ({ target }) => {
  if (!entry()) return;
  if (target.matches(".keep")) save(target.closest(".sense"));
  else if (target.matches(".statuses button")) setStatus(target.value);
  else if (target.matches(".kept button")) {
    const next = target.closest(".sense")?.querySelector(".keep") ?? entry().querySelector(".statuses button");
    if (await remove(Number(target.closest(".kept").dataset.id))) next.focus();
  }
});

panel.addEventListener("input", ({ target }) => target.closest(".kept")?.classList.remove("noted"));

async function saveNote(row) {
  const isSaved = await change(urls.noteUrl, { id: row.dataset.id, note: row.querySelector("input").value });
  row.classList.toggle("noted", isSaved);
  row.querySelector(".note-unsaved").hidden = isSaved;
}

panel.addEventListener("change", ({ target }) => target.closest(".kept") && saveNote(target.closest(".kept")));

// Enter retries a note that could not be saved, because an unchanged field fires no second change event.
panel.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".kept:has(.note-unsaved:not([hidden])) input")) saveNote(target.closest(".kept"));
});

panel.addEventListener("submit", async (event) => {
  if (!event.target.matches(".keep-typed")) return;
  event.preventDefault();
  if (await saveTyped(event.target.elements.translation.value)) event.target.reset();
});

rest.addEventListener("click", async () => {
  if (rest.ariaDisabled === "true") return;
  rest.ariaDisabled = true;
  const answer = await post(rest.dataset.url, {});
  tint(answer?.statuses ?? {});
  if (!answer) return;
  batch = answer.batch;
  outcome.textContent = answer.message;
  undo.hidden = false;
});

undo.addEventListener("click", async () => {
  const answer = await post(undo.dataset.url, { batch });
  if (!answer) return;
  tint(answer.statuses);
  outcome.textContent = "";
  undo.hidden = true;
  rest.focus();
});

tints.checked = localStorage.getItem("ordvis-tints") !== "off";
tints.addEventListener("change", () => localStorage.setItem("ordvis-tints", tints.checked ? "on" : "off"));
tint({});
