// Text that has been typed but not sent outlasts a reload, or a visit to another page.
import { formKey, isChanged } from "./memory.js";

const keyOf = (box) => `draft ${new URL(".", location).pathname} ${formKey(box.form)} ${box.name}`;
const boxes = (within) => [...within.querySelectorAll("textarea")].filter((box) => box.form && !box.closest("[data-auto]"));

export function forgetDrafts(form) {
  for (const box of boxes(form)) sessionStorage.removeItem(keyOf(box));
}

document.addEventListener("input", ({ target: { form } }) => {
  for (const box of form ? boxes(form) : []) {
    // With what it began as, so that a draft is never laid over text that has changed since.
    const draft = [box.defaultValue, box.value, form.elements.secret?.checked];
    if (isChanged(box)) sessionStorage.setItem(keyOf(box), JSON.stringify(draft));
    else sessionStorage.removeItem(keyOf(box));
  }
});

document.addEventListener("refreshed", () => {
  for (const box of boxes(document)) {
    const [began, draft, secret] = JSON.parse(sessionStorage.getItem(keyOf(box))) ?? [];
    if (began !== box.defaultValue || isChanged(box)) continue;
    box.value = draft;
    if (secret) box.form.elements.secret.checked = true;
    for (let fold = box; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
});
