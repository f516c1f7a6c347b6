// Offers a field's known values under it. A datalist would hide those unlike the present text.

/** @param {HTMLElement} root @param {(field: HTMLInputElement) => string[]} choicesOf */
export function offerChoices(root, choicesOf) {
  const menu = Object.assign(document.createElement("div"), { className: "choices", popover: "manual" });
  root.append(menu);
  const close = () => menu.isConnected && menu.hidePopover();

  root.addEventListener("click", ({ target: field }) => {
    const choices = field.matches("input") ? choicesOf(field) : [];
    if (!choices.length) return;
    const buttons = choices.map((text) => {
      const button = Object.assign(document.createElement("button"), { textContent: text, tabIndex: -1 });
      button.onclick = () => {
        field.value = text;
        field.dispatchEvent(new Event("change", { bubbles: true }));
        field.blur();
      };
      return button;
    });
    menu.replaceChildren(...buttons);
    menu.showPopover();
    const { left, top, bottom } = field.getBoundingClientRect();
    const fits = bottom + menu.offsetHeight < innerHeight;
    menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${fits ? bottom : Math.max(0, top - menu.offsetHeight)}px`;
  });
  menu.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps focus
  for (const type of ["focusout", "keydown"]) root.addEventListener(type, close);
}
