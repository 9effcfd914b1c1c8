// The gloss line. Glosses are attributes that the stylesheet draws, so they never become part of the text.
import { get } from "./word-requests.js";

const page = document.getElementById("page");
const toggle = document.getElementById("glosses");
const ranker = document.getElementById("ranker");
const words = [...page.querySelectorAll(".word")];
let latest = 0;
// If a single sentence has been glossed, this is one of its words.
let inSentence = null;

async function fetchGlosses(fields) {
  page.ariaBusy = true;
  const glosses = await get(page.dataset.glossUrl, { ...fields, ranker: ranker.value });
  page.ariaBusy = null;
  return glosses ?? {};
}

function write(name, glosses) {
  for (const word of words) {
    if (glosses[word.dataset.start]) word.dataset[name] = glosses[word.dataset.start];
    else delete word.dataset[name];
  }
  // The lines have moved, and on a phone the panel must follow the open word.
  page.dispatchEvent(new Event("reflowed"));
}

export async function showGlosses() {
  const ticket = ++latest;
  const glosses = toggle.checked ? await fetchGlosses({}) : {};
  if (ticket === latest) write("gloss", glosses);
}

export const toggleGlosses = () => toggle.click();

// Shows the glosses of the word's sentence, or removes them if they are already shown.
export async function glossSentence(word) {
  const glosses = await fetchGlosses({ at: word.dataset.start });
  const isShown = words.some(({ dataset }) => dataset.sentenceGloss && glosses[dataset.start]);
  inSentence = isShown ? null : word;
  write("sentenceGloss", isShown ? {} : glosses);
}

// Call when a translation or the ranking has changed.
export async function refreshGlosses() {
  if (toggle.checked) showGlosses();
  const word = inSentence;
  const glosses = word && (await fetchGlosses({ at: word.dataset.start }));
  if (word && word === inSentence) write("sentenceGloss", glosses);
}

toggle.checked = localStorage.getItem("ordvis-glosses") === "on";
toggle.addEventListener("change", () => {
  localStorage.setItem("ordvis-glosses", toggle.checked ? "on" : "off");
  showGlosses();
});

// Pinyin and furigana come with the page, and the stylesheet shows them.
const readings = document.getElementById("readings");
if (readings) {
  readings.checked = localStorage.getItem("ordvis-readings") === "on";
  readings.addEventListener("change", () => {
    localStorage.setItem("ordvis-readings", readings.checked ? "on" : "off");
    page.dispatchEvent(new Event("reflowed"));
  });
}
