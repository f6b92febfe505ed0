// The journal opens at the entry that its address names, or else at its newest.
let shown;

function open() {
  if (shown === location.search) return;
  shown = location.search;
  const named = document.querySelector(".entry.named") ?? document.getElementById(location.hash.slice(1));
  if (named) return named.scrollIntoView({ block: "center" });
  scrollTo(0, document.documentElement.scrollHeight);
}

const bar = document.getElementById("bar");
new ResizeObserver(() => document.body.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);

history.scrollRestoration = "manual";
open();
document.addEventListener("refreshed", open);

// Pictures push the entries down as they load.
let moved = false;
for (const name of ["wheel", "pointerdown", "keydown"]) addEventListener(name, () => (moved = true), { once: true, passive: true });
addEventListener("load", () => {
  if (moved) return;
  shown = undefined;
  open();
});
