// Typing [[ in a box for writing offers names to complete it.
import { element } from "./elements.js";
import { choose, chosenIn, moveByArrow } from "./listbox.js";
import { ask } from "./live.js";

const OPEN_BRACKETS = /\[\[([^[\]\n]{0,60})$/;

const list = element("div", { id: "completions" });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Names");
let box;

const begun = (area) => area.value.slice(0, area.selectionStart).match(OPEN_BRACKETS)?.[1];

function close() {
  if (box) choose(box, list, null);
  box?.removeAttribute("aria-controls");
  box = undefined;
  list.remove();
}

function complete(option) {
  const [area, typed] = [box, begun(box)];
  close();
  if (typed === undefined) return;
  const end = area.selectionStart;
  area.setRangeText(`${option.dataset.name}]]`, end - typed.length, area.value.startsWith("]]", end) ? end + 2 : end, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

function optionFor({ name, kind }, number) {
  const option = element("div", { id: `completion-${number}`, textContent: `${name} ` });
  option.setAttribute("role", "option");
  option.dataset.name = name;
  option.append(element("small", { textContent: kind }));
  return option;
}

async function offer(area) {
  const words = begun(area);
  if (words === undefined) return close();
  const names = await ask(`names?${new URLSearchParams({ words })}`).then((response) => response.json(), () => []);
  if (begun(area) !== words || document.activeElement !== area) return;
  if (!names.length) return close();
  box = area;
  list.replaceChildren(...names.map(optionFor));
  (area.closest("label") ?? area).after(list);
  area.setAttribute("aria-controls", list.id);
  choose(area, list, list.firstElementChild);
  list.scrollIntoView({ block: "nearest" });
}

document.addEventListener("input", ({ target }) => target.matches("textarea") && offer(target));
// A click elsewhere must land on what was under it, so the list goes only afterwards.
document.addEventListener("click", ({ target }) => (list.contains(target) ? complete(target.closest("[role=option]") ?? chosenIn(list)) : close()));
list.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (!box) return;
  if (event.target !== box || !list.isConnected || begun(box) === undefined) return close();
  if (event.isComposing || moveByArrow(event, list) || !["Enter", "Tab", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") close();
  else complete(chosenIn(list));
});
