// Choosing a word by click, tap, selection or arrow key, and fetching its panel.
import { glossSentence, refreshGlosses, showGlosses, toggleGlosses } from "./glosses.js";
import { choose, handleKey, showWaiting } from "../annotation/ratings.js";
import { leaveWord, logClick } from "./reading-log.js";
import { isOverText, placeSheet, showFirstTranslation } from "./sheet.js";
import { goToSubstitutes, leaveSubstitutes, showSubstitutes } from "./substitutes.js";
import { csrfHeader, report } from "./word-requests.js";
import { handleWordKey, showWordState } from "./words.js";

const page = document.getElementById("page");
const sheet = document.getElementById("sheet");
const panel = document.getElementById("panel");
const ranker = document.getElementById("ranker");
const words = [...page.querySelectorAll(".word")];
const welcome = panel.innerHTML;
const tooManyWords = document.getElementById("too-many-words");
let current = null;
// The word whose entry the panel shows, and that entry's card (the signed record of what was shown).
let shown = null;
// How the pending entry was requested: "click", "arrow", or null if it does not count as a new look-up.
let askedBy = null;
// The first and last word of the latest look-up, and the timer that repeats it.
let asked, askingAgain;

// One word at a time is a tab stop, so that Tab goes from the text to the panel.
function makeTabStop(word) {
  page.querySelector("[tabindex]")?.removeAttribute("tabindex");
  word.tabIndex = 0;
}

function mark(className, spans) {
  for (const word of words) {
    const isInside = spans.some(([start, end]) => word.dataset.start < end && start < word.dataset.end);
    word.classList.toggle(className, isInside);
  }
}

function markEntry(entry) {
  mark("current", JSON.parse(entry.dataset.spans));
  mark("support", JSON.parse(entry.dataset.support));
}

function open(first, last = first, by = "click") {
  leaveWord();
  leaveSubstitutes();
  clearTimeout(askingAgain);
  asked = [first, last];
  askedBy = by;
  const span = { start: first.dataset.start, end: last.dataset.end };
  current = last;
  makeTabStop(last);
  if (first === last) last.focus({ preventScroll: true });
  mark("current", [[Number(span.start), Number(span.end)]]);
  mark("support", []);
  // Until the new entry arrives, a rating key must not rate the previous word.
  panel.querySelector(".entry")?.removeAttribute("data-card");
  panel.inert = true;
  htmx.ajax("GET", page.dataset.wordUrl, { source: panel, target: panel, values: { ...span, ranker: ranker.value } }).catch(() => {});
}

function close() {
  leaveWord();
  leaveSubstitutes();
  clearTimeout(askingAgain);
  htmx.trigger(panel, "htmx:abort");
  current?.focus({ preventScroll: true });
  current = null;
  mark("current", []);
  mark("support", []);
  sheet.classList.remove("open");
  panel.innerHTML = welcome;
  panel.inert = false;
}

function step(by) {
  const from = current ?? page.querySelector("[tabindex]");
  const word = current ? words[words.indexOf(from) + by] : from;
  if (!word) return document.querySelector(`.pager [rel=${by > 0 ? "next" : "prev"}]`)?.focus();
  const { top, bottom } = word.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) word.scrollIntoView({ block: "center" });
  open(word, word, "arrow");
}

// The arrow keys follow the writing direction: in right-to-left text, the left arrow moves forward.
function forwardKey() {
  const word = current ?? words[0];
  const line = page.textContent.slice(0, Number(word.dataset.end)).split("\n").pop() + word.textContent;
  const probe = Object.assign(document.createElement("bdi"), { textContent: line });
  return probe.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight";
}

function selectedWords() {
  const selection = getSelection();
  if (selection.isCollapsed || !page.contains(selection.anchorNode)) return [];
  const range = selection.getRangeAt(0);
  const touches = ({ firstChild: node }) => range.comparePoint(node, 1) <= 0 && range.comparePoint(node, node.length - 1) >= 0;
  return words.filter(touches);
}

// A double-click does what one click does. Its second click would take a rating back, or press
// whatever the first one has brought under the pointer.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(".sheet, .page, .rest")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

page.addEventListener("click", (event) => {
  const word = event.target.closest(".word");
  if (selectedWords().length > 1) return;
  if (word) open(word);
  else if (isOverText()) close();
});

// A selection of several words, by mouse or by touch handles, is looked up as a phrase.
let selecting;
document.addEventListener("selectionchange", () => {
  clearTimeout(selecting);
  selecting = setTimeout(() => {
    const selected = selectedWords();
    tooManyWords.hidden = selected.length <= Number(tooManyWords.dataset.most);
    if (selected.length > 1 && tooManyWords.hidden) open(selected[0], selected.at(-1));
  }, 300);
});

document.getElementById("close").addEventListener("click", close);
panel.addEventListener("click", (event) => event.target.matches(".gloss-sentence") && glossSentence(current));

