// In the form for a foe, an empty box shows what it would be on the one that they start from.
const SHOWN = ["combat", "stamina", "toughness", "reactions", "speed", "luck", "weapon"];

const startOf = (foe) => foe.querySelector("select").selectedOptions[0].dataset;
const boxOf = (foe, name) => foe.querySelector(`[name$=".${name}"]`);

function show(foe) {
  const start = startOf(foe);
  const details = foe.querySelector("fieldset");
  details.hidden = details.disabled = "ownSheet" in start;
  for (const box of details.querySelectorAll("input")) {
    const name = box.name.split(".")[1];
    if (SHOWN.includes(name)) box.placeholder = start[name] || "Rolled";
  }
}

function showAll() {
  document.querySelectorAll("[data-foe]").forEach(show);
}

document.addEventListener("change", ({ target }) => {
  const foe = target.matches("[name$='.like']") && target.closest("[data-foe]");
  if (!foe) return;
  show(foe);
  const [number, name] = [boxOf(foe, "number"), boxOf(foe, "name")];
  if (!number) return;
  const single = "single" in startOf(foe);
  if (single || !number.value) number.value = 1;
  if (single && name.value === name.defaultValue) name.value = "";
});
document.addEventListener("refreshed", showAll);
showAll();
