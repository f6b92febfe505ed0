// Shows a first visitor round the play screen. Play can go on beside it.
import { query, setQuery } from "./live.js";

const SEEN = "shown round";
const tour = document.getElementById("tour");
const stops = [...tour.querySelectorAll("[data-part]")];
const next = tour.querySelector("[data-tour=next]");
let at;

function show(number) {
  at = number;
  tour.hidden = !stops[at];
  for (const stop of stops) stop.hidden = stop !== stops[at];
  document.body.dataset.touring = stops[at]?.dataset.part ?? "";
  next.textContent = at === stops.length - 1 ? "Start playing" : "Next";
  if (tour.hidden) localStorage.setItem(SEEN, "yes");
}

const end = () => tour.hidden || show(stops.length);

next.addEventListener("click", () => show(at + 1));
tour.querySelector("[data-tour=end]").addEventListener("click", end);
document.addEventListener("submit", end);
document.addEventListener("keydown", ({ key }) => key === "Escape" && end());

if (query().has("tour") || ("new" in tour.dataset && !localStorage.getItem(SEEN))) {
  setQuery({ tour: "" });
  show(0);
  next.focus();
}
