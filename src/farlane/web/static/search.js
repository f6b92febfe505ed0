// The players find a place by its name or its hex. The referee has find.js instead.
import { viewer, visit } from "./camera.js";
import { element } from "./elements.js";
import { report } from "./gestures.js";
import { onKey } from "./keys.js";
import { focusByArrow } from "./listbox.js";
import { ask } from "./live.js";

const form = document.getElementById("search");
const input = form?.querySelector("input");
const matches = form?.querySelector(".matches");


function close() {
  input.value = "";
  matches.replaceChildren();
  viewer.focus({ preventScroll: true });
}

function offer({ name, hex, at, feature }) {
  const button = element("button", { type: "button", textContent: name });
  button.append(element("small", { textContent: hex }));
  button.onclick = () => {
    close();
    visit(at);
    report("pick", { spot: at, feature });
  };
  return button;
}

async function search() {
  const words = input.value.trim();
  let found = [];
  try {
    if (words) found = (await (await ask(`search?${new URLSearchParams({ words })}`)).json()).map(offer);
  } catch (error) {
    found = [element("p", { textContent: error.message })];
  }
  if (words === input.value.trim()) matches.replaceChildren(...found);
}

input?.addEventListener("input", search);
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  matches.querySelector("button")?.click();
});
form?.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  else focusByArrow(event, [input, ...matches.querySelectorAll("button")]);
});
if (form) onKey("/", () => input.focus());
