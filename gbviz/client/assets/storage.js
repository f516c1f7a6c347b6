// The browser's storage, as gbviz names it.

/**
 * Starts the keys of what belongs to one address. Several sites, each opening on its own lesson,
 * may share an origin and so its storage.
 */
export const HERE = document.documentElement.classList.contains("gb-site")
  ? `gbviz.${new URL(".", location.href).pathname}.`
  : "gbviz.";

/** A browser may refuse storage altogether. @template T @param {() => T} use */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
