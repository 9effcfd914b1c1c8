// Choosing a word by click, tap, selection or arrow key, and placing its panel.
import { glossSentence, showGlosses, toggleGlosses } from "./glosses.js";
import { handleKey, showWaiting } from "./ratings.js";
import { leaveWord, logClick } from "./reading-log.js";
import { goToSubstitutes, leaveSubstitutes, showSubstitutes } from "./substitutes.js";
import { handleWordKey, showStanding } from "./words.js";

const page = document.getElementById("page");
const sheet = document.getElementById("sheet");
const panel = document.getElementById("panel");
const ranker = document.getElementById("ranker");
const words = [...page.querySelectorAll(".word")];
const welcome = panel.innerHTML;
const LEAST_ROOM = 270;
const LONGEST_PHRASE = 8;
let current = null;
// How the entry on its way was asked for: "click", "arrow", or null if it is no new look-up.
let askedBy = null;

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

// On a phone the sheet takes the room below the line, or above it when there is too little below.
function placeSheet() {
  if (!current) return;
  const { top, bottom } = current.getBoundingClientRect();
  const below = innerHeight - bottom;
  const goesAbove = below < LEAST_ROOM && top > below;
  sheet.classList.toggle("above", goesAbove);
  sheet.style.setProperty("--room", `${(goesAbove ? top : below) - 12}px`);
  sheet.classList.add("open");
}

function open(first, last = first, by = "click") {
  leaveWord();
  leaveSubstitutes();
  askedBy = by;
  const span = { start: first.dataset.start, end: last.dataset.end };
  current = last;
  makeTabStop(last);
  if (first === last) last.focus({ preventScroll: true });
  mark("current", [[Number(span.start), Number(span.end)]]);
  mark("support", []);
  // Until the new entry arrives, a rating key must not reach the previous word's.
  panel.querySelector(".entry")?.removeAttribute("data-card");
  panel.inert = true;
  htmx.ajax("GET", page.dataset.wordUrl, { source: panel, target: panel, values: { ...span, ranker: ranker.value } }).catch(() => {});
}

function close() {
  leaveWord();
  leaveSubstitutes();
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

// The arrows follow the script: in right-to-left text, the left one moves on.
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

page.addEventListener("click", (event) => {
  const word = event.target.closest(".word");
  if (selectedWords().length > 1) return;
  if (word) open(word);
  else if (getComputedStyle(sheet).position === "fixed") close();
});

// A selection of several words, by mouse or by touch handles, is looked up as a phrase.
let selecting;
document.addEventListener("selectionchange", () => {
  clearTimeout(selecting);
  selecting = setTimeout(() => {
    const selected = selectedWords();
    if (selected.length > 1 && selected.length <= LONGEST_PHRASE) open(selected[0], selected.at(-1));
  }, 300);
});

document.getElementById("close").addEventListener("click", close);
panel.addEventListener("click", (event) => event.target.matches(".gloss-sentence") && glossSentence(current));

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
    mark("current", JSON.parse(entry.dataset.spans));
    mark("support", JSON.parse(entry.dataset.support));
    showWaiting();
    showStanding(page.querySelectorAll(".current"));
    if (askedBy) logClick(entry.dataset.card, askedBy === "arrow");
  }
  askedBy = null;
  reveal();
});

panel.addEventListener("htmx:sendError", () => {
  const message = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  message.textContent = panel.dataset.offline;
  panel.replaceChildren(message);
  reveal();
});

function reveal() {
  panel.inert = false;
  showSubstitutes();
  placeSheet();
  sheet.scrollTop = 0;
  if (document.activeElement === document.body && getSelection().isCollapsed) current?.focus({ preventScroll: true });
}

ranker.value = sessionStorage.getItem("ordvis-ranker") ?? "best";
ranker.addEventListener("change", () => {
  sessionStorage.setItem("ordvis-ranker", ranker.value);
  if (current) open(current, current, null);
  showGlosses();
});

if (words.length) makeTabStop(words[0]);
showGlosses();
