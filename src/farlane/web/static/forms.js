// Sends forms without leaving the page. A refusal is shown beside what was typed, which stays.
import { ask, go, refresh, revision, setQuery } from "./live.js";
import { forgetDrafts } from "./drafts.js";
import { isChanged } from "./memory.js";
import { tell } from "./toast.js";

const STALE = 409;
const PATIENCE_MS = 500;
let queue = Promise.resolve();

function valuesOf(form, submitter) {
  const values = new FormData(form, submitter);
  for (const control of form.querySelectorAll("[name^='f.']:not([type=hidden])")) {
    if ("changes" in form.dataset && !isChanged(control)) values.delete(control.name);
    else if (control.type === "checkbox") values.set(control.name, control.checked ? "yes" : "no");
  }
  return values;
}

async function awaitJob(news) {
  const dialog = document.getElementById("progress");
  let method = "GET";
  dialog.querySelector("h2").textContent = news.title;
  dialog.querySelector("button").onclick = dialog.oncancel = () => (method = "POST");
  const shown = setTimeout(() => dialog.showModal(), PATIENCE_MS);
  try {
    while (news.job) {
      dialog.querySelector("progress").value = news.share;
      news = await (await ask(news.job, { method })).json();
    }
    return news;
  } finally {
    clearTimeout(shown);
    dialog.close();
  }
}

function refuse(form, message) {
  const roomy = form.isConnected && form.matches(".grid, .row") && form.offsetParent;
  if (!roomy) return tell(message, true);
  const error = Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: message });
  form.append(error);
  error.scrollIntoView({ block: "nearest" });
}

async function send(form, submitter, values) {
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  form.querySelector(":scope > .error")?.remove();
  values.set("revision", revision() ?? "");
  document.body.ariaBusy = "true";
  try {
    let news = await (await ask(address, { method: "POST", body: values })).json();
    if (news.job) news = await awaitJob(news);
    if (!news.preview) forgetDrafts(form);
    if (news.go) return location.assign(news.go);
    if (news.download) Object.assign(document.createElement("a"), { href: news.download, download: "" }).click();
    const preview = form.querySelector(".preview");
    if (preview) preview.innerHTML = news.preview ?? "";
    if (news.preview) return submitter && preview.firstElementChild.scrollIntoView({ block: "nearest" });
    // A control that saves itself would show its old value until the fresh page came.
    const savesItself = "auto" in form.dataset;
    if (!savesItself && !form.closest("[data-gesture=brush]")) form.reset();
    form.closest("dialog")?.close();
    for (const fold of document.querySelectorAll("#now .fold[open]")) if (fold.contains(form) && !form.matches("[action$=free-roll]")) fold.open = false;
    if (news.message) tell(news.message);
    setQuery(news.query ?? {});
    await refresh(() => savesItself && form.reset());
  } catch (error) {
    if ("auto" in form.dataset) form.reset();
    refuse(form, error.message);
    if (error.status === STALE) await go({});
  } finally {
    document.body.ariaBusy = "false";
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ("query" in form.dataset) {
    event.preventDefault();
    go(Object.fromEntries(new FormData(form, submitter)));
  } else if ((submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) === "post") {
    event.preventDefault();
    // A second click must not answer a question that its user has not seen yet.
    if ("sending" in form.dataset && !form.closest("[data-tool], .history")) return;
    form.dataset.sending = "";
    const values = valuesOf(form, submitter);
    queue = queue.then(() => send(form, submitter, values)).finally(() => delete form.dataset.sending);
  }
});

document.addEventListener("change", ({ target }) => target.closest("form[data-auto]")?.requestSubmit());

// A preview is of the text as it was.
document.addEventListener("input", ({ target }) => {
  if (!target.closest(".preview")) target.form?.querySelector(".preview:not([data-stays])")?.replaceChildren();
});

document.querySelector("form[data-eager]")?.requestSubmit();
