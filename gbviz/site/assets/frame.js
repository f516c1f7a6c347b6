// Around the page: its name in the address and the bar, the sidebar, and the theme.

import { find } from "./dom.js";
import { ifAllowed } from "./storage.js";

const THEME = "gbviz-theme"; // not part of the work, so it is not forgotten with that
const LINKS = [...find(document, ".site-bar nav", HTMLElement).querySelectorAll("a")];

/** The page that an address names, if any. @param {string} address */
export const pageIn = (address) => LINKS.find(({ hash }) => hash === new URL(address).hash)?.hash.slice(1);

/** @param {string} page */
export function markPage(page) {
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

/** The device's theme, until the visitor picks the other. @param {(isDark: boolean) => void} setDark */
export function offerThemes(setDark) {
  const button = find(document, ".theme", HTMLButtonElement);
  const device = matchMedia("(prefers-color-scheme: dark)");
  let chosen = ifAllowed(() => localStorage.getItem(THEME));
  const isDark = () => (chosen ? chosen === "dark" : device.matches);
  const apply = () => {
    button.setAttribute("aria-pressed", `${isDark()}`);
    setDark(isDark());
  };
  button.onclick = () => {
    chosen = isDark() === device.matches ? (isDark() ? "light" : "dark") : "";
    ifAllowed(() => localStorage.setItem(THEME, chosen ?? ""));
    apply();
  };
  device.onchange = apply;
  apply();
}
