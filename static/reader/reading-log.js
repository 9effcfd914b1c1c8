// Tells the server how far the reader is, and which words they look up in an assigned text.
// Nothing waits for these requests, and a lost one is not worth a message.
import { csrfHeader } from "./word-requests.js";

const { progressUrl, clickUrl } = document.getElementById("page").dataset;
const end = document.getElementById("page-end");
// A word reached by an arrow key counts once the reader has stayed on it this long.
const LINGER_MS = 1200;
// A page counts as read once its end is on screen and there has been time to skim it.
const SKIM_MS_PER_WORD = 50;
// After a click has been reported, further ones are collected for this long, to spare a busy server.
const COLLECT_MS = 10_000;
// The size of a batch is limited, because a browser sends at most 64 kB when a page is closed.
const MOST_COLLECTED = 15;
const unsent = [];
let lingering, collecting;

function post(url, fields) {
  const headers = { Accept: "application/json", ...csrfHeader() };
  fetch(url, { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true }).catch(() => {});
}

function sendClicks() {
  clearTimeout(collecting);
  collecting = unsent.length ? setTimeout(sendClicks, COLLECT_MS) : null;
  if (unsent.length) post(clickUrl, unsent.splice(0).map((card) => ["card", card]));
}

function countClick(card) {
  unsent.push(card);
  if (!collecting || unsent.length >= MOST_COLLECTED) sendClicks();
}

export function logClick(card, isPassing) {
  if (!clickUrl) return;
  if (isPassing) lingering = setTimeout(countClick, LINGER_MS, card);
  else countClick(card);
}

// This also fires when the reader turns the page or closes the tab.
document.addEventListener("visibilitychange", sendClicks);

export const leaveWord = () => clearTimeout(lingering);

function logProgress() {
  // Unlike "load", this also fires when Back restores the page.
  addEventListener("pageshow", () => post(progressUrl, {}));

  const skimmedAt = performance.now() + SKIM_MS_PER_WORD * document.querySelectorAll("#page .word").length;
  new IntersectionObserver((entries, observer) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    const wait = skimmedAt - performance.now();
    if (wait > 0) setTimeout(post, wait, progressUrl, { saw_end: 1 });
    else post(progressUrl, { saw_end: 1 });
  }).observe(end);
}

// A page opened at a search hit has no progress URL, so it does not change the saved reading position.
if (progressUrl) logProgress();
