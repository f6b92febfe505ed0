// Text that has been typed but not sent outlasts a reload, or a visit to another page.
import { formKey, isChanged } from "./memory.js";

const SECRECY = "[type=checkbox]:is([name=secret], [name='f.secret'], [name='f.hidden'], [name^='f.withhold.'])";

const secrecyTicks = (form) => [...form.querySelectorAll(SECRECY)];
const keyOf = (box) => `draft ${new URL(".", location).pathname} ${formKey(box.form)} ${box.name}`;
const boxes = (within) => [...within.querySelectorAll("textarea")].filter((box) => box.form && !box.closest("[data-auto]"));

export function forgetDrafts(form) {
  for (const box of boxes(form)) sessionStorage.removeItem(keyOf(box));
}

document.addEventListener("input", ({ target: { form } }) => {
  for (const box of form ? boxes(form) : []) {
    // With what it began as, so that a draft is never laid over text that has changed since.
    const draft = [box.defaultValue, box.value, secrecyTicks(form).filter((tick) => tick.checked).map((tick) => tick.name)];
    if (isChanged(box)) sessionStorage.setItem(keyOf(box), JSON.stringify(draft));
    else sessionStorage.removeItem(keyOf(box));
  }
});

document.addEventListener("refreshed", () => {
  for (const box of boxes(document)) {
    const [began, draft, ticked] = JSON.parse(sessionStorage.getItem(keyOf(box))) ?? [];
    if (began !== box.defaultValue || isChanged(box)) continue;
    box.value = draft;
    for (const tick of secrecyTicks(box.form)) if (ticked.includes(tick.name)) tick.checked = true;
    for (let fold = box; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
});
