// Shows a first visitor round the play screen. Play can go on beside it.
import { setQuery } from "./live.js";

const SEEN = "shown round";
const tour = document.getElementById("tour");
const stops = [...tour.querySelectorAll("[data-part]")];
const next = tour.querySelector("[data-tour=next]");
const leave = tour.querySelector("[data-tour=end]");
let at;

function show(number) {
  at = number;
  tour.hidden = !stops[at];
  for (const stop of stops) stop.hidden = stop !== stops[at];
  document.body.dataset.touring = stops[at]?.dataset.part ?? "";
  const last = at === stops.length - 1;
  next.textContent = last ? "Start playing" : "Next";
  leave.hidden = last;
  if (tour.hidden) localStorage.setItem(SEEN, "yes");
}

const end = () => tour.hidden || show(stops.length);

next.addEventListener("click", () => show(at + 1));
leave.addEventListener("click", end);
document.addEventListener("submit", end);
document.addEventListener("keydown", ({ key }) => key === "Escape" && end());

// Help asks with a fragment, since the page's links would all carry a query on.
if (location.hash === "#tour" || ("new" in tour.dataset && !localStorage.getItem(SEEN))) {
  setQuery({}); // drops the fragment
  show(0);
  next.focus();
}
