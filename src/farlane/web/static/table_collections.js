// The preview of many tables: a tick for a whole group, and a count on the button.
const ticksIn = (part) => [...part.querySelectorAll("[name^='take-']:enabled")];

function showTicks(preview) {
  for (const group of preview.querySelectorAll("[data-ticks]")) {
    const ticks = ticksIn(group);
    const on = ticks.filter((tick) => tick.checked).length;
    const all = group.querySelector("[data-tick-all]");
    all.checked = all.defaultChecked = on > 0 && on === ticks.length;
    all.indeterminate = on > 0 && on < ticks.length;
  }
  const count = ticksIn(preview).filter((tick) => tick.checked).length;
  const button = preview.querySelector("[data-bring]");
  if (button) button.textContent = `Bring in ${count} table${count === 1 ? "" : "s"}`;
}

// A group's tick never replaces a table that the user has changed. Each of those is ticked by itself.
function tickGroup(group) {
  const ticks = ticksIn(group);
  const safe = ticks.filter((tick) => tick.dataset.state !== "differs");
  const wanted = safe.some((tick) => !tick.checked);
  for (const tick of wanted ? safe : ticks) tick.checked = wanted;
}

// Pictures and a program's own files could be more than can be sent.
function keepLikelyFiles(input) {
  const kept = new DataTransfer();
  for (const file of input.files) {
    if (!/^(image|audio|video)\//.test(file.type) && !file.webkitRelativePath.includes("/.")) kept.items.add(file);
  }
  if (kept.files.length && kept.files.length < input.files.length) input.files = kept.files;
  const most = Number(input.dataset.most);
  input.setCustomValidity(input.files.length > most ? `That is more than ${most.toLocaleString("en")} files. Choose a smaller folder.` : "");
}

document.addEventListener("previewed", ({ target }) => showTicks(target));
document.addEventListener("change", ({ target }) => {
  if (target.matches("[webkitdirectory]")) keepLikelyFiles(target);
  if (target.matches("[data-tick-all]")) tickGroup(target.closest("[data-ticks]"));
  if (target.closest("[data-ticks]")) showTicks(target.closest(".preview"));
});
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-none]")) return;
  const preview = target.closest(".preview");
  for (const tick of ticksIn(preview)) tick.checked = false;
  showTicks(preview);
});
