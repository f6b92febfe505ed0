// The table editor: effects from the menu or from a guess, and new rows.
document.addEventListener("change", ({ target: menu }) => {
  if (!menu.matches("[data-effect]") || !menu.value) return;
  const effects = menu.nextElementSibling;
  effects.value = [effects.value.trim(), menu.value].filter(Boolean).join("; ");
  menu.value = "";
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-add-row]")) return;
  const rows = target.form.querySelector(".table-rows");
  rows.insertAdjacentHTML("beforeend", target.form.querySelector("template").innerHTML.replaceAll("KEY", `new${rows.children.length}`));
  rows.lastElementChild.querySelector("input").focus();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-guess]")) return;
  const effects = target.closest(".table-row").querySelector(".effects > input");
  effects.value = target.dataset.guess;
  effects.dispatchEvent(new Event("input", { bubbles: true }));
  effects.focus();
});

// Another way to read the columns gives other rows.
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-reread]")) target.form.requestSubmit(target.form.querySelector("[formaction^='preview/']"));
});
