// Names are links but not Tab stops, of which there would be hundreds. N steps through them instead.
import { onKey } from "./keys.js";
import "./show.js";

function step(by) {
  const region = document.activeElement.closest("#panel, #feed, #book") ?? document.querySelector("#feed, main");
  const names = [...region.querySelectorAll("a.name")].filter((name) => name.offsetParent && !name.closest("details:not([open])"));
  // The story is read from its newest line, and anything else from the top.
  if (region.matches("#feed, #book")) names.reverse();
  const at = names.indexOf(document.activeElement);
  names.at(at < 0 ? 0 : (at + by) % names.length)?.focus();
}

onKey("n", () => step(1));
onKey("N", () => step(-1));
