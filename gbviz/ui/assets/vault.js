// Where a tab keeps its work. It goes when the tab is closed, and never enters an address.

const WORK = "gbviz.work";
const TABLE = "gbviz.table";
const PROGRESS = "gbviz.progress";
const MOST_IN_TAB = 2e6; // characters; a larger table goes to the browser's database
const KEPT_MS = 24 * 3600e3;

let ownKey; // in the database. One from before this page loaded may be a duplicated tab's too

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
  if (progress) saveProgress(JSON.parse(progress));
  if (table) {
    const key = `@${Date.now()}`;
    if (table.length > MOST_IN_TAB) await database((store) => store.put({ table }, key));
    sessionStorage.setItem(TABLE, table.length > MOST_IN_TAB ? key : table);
    const previous = ownKey;
    ownKey = table.length > MOST_IN_TAB ? key : undefined;
    if (previous && previous !== key) database((store) => store.delete(previous));
    if (table.length > MOST_IN_TAB) database((store) => store.delete(IDBKeyRange.upperBound(`@${Date.now() - KEPT_MS}`)));
  }
  if (work) sessionStorage.setItem(WORK, work);
}

/** Tabs share one record, so for each skill the one with more tries stands. */
function saveProgress(own) {
  const record = JSON.parse(localStorage.getItem(PROGRESS)) ?? {};
  for (const [skill, tally] of Object.entries(own)) if (!(record[skill]?.[1] > tally[1])) record[skill] = tally;
  localStorage.setItem(PROGRESS, JSON.stringify(record));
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
