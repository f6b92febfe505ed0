// Where things are on the drawing. This mirrors draw/geometry.py.
const COLUMN = 75;
const ROW = 50 * Math.sqrt(3);

const numbers = (text, gap) => text.split(gap).map(Number);

export function scene() {
  const { hexed, size, bounds, ship, seen } = document.querySelector("#scene > i").dataset;
  return { hexed: Boolean(hexed), size: numbers(size, " "), bounds: numbers(bounds, " "), ship, seen };
}

export function centre(spot) {
  const [x, y] = numbers(spot, ",");
  return scene().hexed ? [COLUMN * x, ROW * (y + (x % 2 ? 0 : 0.5))] : [x, y];
}

export function onChart(spot) {
  const [x, y] = numbers(spot, ",");
  const [columns, rows] = scene().size;
  return x >= 1 && y >= 1 && x <= columns && y <= rows;
}

// The hex that holds a point or, on a network, the point itself.
export function spotAt([x, y]) {
  if (!scene().hexed) return `${Math.round(x)},${Math.round(y)}`;
  const columns = [Math.floor(x / COLUMN), Math.ceil(x / COLUMN)];
  const spots = columns.map((column) => `${column},${Math.round(y / ROW - (column % 2 ? 0 : 0.5))}`);
  const away = (spot) => Math.hypot(centre(spot)[0] - x, centre(spot)[1] - y);
  return away(spots[0]) <= away(spots[1]) ? spots[0] : spots[1];
}
