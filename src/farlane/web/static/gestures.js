// Pointer, wheel and keys on the chart. It reports "pick" and "stroke" events, and moves the camera.
import { fit, pan, reveal, toDrawing, toPane, viewer, visit, zoom } from "./camera.js";
import { claimPress } from "./clicks.js";
import { element } from "./elements.js";
import { centre, onChart, scene, spotAt } from "./geometry.js";
import { onKey } from "./keys.js";
import { query } from "./live.js";

const DRAG_PIXELS = 6;
const BRUSH_PIXELS = 3;
const pointers = new Map();
let travelled = 0;
let stroke = null;
let pressed = null; // kept, since the chart may move before the press ends

export const report = (name, detail) => viewer.dispatchEvent(new CustomEvent(name, { detail }));

function hit(event) {
  const point = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-spot]");
  const spot = point?.dataset.spot ?? spotAt(toDrawing(event.clientX, event.clientY));
  return onChart(spot) ? { spot, open: !point && !scene().hexed } : null;
}

function dab(event) {
  const found = hit(event);
  if (!found || found.open || stroke.has(found.spot)) return;
  stroke.add(found.spot);
  const mark = element("i", { className: "dab" });
  [mark.style.left, mark.style.top] = toPane(centre(found.spot)).map((at) => `${at}px`);
  viewer.append(mark);
}

// A quick hand is reported only now and then, so the brush is drawn along the way between.
function brush(from, to) {
  const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const steps = Math.ceil(Math.hypot(dx, dy) / BRUSH_PIXELS);
  for (let step = 1; step <= steps; step++) dab({ clientX: from.clientX + (dx * step) / steps, clientY: from.clientY + (dy * step) / steps });
}

function endStroke() {
  for (const mark of viewer.querySelectorAll(".dab")) mark.remove();
  stroke = null;
}

viewer.addEventListener("pointerdown", (event) => {
  if (event.button === 2) return;
  viewer.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  travelled = pointers.size > 1 ? Infinity : 0;
  pressed = hit(event);
  endStroke();
  if (pointers.size > 1 || event.button || viewer.dataset.gesture !== "brush") return;
  stroke = new Set();
  dab(event);
});

viewer.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  if (stroke) {
    pointers.set(event.pointerId, event);
    return brush(last, event);
  }
  const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
  travelled = Math.max(travelled, Math.hypot(dx, dy));
  if (travelled < DRAG_PIXELS) return;
  pointers.set(event.pointerId, event);
  pan(dx / pointers.size, dy / pointers.size);
  const other = [...pointers.values()].find((each) => each.pointerId !== event.pointerId);
  if (!other) return;
  const apart = (from) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
  zoom(apart(event) / apart(last), toDrawing((event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2));
});

viewer.addEventListener("pointerup", (event) => {
  const last = pointers.get(event.pointerId);
  if (!pointers.delete(event.pointerId)) return;
  if (stroke) brush(last, event);
  const spots = [...(stroke ?? [])];
  // A drag is meant, however soon it follows a click.
  if (spots.length > 1 || (spots.length && claimPress(spots[0]))) report("stroke", spots);
  else if (!stroke && travelled < DRAG_PIXELS && pressed && claimPress(pressed.spot)) report("pick", pressed);
  endStroke();
});

viewer.addEventListener("pointercancel", (event) => {
  pointers.delete(event.pointerId);
  endStroke();
});

viewer.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    zoom(Math.exp(-pixels / 500), toDrawing(event.clientX, event.clientY));
  },
  { passive: false },
);

// The next hex that way or, on a network, the nearest point that lies that way.
function nextSpot(from, [dx, dy]) {
  const [column, row] = from.split(",").map(Number);
  if (scene().hexed) return `${column + dx},${row + dy}`;
  const effort = (spot) => {
    const [x, y] = centre(spot);
    const ahead = (x - column) * dx + (y - row) * dy;
    return ahead > 0 ? ahead + 2 * Math.abs((x - column) * dy + (y - row) * dx) : Infinity;
  };
  const spots = [...viewer.querySelectorAll("[data-spot]")].map((point) => point.dataset.spot);
  return spots.filter((spot) => effort(spot) < Infinity).sort((a, b) => effort(a) - effort(b))[0] ?? from;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

viewer.addEventListener("keydown", (event) => {
  const at = query().get("at") ?? scene().ship;
  const way = ARROWS[event.key];
  if (event.key === "Enter") report("pick", { spot: at });
  else if (!way) return;
  else if (event.shiftKey) pan(-80 * way[0], -80 * way[1]);
  else if (onChart(nextSpot(at, way))) {
    reveal([nextSpot(at, way)]);
    report("cursor", nextSpot(at, way));
  }
  event.preventDefault();
});

const MOVES = { in: () => zoom(1.4), out: () => zoom(1 / 1.4), fit, ship: () => visit(scene().ship) };
for (const button of document.querySelectorAll("[data-camera]")) button.onclick = MOVES[button.dataset.camera];
for (const [key, move] of Object.entries({ "+": "in", "=": "in", "-": "out", 0: "fit", s: "ship" })) onKey(key, MOVES[move]);
