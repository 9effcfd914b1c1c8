// The popup. It is in a closed shadow root, which the page's scripts and styles cannot reach. Everything from the
// server is inserted as text, never as HTML.
const POPUP_STYLE = `
  :host { all: initial !important; }
  .popup { position: fixed; inset: auto; box-sizing: border-box; width: min(340px, 100vw - 16px); margin: 0; padding: 10px 14px;
    overflow: auto; overflow-wrap: anywhere; color-scheme: light dark; border: 1px solid light-dark(#968e7d, #76787a); border-radius: 10px;
    background: light-dark(#fffefb, #222426); color: light-dark(#26231e, #e4e0d7); font: 14px/1.4 system-ui, sans-serif;
    direction: ltr; box-shadow: 0 6px 24px #0004; outline: 0; }
  h2, p { margin: 0; }
  h2 { flex: 1; font: 600 17px/1.4 Georgia, serif; }
  h2 span, .quiet { color: light-dark(#686257, #a7a298); font: 13px/1.4 system-ui, sans-serif; }
  header, footer, .row { display: flex; align-items: center; gap: 2px; }
  footer { flex-wrap: wrap; justify-content: space-between; gap: 6px; }
  section, footer { margin-top: 6px; padding-top: 6px; border-top: 1px solid light-dark(#e2dccd, #3a3c3e); }
  .text { flex: 1; font: 16px/1.3 Georgia, serif; }
  section:first-of-type .row:first-child .text { font-size: 23px; font-weight: 600; }
  button, select { min-width: 26px; min-height: 26px; max-width: 100%; padding: 0 5px; border: 0; border-radius: 5px; background: none;
    color: light-dark(#1f6259, #7fc8bb); font: inherit; cursor: pointer; }
  button:hover, button[aria-pressed="true"] { background: light-dark(#dcece7, #23423d); }
  button[aria-pressed="true"] { box-shadow: inset 0 0 0 1px; }
  [role="alert"] { margin-top: 6px; color: light-dark(#a3352a, #f09a8f); }
`;
const RATINGS = [["good", "✓", "Good"], ["acceptable", "≈", "Acceptable"], ["wrong", "✗", "Wrong"]];
const MARGIN = 8;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// Events that a page's script creates are ignored. So is the second click of a double-click.
function button(label, action, properties = {}) {
  const made = element("button", { type: "button", ...properties }, label);
  made.addEventListener("click", (event) => event.isTrusted && event.detail < 2 && action());
  return made;
}

class Popup {
  // `act` is called with the name of an action, the fields that it adds to the click, and a newly chosen pair.
  constructor(place, act, close) {
    Object.assign(this, { place, act, close });
    this.host = document.createElement("ordvis-popup");
    this.root = this.host.attachShadow({ mode: "closed" });
    this.box = element("div", { className: "popup", popover: "manual", role: "dialog", ariaLabel: "Ordvis", lang: "en", tabIndex: -1 });
    this.root.append(element("style", {}, POPUP_STYLE), this.box);
    // The page's own keyboard shortcuts must not act while the popup has the focus.
    this.box.addEventListener("keydown", (event) => event.stopPropagation());
    // Everything outside an open modal dialog is inert, so the popup goes inside the dialog if there is one.
    (document.querySelector("dialog:modal") ?? document.documentElement).append(this.host);
    this.box.showPopover();
    this.#fill(this.#header("Ordvis"), element("p", { className: "quiet" }, "Looking it up …"));
    this.box.focus({ preventScroll: true });
  }

  show({ result, pairs, pair }) {
    const { lemma, pos, pronunciation, senses, parts, english, definitions } = result;
    const saving = (text, saved) => button(saved ? "Saved" : "Save", () => this.act("save", { translation: text }), { ariaLabel: `${saved ? "Saved" : "Save"} ${text}` });
    const text = (words) => element("span", { className: "text", lang: pair.to, dir: "auto" }, words);
    const note = (words) => words && element("p", { className: "quiet", dir: "auto" }, words);
    const row = (sense) => (translation, at) => element("div", { className: "row" }, text(translation.text), !at && saving(translation.text, sense.saved), ...this.#ratings(translation));
    const about = (sense) => [sense.lemma !== lemma && sense.lemma, sense.gloss, sense.suggestion && "Suggested by the encoder, not from a dictionary"].filter(Boolean).join(" · ");
    const isEmpty = !senses.length && !parts && !definitions.length && !english.length;
    this.#fill(
      this.#header(element("bdi", { lang: pair.from }, lemma), pronunciation && element("span", {}, ` [${pronunciation}]`)),
      parts && element("section", {}, element("div", { className: "row" }, text(parts.text), saving(parts.text, parts.saved)), note("The dictionary does not have the whole word, only its parts.")),
      ...senses.map((sense) => element("section", {}, ...sense.translations.map(row(sense)), note(about(sense)))),
      ...definitions.map((definition) => element("section", {}, note(definition))),
      english.length && element("section", {}, note(`Through English: ${english.join(", ")}`)),
      isEmpty && element("section", {}, pos === "PROPN" ? "A name" : "This word is not in the dictionary."),
      element("footer", {}, this.#pairChoice(pairs, pair), button("Open this page in Ordvis", () => this.act("open"))),
    );
    this.hasAnswer = true;
  }

  showError(message) {
    const kept = this.hasAnswer ? [...this.box.children].filter((child) => child.role !== "alert") : [this.#header("Ordvis")];
    this.#fill(...kept, element("p", { role: "alert" }, `${message} `, button("Options", () => this.act("options"))));
  }

  #header(...title) {
    return element("header", {}, element("h2", {}, ...title), button("✕", this.close, { ariaLabel: "Close" }));
  }

  #ratings({ text, rating }) {
    return RATINGS.map(([value, sign, name]) => {
      const rate = () => this.act("rate", { translation: text, rating: value === rating ? "" : value });
      return button(sign, rate, { title: name, ariaLabel: `${name}: ${text}`, ariaPressed: String(value === rating) });
    });
  }

  #pairChoice(pairs, current) {
    const option = (pair) => element("option", { value: `${pair.from}-${pair.to}`, selected: pair.name === current.name }, pair.name);
    const choice = element("select", { ariaLabel: "Languages" }, ...pairs.map(option));
    choice.addEventListener("change", (event) => event.isTrusted && this.act("lookup", {}, choice.value));
    return choice;
  }

  // The focus stays on the same control, and the popup goes to the side of the word that has more room.
  #fill(...children) {
    const controls = () => [...this.box.querySelectorAll("button, select")];
    const focused = this.root.activeElement;
    const at = controls().indexOf(focused);
    this.box.replaceChildren(...children.filter(Boolean));
    if (at >= 0) (focused.localName === "select" ? this.box.querySelector("select") : controls()[at] ?? this.box).focus();
    const { left, top, bottom } = this.place;
    const isBelow = innerHeight - bottom >= Math.min(top, 320);
    Object.assign(this.box.style, {
      left: `${Math.max(MARGIN, Math.min(left - 24, document.documentElement.clientWidth - this.box.offsetWidth - MARGIN))}px`,
      top: isBelow ? `${bottom + 4}px` : "auto",
      bottom: isBelow ? "auto" : `${innerHeight - top + 4}px`,
      maxHeight: `${(isBelow ? innerHeight - bottom : top) - 2 * MARGIN}px`,
    });
  }
}
