// Goes to a thing: its page and its tab, with its folds opened. web/addresses.py makes the addresses.
import { go } from "./live.js";

// What one address asked for, and the next must not inherit.
const FORGOTTEN = ["orbit", "moon", "everything", "news", "before", "entry", "search", "table"];
const SELECTORS = { brief: ".brief", world: ".diagram", recap: "[data-recap]" };
const HOLDERS = "article, details.fold:not(.slight)";
const FIELDS = "input:not([type=hidden]), textarea, select";
const LIT_MS = 2500;

const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function elementFor(key) {
  const [plain, dashed] = [key, key.replace(".", "-")].map((each) => CSS.escape(each));
  const selectors = [SELECTORS[key], `[data-thing=${plain}]`, `[data-key=${dashed}]`, `form[action=do\\/${plain}]`, `#${dashed}`];
  for (const selector of selectors.filter(Boolean)) {
    const found = document.querySelector(`#panel ${selector}`) ?? document.querySelector(selector);
    if (found) return found.matches(".mentions") ? (found.parentElement.closest(HOLDERS) ?? found.parentElement) : found;
  }
}

// The smallest part that has the start of the text, whatever Markdown has done to it.
function passageIn(scope, text) {
  const wanted = bare(text).slice(0, 40);
  const parts = [...scope.querySelectorAll("p, li, td, dd, h2, h3, h4, summary, .prose, .folded > div")];
  const having = parts.filter((part) => !part.closest(".mentions") && !part.querySelector("textarea") && bare(part.textContent).includes(wanted));
  return wanted ? having.find((part) => !having.some((other) => other !== part && part.contains(other))) : undefined;
}

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const own = [...element.querySelectorAll(".mentions")].at(-1); // those before it are of a member's items
  if (own && element.matches("article.member")) unfold(own.parentElement);
}

// A phone shows either the story or a tab.
function turnTo(element) {
  const screen = element.closest(".screen[data-view]");
  if (screen) screen.dataset.view = element.closest("#panel") ? "tab" : "now";
}

function focusFor(element, isAction) {
  const inside = isAction && (element.querySelector(FIELDS) ?? element.querySelector("button, .folded summary"));
  const control = inside || (element.matches("details") ? element.querySelector("summary") : element);
  if (!control.matches(`${FIELDS}, button, summary, [tabindex]`)) control.tabIndex = -1;
  return control;
}

function light(element, control) {
  unfold(element);
  turnTo(element);
  element.scrollIntoView({ block: element.offsetHeight > innerHeight / 2 ? "start" : "center" });
  control.focus({ preventScroll: true });
  element.classList.add("found");
  setTimeout(() => element.classList.remove("found"), LIT_MS);
}

async function showPlace(panel) {
  const { reveal, visit } = await import("./camera.js");
  const path = panel.querySelector("[data-path].shown")?.dataset.path;
  turnTo(panel);
  visit(new URLSearchParams(location.search).get("at"));
  if (path) reveal(path.split(" "));
  panel.scrollTop = 0;
  (panel.querySelector(".route.shown button.primary:enabled") ?? panel).focus();
}

// Returns what to type in or press next.
function fill(element, assignment) {
  const [, name, value] = assignment.match(/^(\w+)=(.*)$/) ?? [];
  const field = name && element.querySelector(`[name=${name}]`);
  if (!field) return;
  field.value = value;
  return field.matches("select") ? field.form.querySelector("input:not([type=hidden])") : field.form.querySelector("button");
}

export async function arrive(hash) {
  const asked = new URLSearchParams(hash.slice(1));
  const [key, text] = [asked.get("show") ?? "", asked.get("text") ?? ""];
  const panel = document.getElementById("panel");
  const whole = panel ?? document.querySelector("main");
  if (key === "place" && panel && !text) return showPlace(panel);
  const element = key && key !== "place" ? elementFor(key) : undefined;
  const scope = element && !(key in SELECTORS) ? element : whole;
  const passage = passageIn(scope, text || (element ? "" : (asked.get("name") ?? "")));
  const target = passage ?? element;
  if (!target || target === panel) {
    turnTo(whole);
    return whole.focus();
  }
  light(target, fill(target, asked.get("fill") ?? "") ?? focusFor(target, !passage && !key.includes(".") && !(key in SELECTORS)));
}

// "text" is a passage to point out, and "name" is looked for if the page has no mark for the thing.
export async function show(address, extras = {}) {
  const next = new URL(address, location.href);
  const asked = new URLSearchParams(next.hash.slice(1));
  for (const [name, value] of Object.entries(extras)) if (value && asked.has("show")) asked.set(name, value.slice(0, 80));
  next.hash = `${asked}`;
  if (next.pathname !== location.pathname) return location.assign(next);
  if (next.search) {
    history.pushState(null, "", location.href);
    await go({ ...Object.fromEntries(FORGOTTEN.map((name) => [name, ""])), ...Object.fromEntries(next.searchParams) });
  }
  await arrive(next.hash);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".name, a.thing");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(link.dataset.href ?? link.getAttribute("href"), { text: link.dataset.text, name: link.textContent });
});

// After the page has settled, so that nothing scrolls it away again.
if (location.hash.includes("show=")) {
  const { hash } = location;
  history.replaceState(null, "", location.pathname + location.search);
  const heard = (target, name) => new Promise((done) => target.addEventListener(name, done, { once: true }));
  Promise.all([heard(document, "refreshed"), heard(window, "load")]).then(() => requestAnimationFrame(() => arrive(hash)));
}
