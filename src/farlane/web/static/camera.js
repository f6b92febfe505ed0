// Pans and zooms the drawing that it has, and fetches a fresh window when it comes to rest.
import { centre, scene } from "./geometry.js";
import { ask, query } from "./live.js";

const REST_MS = 110;
const MARGIN = 0.4; // of the pane, drawn beyond each edge
const CONTROLS = 44; // pixels along the top and the bottom, where buttons would hide places
const CLOSEST = 3.2;
const READABLE = 0.62;

export const viewer = document.getElementById("viewer");
const stored = `camera ${location.pathname}`;
let camera = JSON.parse(sessionStorage.getItem(stored));
let overlay = {};
let drawn, timer, fetching;

// A phone puts the chart away at times, and it keeps the size that it had.
let size = [innerWidth, innerHeight / 2];
const pane = () => (size = viewer.clientWidth ? [viewer.clientWidth, viewer.clientHeight] : size);

function fitting([x, y, width, height]) {
  const scale = Math.min(pane()[0] / width, (pane()[1] - 2 * CONTROLS) / height, 1.5);
  return { x: x + width / 2, y: y + height / 2, scale };
}

export function toDrawing(clientX, clientY) {
  const box = viewer.getBoundingClientRect();
  const [dx, dy] = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  return [camera.x + dx / camera.scale, camera.y + dy / camera.scale];
}

export function toPane([x, y]) {
  return [(x - camera.x) * camera.scale + pane()[0] / 2, (y - camera.y) * camera.scale + pane()[1] / 2];
}

function place() {
  if (!drawn) return;
  const [left, top] = toPane([drawn.x, drawn.y]);
  drawn.svg.style.transform = `translate(${left}px, ${top}px) scale(${camera.scale / drawn.scale})`;
}

async function draw() {
  const { scale } = camera;
  const [width, height] = pane().map((side) => (side * (1 + 2 * MARGIN)) / scale);
  const [x, y] = [camera.x - width / 2, camera.y - height / 2];
  const wanted = query();
  for (const [key, value] of Object.entries(overlay)) if (value) wanted.set(key, value);
  wanted.set("view", [x, y, width, height, scale].join(" "));
  wanted.set("seen", scene().seen);
  if (drawn?.wanted === `${wanted}` && !fetching) return;
  fetching?.abort();
  const mine = (fetching = new AbortController());
  try {
    const text = await (await ask(`window?${wanted}`, { signal: mine.signal })).text();
    viewer.querySelector("svg")?.remove();
    viewer.insertAdjacentHTML("afterbegin", text);
    drawn = { svg: viewer.firstElementChild, x, y, scale, wanted: `${wanted}` };
    Object.assign(drawn.svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    place();
  } catch {
    // The old drawing stays, and the page itself says if the app has gone.
  } finally {
    if (fetching === mine) fetching = null;
  }
}

export function redraw(changes = {}, wait = 0) {
  overlay = { ...overlay, ...changes };
  clearTimeout(timer);
  timer = setTimeout(draw, wait);
}

function look({ x, y, scale }) {
  const [left, top, width, height] = scene().bounds;
  camera = {
    x: Math.min(Math.max(x, left), left + width),
    y: Math.min(Math.max(y, top), top + height),
    scale: Math.min(Math.max(scale, 0.7 * fitting(scene().bounds).scale), CLOSEST),
  };
  Object.assign(viewer.dataset, camera);
  sessionStorage.setItem(stored, JSON.stringify(camera));
  place();
  redraw({}, REST_MS);
}

export const pan = (dx, dy) => look({ ...camera, x: camera.x - dx / camera.scale, y: camera.y - dy / camera.scale });

export function zoom(factor, [x, y] = [camera.x, camera.y]) {
  const before = camera;
  look({ ...camera, scale: camera.scale * factor });
  const shrink = before.scale / camera.scale;
  look({ ...camera, x: x + (before.x - x) * shrink, y: y + (before.y - y) * shrink });
}

export const fit = () => look(fitting(scene().bounds));

// Puts the spot as near the middle as it can go without trading a part of the chart for empty space.
export function visit(spot) {
  const scale = Math.max(camera.scale, READABLE);
  const { bounds } = scene();
  const room = [pane()[0], pane()[1] - 2 * CONTROLS];
  const [x, y] = centre(spot).map((at, axis) => {
    const middle = bounds[axis] + bounds[axis + 2] / 2;
    const slack = Math.max(0, bounds[axis + 2] - room[axis] / scale) / 2;
    return Math.min(Math.max(at, middle - slack), middle + slack);
  });
  look({ x, y, scale });
}

// Moves only if one of the spots is out of sight.
export function reveal(spots) {
  const points = spots.map(centre);
  const margins = [20, 50]; // buttons lie along the top and the bottom
  const inSight = (point) => toPane(point).every((at, axis) => at > margins[axis] && at < pane()[axis] - margins[axis]);
  if (points.every(inSight)) return;
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - 110, Math.min(...ys) - 150];
  const view = fitting([left, top, Math.max(...xs) + 110 - left, Math.max(...ys) + 150 - top]);
  look({ ...view, scale: Math.min(view.scale, camera.scale) });
}

if (!camera) {
  camera = fitting(scene().bounds);
  if (camera.scale < 0.3) visit(scene().ship);
}
// When the story or a tab takes room from the chart, the place in question stays in sight.
let before = pane();
new ResizeObserver(() => {
  const spot = query().get("at") ?? scene().ship;
  const off = centre(spot).map((at, axis) => Math.abs(at - [camera.x, camera.y][axis]) * camera.scale);
  look(camera);
  const shrunk = pane().some((side, axis) => side < before[axis]);
  if (shrunk && off.every((pixels, axis) => pixels < before[axis] / 2)) reveal([spot]);
  before = pane();
}).observe(viewer);
