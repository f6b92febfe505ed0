// Editing by clicking on the chart.
import { redraw, viewer } from "./camera.js";
import { onKey } from "./keys.js";
import { tell } from "./toast.js";

const toggle = document.getElementById("edit-chart");
const toolbox = document.querySelector(".toolbox");
let tool, first;

function hold(spot) {
  first = spot;
  redraw({ at: spot });
}

function take(name) {
  tool = toolbox.querySelector(`[data-tool="${name}"]`);
  for (const each of toolbox.querySelectorAll("[data-tool]")) each.hidden = each !== tool;
  for (const button of toolbox.querySelectorAll("[data-pick]")) button.ariaPressed = button.dataset.pick === name;
  toolbox.hidden = !tool;
  viewer.parentElement.classList.toggle("editing", Boolean(tool));
  toggle.ariaExpanded = Boolean(tool);
  toggle.textContent = tool ? "Done editing" : "Edit chart";
  viewer.dataset.gesture = tool?.dataset.gesture ?? "";
  viewer.classList.toggle("tooled", Boolean(tool));
  hold(null);
}

function use(spots) {
  const form = tool.querySelector("form");
  form.elements.spots.value = spots.join(" ");
  if (tool.dataset.gesture === "ask") tool.querySelector("dialog").showModal();
  else form.requestSubmit();
}

viewer.addEventListener("stroke", ({ detail }) => use(detail));
viewer.addEventListener("pick", ({ detail: { spot, open } }) => {
  const gesture = tool?.dataset.gesture;
  if (!gesture) return;
  if (gesture === "ask" || gesture === "brush") return use([spot]);
  if (open && (gesture === "link" || !first)) return tell("Click on a point.", true);
  if (!first) return hold(spot);
  if (spot !== first) use([first, spot]);
  hold(null);
});

// Once a new faction exists the brush holds it, and not its name, which may change.
const paint = toolbox.querySelector("[data-tool=paint] form");

function showNameBox() {
  paint.querySelector(".new-faction").hidden = paint.querySelector("select").value !== "new";
}

function holdFaction() {
  const [list, name] = [paint.querySelector("select"), paint.querySelector("[name=name]")];
  const isTyped = (option) => Number(option.value) && !option.text.localeCompare(name.value.trim(), "en", { sensitivity: "base" });
  const made = [...list.options].find(isTyped);
  if (made) [list.value, name.value] = [made.value, ""];
  showNameBox();
}

paint.addEventListener("change", showNameBox);
paint.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
document.addEventListener("refreshed", holdFaction);

toggle.onclick = () => take(tool ? null : "add");
for (const button of toolbox.querySelectorAll("[data-pick]")) button.onclick = () => take(button.dataset.pick);
onKey("Escape", () => (first ? hold(null) : take(null)));
