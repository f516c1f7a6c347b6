// The tables that outlast a tab, in the browser's database. They never leave the device but for
// the memory of the app's server.

/** @typedef {{text: string, parts: string[]}} StoredTable */

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const opening = indexedDB.open("gbviz-tables");
  opening.onupgradeneeded = () => ["tables", "parts"].map((name) => opening.result.createObjectStore(name));
  return result(opening);
}

/**
 * All of `use` happens, or none of it.
 * @template T @param {(tables: IDBObjectStore, parts: IDBObjectStore) => Promise<T>} use
 */
async function transact(use) {
  try {
    const transaction = (await (connection ??= connect())).transaction(["tables", "parts"], "readwrite");
    const ended = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    const using = use(transaction.objectStore("tables"), transaction.objectStore("parts"));
    using.catch(() => transaction.error ?? transaction.abort());
    return (await Promise.all([using, ended]))[0];
  } catch (error) {
    connection = undefined; // a browser may close it while the device sleeps
    throw error;
  }
}

/** @template T What the store holds. @param {IDBObjectStore} store @returns {Promise<[string, T][]>} */
async function entries(store) {
  const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return keys.map((key, i) => [String(key), values[i]]);
}

/** Every record by its key, and which of them are tables. */
export const readAll = () =>
  transact(async (tables, parts) => {
    /** @type {[string, StoredTable][]} */
    const stored = await entries(tables);
    /** @type {[string, string][]} */
    const texts = await entries(parts);
    const records = Object.fromEntries(stored.map(([key, { text }]) => [key, text]));
    return { tables: stored.map(([key]) => key), records: { ...records, ...Object.fromEntries(texts) } };
  });

/**
 * Adds and deletes tables, and then keeps just the parts that some table needs.
 * @param {[string, string[]][]} added Each one's key and parts.
 * @param {string[]} deleted
 * @param {Record<string, string>} records
 */
export const write = (added, deleted, records) =>
  transact(async (tables, parts) => {
    for (const key of deleted) tables.delete(key);
    for (const [key, needs] of added) tables.put({ text: records[key], parts: needs }, key);
    /** @type {[StoredTable[], IDBValidKey[]]} */
    const [stored, keys] = await Promise.all([result(tables.getAll()), result(parts.getAllKeys())]);
    const [needed, present] = [new Set(stored.flatMap((table) => table.parts)), new Set(keys.map(String))];
    for (const key of present) if (!needed.has(key)) parts.delete(key);
    for (const key of needed) if (!present.has(key) && key in records) parts.put(records[key], key);
  });

export const clear = () => transact(async (...stores) => stores.map((store) => store.clear()));
