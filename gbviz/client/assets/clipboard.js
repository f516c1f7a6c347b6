// Browsers offer `navigator.clipboard` only over HTTPS and on localhost, and a classroom has neither.

export function provideClipboard() {
  if (!navigator.clipboard)
    Object.defineProperty(navigator, "clipboard", { value: { writeText: copyBySelecting } });
}

/** @param {string} text */
export async function copyBySelecting(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  getSelection()?.selectAllChildren(document.body); // Safari copies only while something is selected
  const isCopied = document.execCommand("copy");
  getSelection()?.removeAllRanges();
  document.removeEventListener("copy", supply);
  if (!isCopied) throw new Error("The browser would not copy.");
}
