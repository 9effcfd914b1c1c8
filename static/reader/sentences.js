// "Translate sentence" and "Explain": showing a model server's answer as it arrives.
const panel = document.getElementById("panel");
let asking;

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function ask(url, box) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const [answer, problem] = [box.querySelector(".machine-text"), box.querySelector(".error")];
  const fail = (message) => Object.assign(problem, { textContent: message, hidden: !message });
  answer.textContent = "";
  fail("");
  Object.assign(box, { hidden: false, ariaBusy: true });
  box.scrollIntoView({ block: "nearest" });
  const headers = { Accept: "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  try {
    for await (const { text, error } of linesOf(await fetch(url, { method: "POST", headers, signal }))) {
      if (error) fail(error);
      else answer.append(text);
    }
  } catch {
    if (signal.aborted) return;
    fail(panel.dataset.offline);
  }
  box.ariaBusy = null;
  box.scrollIntoView({ block: "nearest" });
}

panel.addEventListener("click", ({ target }) => target.dataset.sentenceUrl && ask(target.dataset.sentenceUrl, panel.querySelector(".machine")));
// The request is aborted when the panel changes, because a browser opens only six connections to a server.
new MutationObserver(() => asking?.abort()).observe(panel, { childList: true });
