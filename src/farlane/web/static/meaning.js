// What a control would do, in words that can be compared after its region has been replaced.
import { formKey } from "./memory.js";

// Playing on by default tactics is the same whatever is being asked.
export const isAnswer = (form) => Boolean(form?.matches(".question form:not([action$=play-round], [action$=play-fight])"));

function formMeaning(form) {
  // Some forms name their thing only by its number in a list, so its title and its text count too.
  const title = form.closest("details, li")?.querySelector(":scope > summary, :scope > span")?.textContent;
  const texts = "auto" in form.dataset ? [] : [...form.querySelectorAll("textarea")].map((box) => box.defaultValue);
  const names = [...form.elements].map((control) => control.name);
  return [formKey(form), form.className, title, names, texts].join("|");
}

export function meaningOf(control) {
  const label = control.getAttribute("aria-label") ?? (control.querySelector("b") ?? control).textContent;
  return [control.form && formMeaning(control.form), control.name, label.trim()].join("|");
}

// The same form on the page as it is now, if it is still there.
export function currentForm(form) {
  if (form.isConnected) return form;
  const meaning = formMeaning(form);
  return [...document.forms].find((each) => formMeaning(each) === meaning);
}

export function isStillOffered(form, submitter) {
  const current = currentForm(form);
  if (!current || !submitter) return Boolean(current);
  return [...current.querySelectorAll("button")].some((button) => meaningOf(button) === meaningOf(submitter));
}
