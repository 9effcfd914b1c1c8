// Sends ratings to the server in order, and keeps each in the browser until the server has stored it. Every page loads
// this, so that the next page opened sends what a closed tab left unsent.

const PREFIX = "ordvis-rating-";
const RETRY_MS = 3000;
const banner = document.getElementById("unsaved");
const { person } = banner.dataset;
const otherTabs = new BroadcastChannel("ordvis-ratings");
let sent = 0;
let sending = Promise.resolve();
let retry;
// The messages that say why ratings are waiting, and why one was refused. A refusal is shown until the user clicks it
// or gives another rating.
let delay = "";
let refusal = "";

// One storage key per rating, so that two tabs never overwrite each other's. In a shared browser,
// someone else's ratings wait for their next login.
function entries() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
  const stored = keys.map((key) => [key, JSON.parse(localStorage.getItem(key))]);
  return stored.filter(([, rating]) => rating && (rating.person ?? person) === person);
}

export const waiting = () => entries().map(([, rating]) => rating);

export function send(rating) {
  refusal = "";
  try {
    localStorage.setItem(`${PREFIX}${Date.now()}-${String(sent++).padStart(6, "0")}`, JSON.stringify({ ...rating, person }));
  } catch (error) {
    answered({ ...rating, saved: false, reason: error.message });
  }
  flush();
}

// Resolves when everything waiting has been tried.
export function flush() {
  // If two tabs sent at once, an older rating could arrive last, so a lock is taken. Locks exist only in a secure
  // context.
  sending = sending.then(() => navigator.locks?.request("ordvis-ratings", drain) ?? drain());
  return sending;
}

async function drain() {
  clearTimeout(retry);
  delay = "";
  for (const [key, rating] of entries()) {
    if (!localStorage.getItem(key)) continue;
    const response = await post(rating).catch(() => null);
    const reason = (response?.ok ? "" : await response?.json().then((body) => body.error, () => "")) ?? "";
    if (!response || response.status >= 500 || [401, 408, 429].includes(response.status)) {
      delay = `${banner.dataset.waiting} ${reason}`;
      retry = setTimeout(flush, RETRY_MS);
      break;
    }
    localStorage.removeItem(key);
    const answer = { ...rating, key, saved: response.ok, reason };
    answered(answer);
    otherTabs.postMessage(answer);
  }
  show();
}

function post({ url, card, translation, rating }) {
  return fetch(url ?? banner.dataset.url, {
    method: "POST",
    headers: { Accept: "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content },
    body: new URLSearchParams({ card, translation, rating }),
    signal: AbortSignal.timeout(10000),
  });
}

function answered(answer) {
  if (!answer.saved) refusal = `${banner.dataset.refused} ${answer.reason}`;
  show();
  document.dispatchEvent(new CustomEvent("rating-answered", { detail: answer }));
}

function show() {
  const message = `${refusal} ${delay}`.trim();
  // Setting the same text again would make a screen reader repeat it at every retry.
  if (banner.textContent !== message) banner.textContent = message;
  banner.hidden = !message;
}

otherTabs.addEventListener("message", ({ data }) => {
  // The key is removed here too, because the message can arrive before the other tab's removal is visible.
  localStorage.removeItem(data.key);
  if (!entries().length) delay = "";
  answered(data);
});

banner.addEventListener("click", () => {
  refusal = "";
  show();
});

flush();
