// Opens the popup for a click with the modifier key, or for a selection and Alt+Shift+O. Until then, nothing of
// the page is read or sent.
let modifier = "altKey";
let popup = null;
let focusedBefore = null;

const readModifier = () => chrome.storage.local.get({ modifier }).then((stored) => (modifier = stored.modifier));
readModifier();
chrome.storage.onChanged.addListener(readModifier);

function closePopup() {
  if (!popup) return;
  popup.host.remove();
  popup = null;
  focusedBefore?.focus({ preventScroll: true });
}

// Scripts, styles and images are removed. They are most of a page's size, and hold nothing to read.
function pageAsHtml() {
  const copy = new DOMParser().parseFromString(document.documentElement.outerHTML, "text/html");
  for (const part of copy.querySelectorAll("script:not([type='application/ld+json']), style, svg, img, input, textarea")) part.remove();
  return `<!doctype html>${copy.documentElement.outerHTML}`.toWellFormed();
}

function openPopup(letter) {
  const click = letter && clickOn(letter);
  if (!click) return false;
  closePopup();
  focusedBefore = document.activeElement;
  const range = new Range();
  range.setStart(letter.node, letter.offset);
  range.setEnd(letter.node, letter.offset + 1);
  const language = letter.node.parentElement.closest("[lang]")?.lang ?? "";
  // Requests are sent one at a time, so that the last button pressed decides the result.
  let last = Promise.resolve();
  const send = async (action, more, pair) => {
    const fields = action === "open" ? { html: pageAsHtml(), address: location.href } : { ...click, ...more };
    const answer = await Promise.resolve()
      .then(() => chrome.runtime.sendMessage({ action, fields, language, pair }))
      .catch(() => ({ error: "The extension has been updated. Reload this page." }));
    if (answer.error) own.showError(answer.error);
    else if (action !== "open" && action !== "options") own.show(answer);
  };
  const act = (...parts) => (last = last.then(() => send(...parts)));
  const own = (popup = new Popup(range.getBoundingClientRect(), act, closePopup));
  act("lookup");
  return true;
}

const isOutside = (event) => event.isTrusted && event.target !== popup?.host;

addEventListener("click", (event) => {
  if (!isOutside(event)) return;
  if (!(event[modifier] && openPopup(letterAt(event.clientX, event.clientY)))) return closePopup();
  // The word may be in a link, which must not be followed.
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

addEventListener("keydown", (event) => {
  if (!event.isTrusted) return;
  if (event.key === "Escape" && popup) {
    event.preventDefault();
    return closePopup();
  }
  if (!(event.altKey && event.shiftKey && event.code === "KeyO" && getSelection().rangeCount)) return;
  const { startContainer: node, startOffset } = getSelection().getRangeAt(0);
  const offset = node.nodeType === Node.TEXT_NODE ? startOffset + node.data.slice(startOffset).search(/\S/) : -1;
  if (offset >= startOffset && openPopup({ node, offset })) event.preventDefault();
}, { capture: true });
