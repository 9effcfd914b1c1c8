// This is the only script that talks to the server, and the scripts in pages never see the token. Web pages cannot send
// messages to it.
const TIMEOUT_MS = 20_000;
const ROUTES = { lookup: "lookup", rate: "ratings", save: "words", open: "texts" };

async function call(route, fields, settings) {
  const { server, token } = settings ?? (await chrome.storage.local.get(["server", "token"]));
  if (!server || !token) throw new Error("Give the address of Ordvis and a token in the extension’s options.");
  const request = {
    method: fields ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: fields && JSON.stringify(fields),
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const response = await fetch(`${server}/api/v1/${route}`, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer) throw new Error(`Ordvis is not answering at ${server}. Is it running?`);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const nameOf = (pair) => `${pair.from}-${pair.to}`;

// The pair last chosen on this site, or else the one for the page's language, or else the reader's usual one.
function likeliest(pairs, chosen, language) {
  const code = language.toLowerCase().split("-")[0].replace(/^no$/, "nb");
  const isForPage = (pair) => pair.from === code && pair.to === pairs[0].to;
  return pairs.find((pair) => nameOf(pair) === chosen) ?? pairs.find(isForPage) ?? pairs[0];
}

async function answer({ action, fields, language, pair: chosen, settings }, sender) {
  if (action === "check") return call("pairs", null, settings);
  if (action === "options") return chrome.runtime.openOptionsPage().then(() => ({}));
  const site = `pair on ${new URL(sender.url).host}`;
  if (chosen) await chrome.storage.local.set({ [site]: chosen });
  const { pairs } = await call("pairs");
  const pair = likeliest(pairs, (await chrome.storage.local.get(site))[site], language);
  const result = await call(ROUTES[action], { ...fields, from: pair.from, to: pair.to });
  if (action === "open") await chrome.tabs.create({ url: (await chrome.storage.local.get("server")).server + result.path });
  return { result, pairs, pair };
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  answer(message, sender).then(respond, (error) => respond({ error: error.message }));
  return true;
});
chrome.action.onClicked.addListener(() => chrome.runtime.openOptionsPage());
chrome.runtime.onInstalled.addListener(({ reason }) => reason === "install" && chrome.runtime.openOptionsPage());
