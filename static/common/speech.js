// Speaks the text of a `button[data-speak][data-speak-lang]`. The button stays hidden unless this device has a voice
// for its language.
const BUTTONS = "button[data-speak][data-speak-lang]";
// Norwegian voices may be labelled nn, nb or no, and few are made for Nynorsk, so each code falls back to the others.
const KIN = { nn: ["nb", "no"], nb: ["no", "nn"], no: ["nb", "nn"] };

const tidy = (tag) => tag.toLowerCase().replaceAll("_", "-");
const primary = (tag) => tidy(tag).split("-")[0];

function voiceFor(tag) {
  // Only local voices are used, since a remote one would send the text to its provider.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
  voices.sort((a, b) => Number(b.default) - Number(a.default));
  const near = [primary(tag), ...(KIN[primary(tag)] ?? [])];
  return [
    voices.find((voice) => tidy(voice.lang) === tidy(tag)),
    ...near.map((code) => voices.find((voice) => primary(voice.lang) === code)),
  ].find(Boolean);
}

function reveal() {
  for (const button of document.querySelectorAll(BUTTONS)) button.hidden = !voiceFor(button.dataset.speakLang);
}

function speak({ target }) {
  const button = target.closest(BUTTONS);
  const voice = button && voiceFor(button.dataset.speakLang);
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(button.dataset.speak), { voice, lang: voice.lang }));
}

if (window.speechSynthesis) {
  reveal();
  speechSynthesis.addEventListener("voiceschanged", reveal);
  document.addEventListener("htmx:load", reveal);
  document.addEventListener("click", speak);
  addEventListener("pagehide", () => speechSynthesis.cancel());
}
