// Lays the page out on two sides of paper, leaving out the least pressing until it fits.
// The columns are filled here, since Safari does not print CSS columns.
import "./page.js";

const WHOLE_BRIEFS_SHARE = 5; // of the room, against the shares that the sections state
const paper = document.getElementById("paper");
const columns = [...paper.querySelectorAll(".column")];
const heightOf = (element) => element.getBoundingClientRect().height;

// A column may end after any block. A section's title goes in its first.
function blockOf(passage) {
  const block = Object.assign(document.createElement("div"), { className: "block" });
  const section = passage.closest("section");
  if (passage === section.querySelector(".passage")) block.append(section.querySelector("h2").cloneNode(true));
  block.append(passage.cloneNode(true));
  for (const each of block.querySelectorAll(".chips, img")) each.remove();
  for (const link of block.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return block;
}

// Each item of a list is printed whole or not at all.
function listOf(section, which, share = Number(section.dataset.share)) {
  const items = [...section.querySelectorAll("article")].map((article) => ({ name: article.dataset.name, passages: [...article.querySelectorAll(which)] }));
  return { ...section.dataset, items, share, kept: 0 };
}

const keptOf = (list) => list.items.slice(0, list.kept).flatMap((item) => item.passages);

// The passages of each column, in the page's order, or null if there are too many.
function flow(lists, heights, rooms) {
  const kept = new Set(lists.flatMap(keptOf));
  const filled = [[]];
  let used = 0;
  for (const [passage, height] of heights) {
    if (!kept.has(passage)) continue;
    if (used + height > rooms[filled.length - 1]) {
      filled.push([]);
      used = 0;
    }
    used += height;
    if (filled.length > rooms.length || used > rooms[filled.length - 1]) return null;
    filled.at(-1).push(passage);
  }
  return filled;
}

// The list that has had least of its share takes its next item, until none can.
function choose(lists, heights, rooms) {
  const taken = (list) => keptOf(list).reduce((sum, passage) => sum + heights.get(passage), 0) / list.share;
  const open = new Set(lists);
  const isReady = (list) => open.has(list) && list.kept < (list.detailOf?.kept ?? Infinity);
  while (lists.some(isReady)) {
    const list = lists.filter(isReady).reduce((a, b) => (taken(b) < taken(a) ? b : a));
    list.kept += 1;
    const fits = flow(lists, heights, rooms);
    if (!fits) list.kept -= 1;
    if (!fits || list.kept === list.items.length) open.delete(list);
  }
}

function whatIsMissing({ items, kept, more = 0, one, many, detailOf }) {
  const missing = items.slice(kept, detailOf?.kept);
  const number = missing.length + Number(more);
  const names = missing.flatMap((item) => item.name ?? []).join(", ");
  if (!number) return [];
  return detailOf ? `all but the trouble at ${names}` : `${number} ${number > 1 ? many : one}${names && ` (${names})`}`;
}

function apology(lists) {
  const missing = lists.flatMap(whatIsMissing).join("; ");
  const cut = [...paper.querySelectorAll(".passage > *")].some((text) => text.scrollHeight > text.clientHeight + 4);
  return `${cut ? "Long passages are cut short. " : ""}${missing && `Left out for want of room: ${missing}.`}`;
}

function layOut() {
  const sections = [...document.querySelectorAll("#tonight section:has(article)")];
  const lists = sections.map((section) => listOf(section, ".passage:not([data-detail])"));
  if (sections.at(-1)?.matches(".worlds")) lists.push({ ...listOf(sections.at(-1), "[data-detail]", WHOLE_BRIEFS_SHARE), detailOf: lists.at(-1) });
  const blocks = new Map([...document.querySelectorAll("#tonight .passage")].map((passage) => [passage, blockOf(passage)]));
  paper.lastElementChild.hidden = false;
  columns[0].replaceChildren(...blocks.values());
  const heights = new Map([...blocks].map(([passage, block]) => [passage, heightOf(block)]));
  const rooms = columns.map(heightOf);
  choose(lists, heights, rooms);
  const filled = flow(lists, heights, rooms);
  for (const [number, column] of columns.entries()) column.replaceChildren(...(filled[number] ?? []).map((passage) => blocks.get(passage)));
  paper.lastElementChild.hidden = filled.length <= 2;
  paper.querySelector(".title").textContent = `Tonight: ${document.querySelector("#tonight-title p").textContent}`;
  paper.querySelector(".left-out").textContent = apology(lists);
}

document.addEventListener("refreshed", layOut);
document.getElementById("print").onclick = () => print();
