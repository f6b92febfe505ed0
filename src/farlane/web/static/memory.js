// What the user has done to a region that its fresh HTML doesn't know: typing, folds and focus.

const CONTROLS = "input, select, textarea, button, summary, a";

export function isChanged(control) {
  // A box ticked and then unticked looks untouched, but the tick may be on its way.
  if ("unsaved" in control.dataset) return true;
  if (control.type === "checkbox" || control.type === "radio") return control.checked !== control.defaultChecked;
  if (control.type === "file") return control.files.length > 0;
  if (control.tagName === "SELECT") {
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
  }
  return "defaultValue" in control && control.value !== control.defaultValue;
}

export const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];

export const stateOf = (field) => `${field.checked} ${field.value}`;

export function resetField(field) {
  delete field.dataset.unsaved;
  if (field.type === "checkbox" || field.type === "radio") field.checked = field.defaultChecked;
  else if (field.tagName === "SELECT") for (const option of field.options) option.selected = option.defaultSelected;
  else field.value = field.defaultValue;
}

export function formKey(form) {
  const hidden = [...form.querySelectorAll("input[type=hidden]")].map((input) => input.value);
  return [form.getAttribute("action"), ...hidden].join("|");
}

function keyOf(element) {
  const owner = element.form ? formKey(element.form) : element.closest("[data-key]")?.dataset.key;
  const own = element.type === "checkbox" || element.type === "radio" || element.tagName === "BUTTON" ? element.value : "";
  return [owner, element.tagName, element.id || element.name || element.textContent.trim(), own].join("|");
}

// Returns a function that puts it all back once the region has been replaced.
export function remember(region) {
  const typed = new Map([...region.querySelectorAll(CONTROLS)].filter(isChanged).map((old) => [keyOf(old), old]));
  const folds = new Map([...region.querySelectorAll("details[data-key]")].map((fold) => [fold.dataset.key, fold.open]));
  const focused = region.contains(document.activeElement) && keyOf(document.activeElement);
  const answers = [...region.querySelectorAll("form > .error, form > .preview:not(:empty)")];
  const shown = answers.map((answer) => [formKey(answer.parentElement), answer]);
  return () => {
    for (const fold of region.querySelectorAll("details[data-key]")) fold.open = folds.get(fold.dataset.key) ?? fold.open;
    for (const [key, answer] of shown) {
      const form = [...region.querySelectorAll("form")].find((each) => formKey(each) === key);
      form?.querySelector(`:scope > .${answer.className}`)?.remove();
      form?.append(answer);
    }
    for (const control of region.querySelectorAll(CONTROLS)) {
      const key = keyOf(control);
      const old = typed.get(key);
      if (old?.type === "file") control.files = old.files;
      else if (old) Object.assign(control, { value: old.value, checked: old.checked });
      if (old) control.dataset.carried = "";
      if (old && "unsaved" in old.dataset) control.dataset.unsaved = "";
      if (key === focused) control.focus({ preventScroll: true });
    }
    if (focused && !region.contains(document.activeElement)) region.focus({ preventScroll: true });
  };
}
