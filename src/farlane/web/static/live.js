// Keeps the page's [data-live] regions in step with the campaign, whoever changes it.
import { GLANCE_MS, whenReleased } from "./clicks.js";
import { remember } from "./memory.js";
import { offerBackups } from "./missing.js";
import { tell } from "./toast.js";

const POLL_MS = 1000;
const served = new Map([...document.querySelectorAll("[data-live]")].map((region) => [region.id, region.innerHTML]));
let latest;
let loading = 0;

export const revision = () => document.querySelector("[data-revision]")?.dataset.revision;

// A change made elsewhere counts as seen only once it has been on the screen for a moment.
export const seenRevision = () => document.body.dataset.seenRevision ?? revision();

export const query = () => new URLSearchParams(location.search);

export function setQuery(changes) {
  const next = query();
  for (const [key, value] of Object.entries(changes)) value ? next.set(key, value) : next.delete(key);
  history.replaceState(null, "", `?${next}`);
}

export async function ask(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Error("Farlane is not answering. Start it again, and this page will carry on.");
  }
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

// Ends when the page is fresh, even if a later refresh overtakes this one.
export function refresh(onArrival) {
  const mine = ask(location.href).then(async (response) => {
    const text = await response.text();
    await whenReleased();
    onArrival?.();
    if (mine !== latest) return latest;
    for (const fresh of new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-live]")) swap(fresh);
    settle();
  });
  return (latest = mine);
}

function swap(fresh) {
  const region = document.getElementById(fresh.id);
  if (!region || served.get(fresh.id) === fresh.innerHTML) return;
  served.set(fresh.id, fresh.innerHTML);
  const restore = remember(region);
  const top = region.dataset.showing === fresh.dataset.showing ? region.scrollTop : 0;
  Object.assign(region.dataset, fresh.dataset);
  region.replaceChildren(...fresh.childNodes);
  restore();
  region.scrollTop = "follow" in region.dataset ? region.scrollHeight : top;
}

function settle() {
  for (const slot of document.querySelectorAll("[data-load]")) {
    const address = slot.dataset.load;
    delete slot.dataset.load;
    ask(address).then(async (response) => (slot.innerHTML = await response.text()), (error) => (slot.textContent = error.message));
  }
  document.dispatchEvent(new Event("refreshed"));
}

export async function go(changes) {
  setQuery(changes);
  const main = document.querySelector("main");
  main.ariaBusy = Boolean(++loading);
  await refresh().catch((error) => tell(error.message, true));
  main.ariaBusy = Boolean(--loading);
}

const busy = () => document.hidden || document.body.ariaBusy === "true";

function markUnseen() {
  if (busy()) return;
  document.body.dataset.seenRevision = revision();
  setTimeout(() => delete document.body.dataset.seenRevision, GLANCE_MS);
}

async function follow() {
  try {
    if (!busy() && (await (await ask("revision")).text()) !== revision() && !busy()) await refresh(markUnseen);
  } catch (error) {
    if (!(await offerBackups(error))) tell(error.message, true);
  }
  setTimeout(follow, POLL_MS);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-nav]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState(null, "", link.href);
  go({});
});
addEventListener("popstate", () => go({}));

// The question below the journal changes height, and the newest line must stay in sight.
for (const region of document.querySelectorAll("[data-follow]")) {
  new ResizeObserver(() => (region.scrollTop = region.scrollHeight)).observe(region);
}
setTimeout(settle);
if (revision()) setTimeout(follow, POLL_MS);
