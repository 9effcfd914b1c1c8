// Finding the text around a character, across the inline elements that a sentence may be spread over.
const CHARACTERS_ON_EACH_SIDE = 600;
const NOT_PROSE = "rt, rp, script, style, noscript, textarea, select, sup:has(a[href*='#'])";

const isInline = (element) => /^(inline|contents|ruby)/.test(getComputedStyle(element).display);

// The letter under the pointer, as a text node and an offset. The caret position gives only the nearest gap, so the
// letters on both sides of it are tested.
function letterAt(x, y) {
  const caret = document.caretPositionFromPoint?.(x, y) ?? document.caretRangeFromPoint(x, y);
  const node = caret?.offsetNode ?? caret?.startContainer;
  if (node?.nodeType !== Node.TEXT_NODE) return null;
  const gap = caret.offset ?? caret.startOffset;
  const isUnder = (offset) => {
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    return [...range.getClientRects()].some((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
  };
  const offset = [gap, gap - 1].find((at) => at >= 0 && at < node.length && isUnder(at));
  return offset === undefined ? null : { node, offset };
}

function* piecesOf(element) {
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) yield child;
    else if (child.nodeType !== Node.ELEMENT_NODE || child.matches(NOT_PROSE)) continue;
    else if (child.localName === "br") yield "\n";
    else if (isInline(child)) yield* piecesOf(child);
    else if (getComputedStyle(child).display !== "none") yield "\n\n";
  }
}

// The fields of a click for the API, whose offsets count code points; null if there is no letter there.
function clickOn({ node, offset }) {
  let block = node.parentElement;
  while (block.parentElement && isInline(block)) block = block.parentElement;
  const pieces = [...piecesOf(block)];
  const at = pieces.indexOf(node);
  if (at < 0) return null;
  const plain = (text) => text.replace(/[ \t\r\n]+/g, " ");
  const joined = (some) => some.map((piece) => (typeof piece === "string" ? piece : plain(piece.data))).join("");
  const start = offset - Number(/[\udc00-\udfff]/.test(node.data[offset]));
  const before = [...(joined(pieces.slice(0, at)) + plain(node.data.slice(0, start)))].slice(-CHARACTERS_ON_EACH_SIDE);
  const after = [...(plain(node.data.slice(start)) + joined(pieces.slice(at + 1)))].slice(0, CHARACTERS_ON_EACH_SIDE);
  if (!/[\p{L}\p{M}]/u.test(after[0] ?? "")) return null;
  return { text: [...before, ...after].join("").toWellFormed(), start: before.length, end: before.length + 1 };
}
