// Checks that run before a form is submitted.

// A submitted form is blocked for this long. After a download, or after the browser's Stop button, the page stays and
// no event says so.
const BUSY_MS = 10_000;
const timers = new WeakMap();

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function release(form) {
  clearTimeout(timers.get(form));
  if (timers.delete(form)) form.ariaBusy = null;
}

// The second click of a double-click sends nothing, even if the next page has put another button under it.
addEventListener("click", (event) => {
  const button = event.target.closest?.("button");
  const sends = button?.hasAttribute("hx-post") || (button?.form && button.type === "submit");
  if (sends && event.detail > 1) stop(event);
}, { capture: true });

// A form that has been submitted is not sent again until it is changed. The first listener runs before all others. The
// second runs after them, when it is known whether the browser will send the form.
addEventListener("submit", (event) => timers.has(event.target) && stop(event), { capture: true });
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.getAttribute("method") !== "post") return;
  form.ariaBusy = "true";
  timers.set(form, setTimeout(release, BUSY_MS, form));
});
addEventListener("input", ({ target }) => release(target.form));
addEventListener("pageshow", () => [...document.forms].forEach(release));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();

  // The length is checked here, because the server refuses a very large request unread and could not give the text
  // back.
  const box = form.querySelector("textarea[data-most]");
  if (box && isLonger(box.value, Number(box.dataset.most))) {
    event.preventDefault();
    Object.assign(form.querySelector(".error"), { textContent: box.dataset.tooLong, hidden: false });
  }
});

// Counts code points, as the server does.
function isLonger(text, most) {
  return text.length > most && text.replace(/[\udc00-\udfff]/g, "").length > most;
}
