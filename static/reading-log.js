// Tells the server how far the reader is, and which words they look up in an assigned text.
// Nothing waits for these requests, and a lost one is not worth a message.
const { progressUrl, clickUrl } = document.getElementById("page").dataset;
const end = document.getElementById("page-end");
// A word reached by an arrow key counts once the reader has stayed on it this long.
const LINGER_MS = 1200;
let lingering;

function post(url, fields) {
  const headers = { Accept: "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  fetch(url, { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true }).catch(() => {});
}

export function logClick(card, isPassing) {
  if (!clickUrl) return;
  if (isPassing) lingering = setTimeout(post, LINGER_MS, clickUrl, { card });
  else post(clickUrl, { card });
}

export const leaveWord = () => clearTimeout(lingering);

// Unlike "load", this also fires when Back restores the page.
addEventListener("pageshow", () => post(progressUrl, {}));

new IntersectionObserver((entries, observer) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  observer.disconnect();
  post(progressUrl, { saw_end: 1 });
}).observe(end);
