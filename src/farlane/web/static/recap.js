// The story so far, shown when asked for, and by itself when play starts again after a break.
import { ask } from "./live.js";
import { tell } from "./toast.js";

const dialog = document.getElementById("recap");
// By the campaign's name alone, as the key before it in the address can change.
const key = `last-open ${location.pathname.split("/").at(-2)}`;

async function show(address) {
  const response = await ask(address);
  if (response.status === 204) return;
  document.getElementById("recap-text").innerHTML = await response.text();
  if (!dialog.open) dialog.showModal();
}

function arrive() {
  const last = Number(localStorage.getItem(key));
  note();
  // Whoever is at the table is told of a lost connection by the page's own polling.
  show(`recap?away=${last ? Math.max(0, Math.round((Date.now() - last) / 1000)) : ""}`).catch(() => {});
}

const note = () => localStorage.setItem(key, Date.now());

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-recap]")) show("recap").catch((error) => tell(error.message, true));
});
dialog.querySelector("button").addEventListener("click", () => dialog.close());
// The page's shortcuts must not play behind it.
dialog.addEventListener("keydown", (event) => event.stopPropagation());

if ("afterABreak" in dialog.dataset) {
  arrive();
  document.addEventListener("refreshed", note);
  // A tab may be left open from one evening to the next.
  document.addEventListener("visibilitychange", () => document.hidden || arrive());
}
