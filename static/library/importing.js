// Accepts a file dropped anywhere on the page, previews its beginning, and stops a submission that would lose the file.
import { suggestForFile } from "./suggest.js";

// A preview needs an extra upload, which is not worth the wait for a file larger than this.
const PREVIEW_BYTES = 20_000_000;
const form = document.getElementById("new-text");
const { file, text, preset, pair, encoding } = form.elements;
const remove = document.getElementById("remove-file");
const error = document.getElementById("text-error");
const preview = document.getElementById("file-preview");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
let previewing;

function say(message) {
  Object.assign(error, { textContent: message, hidden: !message });
  if (message) error.scrollIntoView({ block: "nearest" });
}

// The server checks this too, but the page that it sends back no longer has the chosen file.
function problem() {
  if (!file.files.length) return "";
  if (file.files[0].size > Number(file.dataset.most)) return file.dataset.tooLarge;
  return text.value.trim() ? file.dataset.both : "";
}

// Resolves to the file's opening and a sample of it, or to the reason why it cannot be read. The object is empty if the
// server does not answer.
async function readOnServer(signal) {
  const body = new FormData(form);
  body.delete("text");
  const request = { method: "POST", headers: { Accept: "application/json" }, body, signal };
  return fetch(file.dataset.previewUrl, request).then((response) => response.json()).catch(() => ({}));
}

async function changed() {
  const [chosen] = file.files;
  remove.hidden = document.getElementById("encoding-choice").hidden = !chosen;
  preview.hidden = true;
  say(problem());
  previewing?.abort();
  const { signal } = (previewing = new AbortController());
  const answer = chosen?.size <= PREVIEW_BYTES ? await readOnServer(signal) : {};
  if (signal.aborted) return;
  if (answer.error) say(answer.error);
  document.getElementById("file-opening").textContent = answer.opening ? `${answer.opening} …` : "";
  preview.hidden = !answer.opening;
  suggestForFile(answer.sample ?? "");
}

document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (event.dataTransfer.files.length > 1) return say(file.dataset.several);
  file.files = event.dataTransfer.files;
  form.querySelector(".primary").focus();
  file.dispatchEvent(new Event("input", { bubbles: true }));
  changed();
});
file.addEventListener("change", changed);
encoding.addEventListener("change", () => file.files.length && changed());
remove.addEventListener("click", () => {
  file.value = "";
  changed();
  file.focus();
});
pair.addEventListener("change", () => (preset.value = ""));
form.addEventListener("submit", (event) => {
  if (problem()) event.preventDefault();
  say(problem());
});
addEventListener("pageshow", () => file.files.length && changed());
