// The page header: its row of links, the settings, and the keyboard help.
import { reloadKeepingDraft } from "./drafts.js";

const settings = document.getElementById("settings");
const help = document.getElementById("help");
// Settings are saved one at a time, so that the last choice is the one that is kept.
let saving = Promise.resolve();

function save(name, value) {
  const request = {
    method: "POST",
    keepalive: true,
    headers: { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content },
    body: new URLSearchParams({ [name]: value }),
  };
  saving = saving.then(async () => {
    const isSaved = await fetch(settings.dataset.url, request).then(({ ok }) => ok, () => false);
    settings.querySelector(".error")?.remove();
    if (!isSaved) settings.append(settings.querySelector("template").content.cloneNode(true));
    return isSaved;
  });
  return saving;
}

settings.addEventListener("change", ({ target }) => {
  if (target.type !== "radio") return;
  document.documentElement.dataset[target.name] = target.value;
  save(target.name, target.value);
});
settings.addEventListener("toggle", ({ newState }) => newState === "open" && settings.focus());

document.getElementById("switch-language").addEventListener("click", async () => {
  if (await save("language", document.getElementById("interface-language").value)) reloadKeepingDraft();
});

// Keys pressed in the settings or the help must not rate a word or turn the page behind them.
for (const layer of [settings, help]) layer.addEventListener("keydown", (event) => event.stopPropagation());

document.getElementById("show-help").addEventListener("click", () => help.showModal());
help.addEventListener("click", ({ target }) => (target === help || target.matches("button")) && help.close());
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  const isSwitchedOff = document.querySelector("#shortcuts:not(:checked)");
  if (event.key !== "?" || isTyping || isSwitchedOff) return;
  event.preventDefault();
  help.showModal();
});

// On a phone the links scroll sideways, so the current page's link is scrolled into view.
const links = document.querySelector(".masthead nav");
const here = links.querySelector("[aria-current]")?.getBoundingClientRect();
if (here) links.scrollLeft = here.left - (innerWidth - here.width) / 2;
