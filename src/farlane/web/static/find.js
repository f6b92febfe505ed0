// The Find box, which is the same on every page of a campaign.
import { element } from "./elements.js";
import { onKey } from "./keys.js";
import { choose, chosenIn, moveByArrow } from "./listbox.js";
import { ask } from "./live.js";
import { show } from "./show.js";

const PAUSE_MS = 90;

const dialog = element("dialog", { id: "find" });
dialog.setAttribute("aria-label", "Find");
dialog.innerHTML = `
  <form class="row" role="search">
    <input role="combobox" aria-label="Find anything" aria-controls="found" aria-expanded="false" aria-autocomplete="list"
      placeholder="Find anything" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go">
    <button type="button">Close</button>
  </form>
  <p class="hint" role="status"></p>
  <div id="found" role="listbox" aria-label="What was found" tabindex="0" hidden></div>`;
const [input, status, list] = ["input", "[role=status]", "#found"].map((part) => dialog.querySelector(part));
let latest, timer;

function offer(html, message) {
  list.innerHTML = html;
  const note = list.querySelector("[data-status]");
  note?.remove();
  status.textContent = message ?? note?.textContent;
  list.hidden = !list.children.length;
  list.scrollTop = 0;
  input.setAttribute("aria-expanded", !list.hidden);
  choose(input, list, list.querySelector("[role=option]"));
}

function search(kind = "") {
  clearTimeout(timer);
  timer = undefined;
  const mine = ask(`find?${new URLSearchParams({ words: input.value.slice(0, 400), kind })}`)
    .then((response) => response.text())
    .then((html) => mine === latest && offer(html), (error) => offer("", error.message));
  return (latest = mine);
}

function open() {
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
  input.select();
  search();
}

function take(option) {
  if (option.dataset.kind) {
    input.focus();
    return search(option.dataset.kind);
  }
  dialog.close();
  show(option.getAttribute("href"), { text: option.dataset.text, name: option.querySelector("b").textContent });
}

// Enter may come before the results of the last letter.
async function takeChosen() {
  await (timer ? search() : latest);
  if (dialog.open && chosenIn(list)) take(chosenIn(list));
}

input.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  takeChosen();
});
dialog.addEventListener("keydown", (event) => {
  if (event.target === list && event.key === "Enter") takeChosen();
  else if (!event.target.matches("button")) moveByArrow(event, list);
});
dialog.addEventListener("click", (event) => {
  const option = event.target.closest("[role=option]");
  if (event.target === dialog || event.target.matches("button")) dialog.close();
  if (!option || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  take(option);
});
document.addEventListener("click", ({ target }) => target.closest("[data-find]") && open());
if (document.querySelector("[data-find]")) onKey("/", open);
