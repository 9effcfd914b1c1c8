// Requests about the reader's own words. One that fails says so, and gives null.
// Longer than the server waits for the database.
const PATIENCE_MS = 40_000;
const problem = document.getElementById("words-problem");
let last = Promise.resolve();
let isAboutSaving = false;

export const csrfHeader = () => ({ "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content });

async function ask(url, options, failure) {
  const headers = { Accept: "application/json", ...csrfHeader() };
  const response = await fetch(url, { headers, ...options }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  const isGood = Boolean(response?.ok && answer);
  report(isGood ? "" : (answer?.error ?? failure), Boolean(options.method));
  return isGood ? answer : null;
}

// Shows why a request failed. With no message, the request worked and the last failure is taken away.
export function report(message, isSave) {
  // That something else has loaded does not make a failed save any less so.
  if (!message && !isSave && isAboutSaving) return;
  isAboutSaving = Boolean(message) && isSave;
  problem.textContent = message;
  problem.hidden = !message;
}

export const get = (url, fields) => ask(`${url}?${new URLSearchParams(fields)}`, {}, problem.dataset.unloaded);

// One at a time, so that the last key pressed is the one that holds.
export function post(url, fields) {
  last = last.then(() => ask(url, { method: "POST", body: new URLSearchParams(fields), keepalive: true, signal: AbortSignal.timeout(PATIENCE_MS) }, problem.dataset.unsaved));
  return last;
}

problem.addEventListener("click", () => (problem.hidden = true));
