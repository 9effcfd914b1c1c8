// Reloading a page without losing what has been typed or chosen in its forms.

const NAME = "ordvis-draft";
const FIELDS = "form[method=post] :is(textarea, select, input):not([type=hidden], [type=password])";

function propertyOf({ type }) {
  return { file: "files", checkbox: "checked", radio: "checked" }[type] ?? "value";
}

function isChanged(field) {
  if (field.type === "file") return field.files.length > 0;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return propertyOf(field) === "checked" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// A book or a file does not fit in sessionStorage, so the draft is kept in IndexedDB, and sessionStorage only notes
// that this tab has one. This function resolves to the result of the request that `use` makes of the store, once that
// is committed.
function inStore(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(NAME, "readwrite");
      const request = use(transaction.objectStore(NAME));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

export async function reloadKeepingDraft() {
  const draft = [...document.querySelectorAll(FIELDS)].flatMap((field, place) =>
    isChanged(field) ? [{ place, name: field.name, value: field[propertyOf(field)] }] : []);
  if (draft.length) {
    try {
      await inStore((store) => store.put(draft, location.pathname));
      sessionStorage.setItem(NAME, location.pathname);
    } catch {
      // The draft could not be stored, so the page is not reloaded.
      return;
    }
  }
  location.reload();
}

// By the time of this event, the page's other modules have run and are listening for changes.
addEventListener("DOMContentLoaded", async () => {
  if (!sessionStorage.getItem(NAME)) return;
  sessionStorage.removeItem(NAME);
  const draft = await inStore((store) => {
    const request = store.get(location.pathname);
    store.clear();
    return request;
  });
  const fields = document.querySelectorAll(FIELDS);
  for (const { place, name, value } of draft ?? []) {
    const field = fields[place];
    if (field?.name !== name) continue;
    if (field.options && ![...field.options].some((option) => option.value === value)) continue;
    field[propertyOf(field)] = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
});
