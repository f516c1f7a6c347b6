// Around the page: its name in the address and the bar, the sidebar, and the theme.

import { find } from "./dom.js";

const LINKS = [...find(document, ".site-bar nav", HTMLElement).querySelectorAll("a")];
const LOADING = find(document, ".site-loading", HTMLElement);

/** The page that an address names, if any. @param {string} address */
export const pageIn = (address) => LINKS.find(({ hash }) => hash === new URL(address).hash)?.hash.slice(1);

/** @param {string} page @param {boolean} hasSidebar */
export function markPage(page, hasSidebar) {
  document.body.classList.toggle("has-side", hasSidebar);
  for (const link of LINKS) {
    if (link.hash === `#${page}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

export function offerSidebar() {
  const opener = find(document, ".opens-side", HTMLButtonElement);
  const wide = matchMedia("(width >= 900px)");
  /** @param {boolean} isOpen */
  const set = (isOpen) => {
    opener.setAttribute("aria-expanded", `${isOpen}`);
    document.body.classList.toggle("with-side", isOpen);
  };
  opener.onclick = () => set(!document.body.classList.contains("with-side"));
  wide.onchange = () => set(wide.matches);
  addEventListener("hashchange", () => wide.matches || set(false));
  set(wide.matches);
}

/**
 * The device's theme, until the visitor picks the other.
 * @param {import("./store.js").Store} store @param {(isDark: boolean) => void} setDark
 */
export async function offerThemes(store, setDark) {
  const button = find(document, ".theme", HTMLButtonElement);
  const device = matchMedia("(prefers-color-scheme: dark)");
  let chosen = await store.fact("theme");
  const isDark = () => (chosen ? chosen === "dark" : device.matches);
  const apply = () => {
    button.setAttribute("aria-pressed", `${isDark()}`);
    setDark(isDark());
  };
  button.onclick = () => {
    chosen = isDark() === device.matches ? (isDark() ? "light" : "dark") : "";
    store.setFact("theme", chosen);
    apply();
  };
  device.onchange = apply;
  apply();
}

/** How far Python has come. @param {number | undefined} share None once it is there, or cannot be. */
export function showLoading(share) {
  LOADING.hidden = share === undefined;
  find(LOADING, "progress", HTMLProgressElement).value = share ?? 0;
  find(LOADING, "b", HTMLElement).textContent = `${Math.floor(100 * (share ?? 0))}%`;
}

/** @param {"meanwhile" | "kept" | undefined} name */
export function remarkOnLoading(name) {
  for (const remark of LOADING.querySelectorAll("span[data-remark]"))
    remark.toggleAttribute("hidden", remark.getAttribute("data-remark") !== name);
}

/** In answer to a press that can have no other effect yet. */
export function pointAtLoading() {
  LOADING.animate({ boxShadow: ["0 0 0 6px var(--follow)", "0 0 0 0 var(--follow)"] }, 900);
}
