// The chart alone. No one is at a television's keys, so it keeps the ship in sight by itself.
import { fit, redraw, reveal, viewer, visit } from "./camera.js";
import { scene } from "./geometry.js";
import "./gestures.js";

const SMALLEST = 0.45; // a larger chart is shown round the ship, so that its names can be read

function frame() {
  fit();
  if (viewer.dataset.scale < SMALLEST) visit(scene().ship);
}

let ship = scene().ship;
document.addEventListener("refreshed", () => {
  redraw();
  if (scene().ship !== ship) reveal([(ship = scene().ship)]);
});
addEventListener("resize", frame);
frame();
