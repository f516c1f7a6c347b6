// The keys that drive a player, wherever focus is, unless something else needs them.

/** @type {Record<string, string | undefined>} */
const MOVES = {
  ArrowRight: "next",
  PageDown: "next",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowDown: "nextChapter",
  ArrowUp: "previousChapter",
  Home: "first",
  End: "last",
  f: "present",
  a: "ask",
};
const TEXT = 'input:not([type="checkbox"], [type="radio"], [type="range"], [type="file"]), textarea';
const ARROW_CONTROLS = 'select, [type="range"], [type="radio"], [role="radio"], .scroll, .written';

/** @param {(move: string) => false | void} act False if the move means nothing here. @param {AbortSignal} signal */
export function listenForKeys(act, signal) {
  let isTabbing = false; // a slider reached by Tab keeps its arrows; one that was dragged does not
  const options = { capture: true, signal };
  document.addEventListener("pointerdown", () => (isTabbing = false), options);
  document.addEventListener(
    "keydown",
    (event) => {
      const { key } = event;
      const target = document.activeElement ?? document.body; // the grid may just have let go
      if (key === "Tab") isTabbing = true;
      const move = MOVES[key.length === 1 ? key.toLowerCase() : key]; // Caps Lock may be on
      if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      if (target.closest('[role="dialog"], [role="listbox"], [role="menu"]')) return;
      // A clicker has no Enter, so its keys also end typing on the stage.
      if (key.startsWith("Page") && target.matches(".stage input:not(form *)"))
        /** @type {HTMLElement} */ (target.closest(".stage")).focus();
      else if (target.matches(TEXT)) return;
      if (key.length === 1 && target.matches("input:not([type=range]), select")) return;
      if (isTabbing && !key.startsWith("Page") && target.matches(ARROW_CONTROLS)) return;
      if (["Home", "End"].includes(key) && target.matches(".controls [type=range], .panel [type=range]"))
        return;
      if (act(move) === false) return;
      event.preventDefault();
      event.stopPropagation();
    },
    options,
  );
}
