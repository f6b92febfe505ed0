// Selecting on the chart, and showing the route that the user is weighing.
import { fit, redraw, reveal, viewer } from "./camera.js";
import { scene } from "./geometry.js";
import "./gestures.js";
import { go, query } from "./live.js";
import "./names.js";
import "./search.js";
import { tell } from "./toast.js";

let ship = scene().ship;
let bounds = `${scene().bounds}`;
let path;

function showRoute(card) {
  for (const each of document.querySelectorAll("[data-path]")) each.classList.toggle("shown", each === card);
  path = card?.dataset.path;
  redraw({ path });
}

// The Trade tab has something to say of any port, so it stays open.
const tabFor = () => (query().get("tab") === "trade" ? "trade" : "");

async function select({ spot, feature }) {
  // So that Back returns to the place before, and does not leave the campaign.
  if (query().get("at") !== spot) history.pushState(null, "", location.href);
  await go({ tab: tabFor(), at: spot, feature, orbit: "", moon: "" });
  if (path) reveal(path.split(" "));
}

// From the chart, Enter goes straight to setting out for the selected place.
viewer.addEventListener("keydown", ({ key }) => {
  if (key === "Enter" && !viewer.classList.contains("tooled")) document.querySelector("#panel .route.shown button.primary")?.focus();
});

viewer.addEventListener("pick", ({ detail }) => viewer.dataset.gesture || detail.open || select(detail));
viewer.addEventListener("cursor", ({ detail }) => go({ tab: tabFor(), at: detail, orbit: "", moon: "" }));

document.addEventListener("click", ({ target }) => {
  const meaning = target.closest("[data-meaning]")?.dataset.meaning;
  if (meaning) tell(meaning);
  const orbit = target.closest("[data-orbit]")?.dataset.orbit;
  if (orbit) go({ orbit, moon: "" });
});

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, ({ target }) => {
    const card = target.closest?.("[data-path]");
    if (card && card.dataset.path !== path) showRoute(card);
  });
}

document.addEventListener("refreshed", () => {
  const cards = [...document.querySelectorAll("[data-path]")];
  showRoute(cards.find((card) => card.dataset.path === path) ?? cards.find((card) => "best" in card.dataset) ?? cards[0]);
  if (`${scene().bounds}` !== bounds) fit();
  bounds = `${scene().bounds}`;
  if (scene().ship !== ship) reveal([(ship = scene().ship)]);
});

if (query().has("at")) reveal([query().get("at")]);
