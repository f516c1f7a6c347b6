// Where a tab keeps its work. It goes when the tab is closed, and never enters an address.

const WORK = "gbviz.work";
const TABLE = "gbviz.table";
const PROGRESS = "gbviz.progress";
const MOST_IN_TAB = 2e6; // characters; a larger table goes to the browser's database
const KEPT_MS = 24 * 3600e3;

export const sharedLink = () => location.hash.match(/^#lesson=(.*)/s)?.[1] ?? null;

export const hasSavedWork = () => Boolean(sessionStorage.getItem(WORK) || sharedLink() !== null);

export async function saved() {
  const table = sessionStorage.getItem(TABLE);
  const large = table?.startsWith("@") && (await database((store) => store.get(table)));
  return {
    work: sessionStorage.getItem(WORK),
    table: large ? large.table : table,
    progress: localStorage.getItem(PROGRESS),
  };
}

export async function save({ work, table, progress }) {
  if (progress) localStorage.setItem(PROGRESS, progress);
  if (table) {
    const previous = sessionStorage.getItem(TABLE);
    const key = `@${Date.now()}`;
    if (table.length > MOST_IN_TAB) await database((store) => store.put({ table }, key));
    sessionStorage.setItem(TABLE, table.length > MOST_IN_TAB ? key : table);
    if (previous?.startsWith("@")) database((store) => store.delete(previous));
    if (table.length > MOST_IN_TAB) database((store) => store.delete(IDBKeyRange.upperBound(`@${Date.now() - KEPT_MS}`)));
  }
  if (work) sessionStorage.setItem(WORK, work);
}

function database(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("gbviz");
    opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("tables", "readwrite");
      const asked = request(transaction.objectStore("tables"));
      Object.assign(transaction, { oncomplete: () => resolve(asked.result), onabort: reject });
    };
  });
}
