// A phone shows either what is happening now or one tab, under a bar that switches between them.
import { asked } from "./elements.js";
import { scene } from "./geometry.js";
import { query } from "./live.js";

const screen = document.querySelector(".screen");
const address = () => `${query().get("tab")} ${query().get("at")}`;
let last = { address: address(), place: scene().ship, asked: asked() };

const showView = (view) => (screen.dataset.view = view);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-show=now]")) showView("now");
  else if (target.closest("#tabs a")) showView("tab");
});

// Buying cargo while a question waits keeps the tab. A new question, or a trip, brings the story back.
document.addEventListener("refreshed", () => {
  const now = { address: address(), place: scene().ship, asked: asked() };
  if (now.place !== last.place || (now.asked && now.asked !== last.asked)) showView("now");
  else if (now.address !== last.address) showView("tab");
  last = now;
});

showView(["tab", "at", "imported"].some((key) => query().has(key)) ? "tab" : "now");
