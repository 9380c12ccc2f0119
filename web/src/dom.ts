// Typed access to the page. Text only ever enters it as `textContent` or a value, never as markup.

import { effect } from "@preact/signals-core";

export function element<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
  return button;
}

/** Keeps an element's text equal to `text()`. */
export function showText(id: string, text: () => string | undefined): void {
  const target = element(id, HTMLElement);
  effect(() => {
    const wanted = text() ?? "";
    // A screen reader speaks a live region at every write.
    if (target.textContent !== wanted) target.textContent = wanted;
  });
}

/** Shows an element only while `wanted()` holds. */
export function showWhile(id: string, wanted: () => boolean): void {
  const target = element(id, HTMLElement);
  effect(() => {
    target.hidden = !wanted();
  });
}

/** Lets a button act only while `wanted()` holds. It keeps the focus, which `disabled` would lose. */
export function enableWhile(id: string, wanted: () => boolean): void {
  const button = element(id, HTMLButtonElement);
  effect(() => {
    button.ariaDisabled = String(!wanted());
  });
}

/** Marks an element as busy while `busy()` holds. The style sheet shows that after a moment. */
export function showBusy(id: string, busy: () => boolean): void {
  const target = element(id, HTMLElement);
  effect(() => {
    target.ariaBusy = String(busy());
  });
}
