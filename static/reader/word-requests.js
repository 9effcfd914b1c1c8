// Requests about the reader's saved words and glosses. A failed request shows a message and returns null.

// This timeout is longer than the time that the server waits for a locked database.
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
  // The message about a failed save stays, even if a later request that only loads something succeeds.
  if (!message && !isSave && isAboutSaving) return;
  isAboutSaving = Boolean(message) && isSave;
  problem.textContent = message;
  problem.hidden = !message;
}

export const get = (url, fields) => ask(`${url}?${new URLSearchParams(fields)}`, {}, problem.dataset.unloaded);

// Changes are sent one at a time and in order, so that the last key pressed decides the saved state.
export function post(url, fields) {
  last = last.then(() => ask(url, { method: "POST", body: new URLSearchParams(fields), keepalive: true, signal: AbortSignal.timeout(PATIENCE_MS) }, problem.dataset.unsaved));
  return last;
}

problem.addEventListener("click", () => (problem.hidden = true));
