// Says so when someone else changes a field that is being typed in, since what is typed covers theirs.
import { errorLine } from "./elements.js";
import { fieldsOf, formKey, isChanged } from "./memory.js";

const known = new Map(); // for each field being typed in, the values that this user has seen or sent

const keyOf = (field) => `${formKey(field.form)} ${field.name}`;
const savedValue = (field) =>
  field.tagName === "SELECT" ? ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.text : field.defaultValue;

function warn(field) {
  const label = field.closest("label")?.querySelector("span")?.textContent ?? field.ariaLabel ?? "This";
  const words = `Someone else has just changed ${label} to “${savedValue(field)}”. Saving puts yours in its place.`;
  field.form.querySelector(":scope > .error")?.remove();
  field.form.append(errorLine(words));
}

document.addEventListener("input", ({ target: field }) => {
  if (field.form?.method === "post" && !("auto" in field.form.dataset) && !known.has(keyOf(field))) known.set(keyOf(field), [savedValue(field)]);
});

document.addEventListener("submit", ({ target: form }) => {
  for (const field of fieldsOf(form)) known.get(keyOf(field))?.push(field.value.trim());
});

document.addEventListener("refreshed", () => {
  for (const field of known.size ? [...document.forms].flatMap(fieldsOf) : []) {
    const values = known.get(keyOf(field));
    if (!values) continue;
    if (!isChanged(field)) known.delete(keyOf(field));
    else if (!values.includes(savedValue(field))) {
      warn(field);
      values.push(savedValue(field));
    }
  }
});
