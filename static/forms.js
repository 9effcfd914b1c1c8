// Checks that must happen before a form leaves the page.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();

  // The server refuses a very large request unread, and could not give the text back.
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
