// The list of tables under Roll dice, which follows what is typed.
import { focusByArrow } from "./listbox.js";
import { ask } from "./live.js";

const DICE = /^\s*([/!]r(oll)?\s*)?[\s(-]*(\d*d[\d%]|\d+\s*df?(?![a-wyz])|[\d\s(]*$)/i;
let browsing = false;

async function list() {
  const form = document.querySelector(".roller");
  if (!form) return;
  const [picker, typed] = [form.querySelector(".table-picker"), form.elements.what.value];
  const words = DICE.test(typed) ? "" : typed;
  form.querySelector("[data-more-tables]").setAttribute("aria-expanded", browsing);
  if (!words && !browsing) return (picker.hidden = true);
  const html = await ask(`table-picker?${new URLSearchParams({ words, typed })}`).then((response) => response.text(), () => "");
  if (typed !== form.elements.what.value || (!picker.hidden && picker.dataset.html === html)) return;
  picker.innerHTML = picker.dataset.html = html;
  picker.hidden = false;
}

document.addEventListener("input", ({ target }) => target.matches("[data-tables]") && list());
document.addEventListener("refreshed", list);
document.addEventListener("click", ({ target }) => {
  if (target.closest(".table-picker [name=pick]")) browsing = false;
  if (!target.matches("[data-more-tables]")) return;
  browsing = !browsing;
  // Typing now searches the list. On a phone, the keyboard would cover it.
  if (browsing && matchMedia("(pointer: fine)").matches) target.form.elements.what.focus();
  list();
});
document.addEventListener("keydown", (event) => {
  const form = event.target.closest(".roller");
  if (form) focusByArrow(event, [...form.querySelectorAll("[data-tables], .table-picker:not([hidden]) [name=pick]")]);
});
