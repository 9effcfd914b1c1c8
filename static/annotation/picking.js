// Picking a task's words by click, tap or key. They are kept in sessionStorage from page to page.
const page = document.getElementById("pickable");
const keyFor = (text) => `ordvis-picks-${text}`;

function start() {
  const form = document.getElementById("picks");
  const { title, raters, kind, places, total, clear } = form.elements;
  const words = [...page.querySelectorAll(".word")];
  const list = form.querySelector(".picked");
  const chip = list.querySelector("template").content.firstElementChild;
  const kept = JSON.parse(sessionStorage.getItem(keyFor(page.dataset.text)));
  const picks = new Map(kept?.picks);
  if (kept && !("settingsGiven" in form.dataset)) [title.value, raters.value, kind.value = kind.value] = kept.settings;

  function keep() {
    const state = { picks: [...picks], settings: [title.value, raters.value, kind.value] };
    sessionStorage.setItem(keyFor(page.dataset.text), JSON.stringify(state));
  }

  function show() {
    for (const word of words) word.ariaPressed = picks.has(word.dataset.place);
    list.replaceChildren(...[...picks].map(([value, textContent]) => Object.assign(chip.cloneNode(), { value, textContent })));
    places.value = [...picks.keys()].join(" ");
    total.value = picks.size;
    keep();
  }

  // One word at a time is a tab stop, so that Tab goes from the text to the form.
  function focus(word) {
    page.querySelector("[tabindex]").removeAttribute("tabindex");
    word.tabIndex = 0;
    word.focus();
  }

  function toggle(word) {
    if (!picks.delete(word.dataset.place)) picks.set(word.dataset.place, word.textContent);
    focus(word);
    show();
  }

  function onNextLine(word, by) {
    const { top, left, height } = word.getBoundingClientRect();
    const cost = (other) => {
      const box = other.getBoundingClientRect();
      const down = (box.top - top) * by;
      return down < height / 2 ? Infinity : down * innerWidth + Math.abs(box.left - left);
    };
    return words.reduce((best, other) => (cost(other) < cost(best) ? other : best), word);
  }

  page.addEventListener("click", ({ target }) => target.matches(".word") && toggle(target));
  page.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const forward = page.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight";
    if (key === " " || key === "Enter") toggle(target);
    else if (key === "ArrowUp" || key === "ArrowDown") focus(onNextLine(target, key === "ArrowUp" ? -1 : 1));
    else if (key === "ArrowLeft" || key === "ArrowRight") focus(words[words.indexOf(target) + (key === forward ? 1 : -1)] ?? target);
    else return;
    event.preventDefault();
  });
  list.addEventListener("click", ({ target }) => picks.delete(target.value) && show());
  clear.addEventListener("click", () => {
    picks.clear();
    show();
  });
  form.addEventListener("input", keep);
  if (words.length) words[0].tabIndex = 0;
  show();
}

// After a task is made, its page has ?picked= with the text's id, and that text's stored picks are cleared.
const used = new URLSearchParams(location.search).get("picked");
if (page) start();
else if (used) {
  sessionStorage.removeItem(keyFor(used));
  history.replaceState(null, "", location.pathname);
}
