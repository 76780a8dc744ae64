// The browser's copy of the work: small entries in Web Storage, and large files in IndexedDB. See docs/formats.md.
// Memory holds both as well, so that a lost connection loses nothing even where storage is off.

const WORK = "logit-lab work", EPOCH = "logit-lab epoch", FILES = "logit-lab files";
const troubles = {};
const inMemory = new Map();
let entries = null;

function attempt(part, action) {
  try {
    action();
    delete troubles[part];
  } catch (error) {
    noteTrouble(part, error);
  }
}

function noteTrouble(part, error) {
  troubles[part] = error?.name === "QuotaExceededError" ? "full" : "off";
}

// "Forget my work" changes the epoch, which also disowns the copy in a closed tab that is reopened.
function read(storage) {
  const kept = JSON.parse(storage.getItem(WORK));
  return kept?.epoch === localStorage.getItem(EPOCH) ? kept.entries : null;
}

function write(storage, entries) {
  storage.setItem(WORK, JSON.stringify({ epoch: localStorage.getItem(EPOCH), entries }));
}

function recall() {
  if (!entries) attempt("entries", () => (entries = read(sessionStorage) ?? read(localStorage)));
  return entries ?? {};
}

// The tab keeps all its entries. The copy that tabs share gets only this tab's changes, the latest last.
let shared = null;

function remember(latest) {
  shared ??= recall();
  entries = latest;
  attempt("entries", () => {
    write(sessionStorage, latest);
    const all = read(localStorage) ?? {};
    for (const name of new Set([...Object.keys(shared), ...Object.keys(latest)])) {
      const isChanged = JSON.stringify(shared[name]) !== JSON.stringify(latest[name]);
      if (isChanged) delete all[name];
      if (name in latest && !(name in all)) all[name] = latest[name];
    }
    write(localStorage, all);
    if (Object.keys(shared).some((name) => !(name in latest))) dropUnusedFiles(JSON.stringify(all));
    shared = latest;
  });
}

function inDatabase(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(FILES);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(FILES, mode);
      const request = action(transaction.objectStore(FILES));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

async function putFile(id, blob, lasting) {
  inMemory.set(id, blob);
  if (!lasting) return;
  try {
    await inDatabase("readwrite", (files) => files.put(blob, id));
  } catch (error) {
    noteTrouble(id, error);
  }
}

async function getFile(id) {
  return inMemory.get(id) ?? (await inDatabase("readonly", (files) => files.get(id)).catch(() => undefined));
}

async function dropUnusedFiles(used) {
  for (const id of await inDatabase("readonly", (files) => files.getAllKeys()).catch(() => [])) {
    if (!used.includes(id)) await inDatabase("readwrite", (files) => files.delete(id));
  }
}

function trouble() {
  const used = JSON.stringify(entries);
  return troubles.entries ?? Object.entries(troubles).find(([id]) => used.includes(id))?.[1] ?? "";
}

async function forget() {
  attempt("entries", () => {
    localStorage.removeItem(WORK);
    localStorage.setItem(EPOCH, String(Date.now()));
  });
  await dropUnusedFiles("");
  startAfresh();
}

function startAfresh() {
  entries = null;
  globalThis.logitLab.remember = () => {};
  attempt("entries", () => sessionStorage.removeItem(WORK));
  location.replace(location.pathname);
}

addEventListener("storage", (event) => event.key === EPOCH && startAfresh());

globalThis.logitLab = { remember, trouble, forget, putFile, getFile };
