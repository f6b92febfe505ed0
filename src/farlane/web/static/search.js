// The players find a place by its name or its hex. The referee has find.js instead.
import { viewer, visit } from "./camera.js";
import { report } from "./gestures.js";
import { onKey } from "./keys.js";
import { ask } from "./live.js";

const form = document.getElementById("search");
const input = form?.querySelector("input");
const matches = form?.querySelector(".matches");

const made = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function close() {
  input.value = "";
  matches.replaceChildren();
  viewer.focus({ preventScroll: true });
}

function offer({ name, hex, at }) {
  const button = Object.assign(made("button", name), { type: "button" });
  button.append(made("small", hex));
  button.onclick = () => {
    close();
    visit(at);
    report("pick", { spot: at });
  };
  return button;
}

async function search() {
  const words = input.value.trim();
  let found = [];
  try {
    if (words) found = (await (await ask(`search?${new URLSearchParams({ words })}`)).json()).map(offer);
  } catch (error) {
    found = [made("p", error.message)];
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
  const stops = [input, ...matches.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") close();
  if (!step) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});
if (form) onKey("/", () => input.focus());