// Only the chosen translation shows its rating buttons. Pressing elsewhere in a sense chooses its first.
panel.addEventListener("click", ({ target }) => {
  const sense = target.closest(".sense");
  if (!sense || target.closest("button, .kept")) return;
  const row = target.closest(".translation") ?? sense.querySelector(".translation.chosen") ?? sense.querySelector(".translation");
  if (row) choose(row);
});
panel.addEventListener("focusin", ({ target }) => target.closest(".rate") && choose(target.closest(".translation")));

document.addEventListener("keydown", (event) => {
  // Many keyboards need AltGr or Option to type a bracket.
  const turn = { "[": "prev", "]": "next" }[event.key];
  const isShortcut = event.metaKey || (turn ? event.ctrlKey && !event.altKey : event.ctrlKey || event.altKey);
  if (isShortcut || document.querySelector("dialog[open]")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") current?.focus({ preventScroll: true });
    return;
  }
  // A key that is held down would give a rating and take it back, over and over.
  if (event.repeat && /^[1-4gtw]$/.test(key)) return;
  if (turn) document.querySelector(`.pager [rel=${turn}]`)?.click();
  else if (!words.length) return;
  else if (key === "ArrowLeft" || key === "ArrowRight") step(key === forwardKey() ? 1 : -1);
  else if (key === "Enter" && event.target === current && panel.querySelector(".entry")) handleWordKey("l");
  else if ((key === "Enter" || key === " ") && event.target.matches(".word")) open(event.target);
  else if (key === "Escape") close();
  else if (key === "w") panel.querySelector(".why summary")?.click();
  else if (key === "o") goToSubstitutes();
  else if (key === "g") toggleGlosses();
  else if (key === "t") glossSentence(current ?? page.querySelector("[tabindex]"));
  else if (!handleWordKey(key) && !handleKey(key)) return;
  event.preventDefault();
});

document.addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
addEventListener("resize", () => sheet.contains(document.activeElement) || placeSheet());
page.addEventListener("reflowed", () => {
  current?.scrollIntoView({ block: "nearest" });
  placeSheet();
});

panel.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== panel) return event.target.scrollIntoView({ block: "nearest" });
  const entry = panel.querySelector(".entry");
  if (entry) {
    shown = { word: current, card: entry.dataset.card };
    markEntry(entry);
    showWaiting();
    showWordState(page.querySelectorAll(".current"));
    if (askedBy) logClick(entry.dataset.card, askedBy === "arrow");
  }
  askedBy = null;
  panel.inert = false;
  showSubstitutes();
  placeSheet();
  showFirstTranslation();
  if (document.activeElement === document.body && getSelection().isCollapsed) current?.focus({ preventScroll: true });
});

// Readers share the panel's HTML, so its forms do not hold this reader's token.
panel.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.headers, csrfHeader()));

// "Why?" is fetched when it is first opened, and again if that failed.
panel.addEventListener("htmx:confirm", (event) => {
  const { target } = event;
  if (target.matches(".why") && (!target.open || target.lastElementChild.hasChildNodes())) event.preventDefault();
});

// An error is shown over the page, so that the panel keeps its entry and whatever was typed into it.
panel.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig: { verb } } = detail;
  if (xhr.status >= 400) {
    detail.shouldSwap = false;
    const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const [seconds, by] = [xhr.getResponseHeader("Retry-After"), askedBy];
    fail(detail, answer.querySelector(".notice.error")?.textContent);
    // A server that is too busy for a click says when to ask again. Another click cancels that.
    if (seconds && detail.requestConfig.elt === panel) askingAgain = setTimeout(open, 1000 * seconds, ...asked, by);
    return;
  }
  report("", verb === "post");
  // Each of the panel's forms can change which translation comes first.
  if (verb === "post") refreshGlosses();
});
panel.addEventListener("htmx:sendError", ({ detail }) => fail(detail));

function fail({ requestConfig: { elt, verb } }, message) {
  report(message || panel.dataset.offline, verb === "post");
  if (elt.matches(".why")) elt.open = false;
  if (elt !== panel) return;
  // The requested entry did not arrive, so the word whose entry is still shown becomes current again.
  const entry = panel.querySelector(".entry");
  if (!entry) return close();
  entry.dataset.card = shown.card;
  current = shown.word;
  askedBy = null;
  makeTabStop(current);
  current.focus({ preventScroll: true });
  markEntry(entry);
  panel.inert = false;
  if (!panel.querySelector(".substitutes")) showSubstitutes();
  placeSheet();
}

ranker.value = sessionStorage.getItem("ordvis-ranker") ?? "best";
ranker.addEventListener("change", () => {
  sessionStorage.setItem("ordvis-ranker", ranker.value);
  if (current) open(current, current, null);
  refreshGlosses();
});

if (words.length) makeTabStop(page.querySelector("mark .word") ?? words[0]);
// The glosses move the lines, so a search hit is brought into view once they are there.
showGlosses().then(() => page.querySelector("mark")?.scrollIntoView({ block: "center" }));
