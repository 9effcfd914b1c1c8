// Ratings on their way to the server: sent in order, and kept in the browser until it has stored them.

const PREFIX = "ordvis-rating-";
const RETRY_MS = 3000;
const banner = document.getElementById("unsaved");
let sent = 0;
let sending = Promise.resolve();
let retry;

// One storage key per rating, so that two tabs never overwrite each other's.
const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();

export const waiting = () => keys().map((key) => JSON.parse(localStorage.getItem(key)));

export function send(rating) {
  localStorage.setItem(`${PREFIX}${Date.now()}-${String(sent++).padStart(6, "0")}`, JSON.stringify(rating));
  flush();
}

// Resolves when everything waiting has been tried.
export function flush() {
  clearTimeout(retry);
  sending = sending.then(drain);
  return sending;
}

async function drain() {
  for (const key of keys()) {
    const rating = JSON.parse(localStorage.getItem(key));
    if (!rating) continue;
    const response = await post(rating).catch(() => null);
    if (!response || response.status >= 500 || [401, 429].includes(response.status)) {
      show(banner.dataset.waiting);
      retry = setTimeout(flush, RETRY_MS);
      return;
    }
    localStorage.removeItem(key);
    const reason = response.ok ? "" : await response.json().then((body) => body.error, () => "");
    show(response.ok ? "" : `${banner.dataset.refused} ${reason}`);
    document.dispatchEvent(new CustomEvent("rating-answered", { detail: { ...rating, saved: response.ok } }));
  }
}

function post({ url, card, translation, rating }) {
  return fetch(url ?? banner.dataset.url, {
    method: "POST",
    headers: { Accept: "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content },
    body: new URLSearchParams({ card, translation, rating }),
    signal: AbortSignal.timeout(10000),
  });
}

function show(message) {
  Object.assign(banner, { textContent: message, hidden: !message });
}

flush();
