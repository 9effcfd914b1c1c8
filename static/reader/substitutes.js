// The section "In other words". It is fetched after the translations are shown, and its arrival does not move
// anything on screen.
import { showWaiting } from "../annotation/ratings.js";
import { csrfHeader } from "./word-requests.js";

const SETTING = "ordvis-other-words";
// The request is delayed, so that none is sent for a word that the reader only passes over.
const DELAY_MS = 200;
const LONGEST_WAIT_MS = 60_000;
const panel = document.getElementById("panel");
const section = () => panel.querySelector(".other-words");
const glance = () => panel.querySelector(".glance");
let request;
// A busy server's wait also holds for the next word that is clicked.
let busyUntil = 0;

export function leaveSubstitutes() {
  request?.abort();
  request = null;
}

// Call when an entry has arrived.
export function showSubstitutes() {
  leaveSubstitutes();
  if (!section()) return;
  section().open = localStorage.getItem(SETTING) !== "folded";
  glance().hidden = !section().open;
  if (section().open) loadIn(Math.max(DELAY_MS, busyUntil - performance.now()));
}

export function goToSubstitutes() {
  if (!section()) return;
  section().open = true;
  const sheet = panel.parentElement;
  // Not scrollIntoView, which would also move the page and the line being read.
  sheet.scrollTop += section().getBoundingClientRect().top - sheet.getBoundingClientRect().top;
  section().querySelector("summary").focus({ preventScroll: true });
}

function loadIn(delay, refusals = 0) {
  request = new AbortController();
  setTimeout(load, delay, request, {}, refusals);
}

async function load({ signal }, options = {}, refusals = 0) {
  if (signal.aborted) return;
  const response = await fetch(section().dataset.url, { headers: { Accept: "application/json", ...csrfHeader() }, signal, ...options }).catch(() => null);
  const answer = await (response?.ok ? response.text() : response?.json())?.catch(() => null);
  if (signal.aborted) return;
  // A busy server says when to ask again. The wait doubles with each refusal, since otherwise the open panels
  // of a whole school would be enough to keep the server busy.
  const seconds = options.method ? null : response?.headers.get("Retry-After");
  busyUntil = seconds ? performance.now() + 1000 * seconds : 0;
  if (seconds) return loadIn(Math.min(1000 * seconds * 2 ** refusals, LONGEST_WAIT_MS), refusals + 1);
  request = null;
  const [, problem, body] = section().children;
  const isGood = Boolean(response?.ok && answer);
  problem.textContent = isGood ? "" : (answer?.error ?? panel.dataset.offline);
  if (isGood) body.innerHTML = answer;
  glance().querySelector("bdi").textContent = body.firstElementChild?.dataset.glance || "–";
  if (isGood) showWaiting(body.firstElementChild);
  return isGood;
}

// This event does not bubble.
panel.addEventListener("toggle", ({ target }) => {
  if (target !== section()) return;
  localStorage.setItem(SETTING, target.open ? "open" : "folded");
  if (!target.open) leaveSubstitutes();
  else if (!request && !panel.inert && !target.querySelector(".substitutes")) loadIn(0);
}, true);

panel.addEventListener("click", ({ target }) => target.closest(".glance") && goToSubstitutes());

panel.addEventListener("submit", async (event) => {
  if (!event.target.matches(".substitutes .fix form")) return;
  event.preventDefault();
  leaveSubstitutes();
  request = new AbortController();
  if (await load(request, { method: "POST", body: new FormData(event.target, event.submitter) })) goToSubstitutes();
});
