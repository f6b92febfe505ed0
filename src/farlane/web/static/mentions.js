// What mentions a thing is fetched when its fold is opened, and again when the campaign changes.
import { ask, revision } from "./live.js";

async function load(fold) {
  const slot = fold.querySelector(".folded");
  const address = `${fold.dataset.from}&most=${fold.dataset.most ?? ""}`;
  const wanted = `${address} ${revision()}`;
  if (!fold.open || fold.dataset.loaded === wanted) return;
  fold.dataset.loaded = wanted;
  try {
    slot.innerHTML = await (await ask(address)).text();
  } catch (error) {
    slot.textContent = error.message;
    delete fold.dataset.loaded;
  }
}

document.addEventListener("toggle", ({ target }) => target.matches(".mentions") && load(target), true);
document.addEventListener("refreshed", () => document.querySelectorAll(".mentions[open]").forEach(load));
document.addEventListener("click", ({ target }) => {
  const fold = target.matches("button[data-most]") && target.closest(".mentions");
  if (!fold) return;
  fold.dataset.most = target.dataset.most;
  fold.querySelector("summary").focus({ preventScroll: true });
  load(fold);
});
