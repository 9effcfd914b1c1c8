// Suggests the language of a pasted text or a chosen file, and selects its pair unless the user has chosen one.

const box = document.getElementById("text");
const select = document.getElementById("pair");
const suggestion = document.getElementById("suggestion");
let byHand = "byHand" in select.dataset;
let fileSample = "";
let timer, latest;

export function suggestForFile(sample) {
  fileSample = sample;
  ask();
}

async function ask() {
  latest?.abort();
  latest = new AbortController();
  const body = new URLSearchParams({
    text: fileSample || box.value.trimStart().slice(0, 2000),
    pair: select.value,
    csrf_token: box.form.elements.csrf_token.value,
  });
  try {
    const response = await fetch(suggestion.dataset.url, { method: "POST", body, signal: latest.signal });
    if (response.ok) htmx.swap(suggestion, await response.text(), { swapStyle: "innerHTML" });
  } catch {
    // The form works without a suggestion.
    return;
  }
  if (byHand) showButton();
  else use();
}

function use() {
  const { pair, name } = suggestion.querySelector("[data-pair]")?.dataset ?? {};
  if (!pair) return;
  if (![...select.options].some((option) => option.value === pair)) select.add(new Option(name, pair));
  select.value = pair;
  showButton();
}

function showButton() {
  const button = suggestion.querySelector("[data-pair]");
  if (button) button.hidden = button.dataset.pair === select.value;
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(ask, 300);
});
select.addEventListener("change", () => {
  byHand = true;
  showButton();
});
suggestion.addEventListener("click", (event) => {
  if (!event.target.closest("[data-pair]")) return;
  use();
  select.focus();
});
// When the user installs the suggested pair, it is also selected.
document.body.addEventListener("languages-changed", () => {
  byHand = false;
  ask();
});
if (box.value.trim()) ask();
