// Sends forms without leaving the page. A refusal is shown beside what was typed, which stays.
import "./clashes.js";
import { noteChange, whenReleased } from "./clicks.js";
import { ask, go, refresh, revision, seenRevision, setQuery } from "./live.js";
import { forgetDrafts } from "./drafts.js";
import { asked, element, errorLine } from "./elements.js";
import { currentForm, isAnswer, isStillOffered } from "./meaning.js";
import { fieldsOf, isChanged, resetField, stateOf } from "./memory.js";
import { showPreview } from "./previews.js";
import { arrive } from "./show.js";
import { forgetRefusal, tell } from "./toast.js";

const STALE = 409;
const PATIENCE_MS = 500;
const LEAVING_MS = 5000;
const OVERTAKEN = "That was not done, because the action before it changes what is here. Look, and try again.";
const waiting = []; // actions in order, from the one being sent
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
  const shown = setTimeout(() => {
    dialog.showModal();
    noteChange();
  }, PATIENCE_MS);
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

// A form with a bar of its own shows results as they come, and keeps them if it is stopped or sent again.
async function followJob(news, form) {
  const bar = form.querySelector(".working");
  let [stopped, preview] = [false, ""];
  bar.querySelector("button").onclick = () => (stopped = true);
  try {
    for (bar.hidden = false; news.job; news = await (await ask(news.job)).json()) {
      bar.querySelector("progress").value = news.share;
      if (news.preview && news.preview !== preview) showPreview(form.querySelector(".preview"), (preview = news.preview));
      if (stopped || waiting.length > 1) {
        await ask(news.job, { method: "POST" }).catch(() => null);
        return { preview: `<p class="hint">Stopped before the end.</p>${preview}` };
      }
    }
    return news;
  } finally {
    bar.hidden = true;
  }
}

function refuse(form, message) {
  const roomy = form?.matches(".grid, .row, .grow") && form.offsetParent;
  if (!roomy) return tell(message, true);
  const error = errorLine(message);
  form.append(error);
  error.scrollIntoView({ block: "nearest" });
}

// What was typed or ticked after the form was sent stays.
function resetSent({ form, states }, which = "*") {
  for (const [index, field] of fieldsOf(currentForm(form) ?? form).entries()) {
    if (field.matches(which) && stateOf(field) === states[index]) resetField(field);
  }
}

// The old page stays until the new one comes, and must send nothing more.
function leave(address) {
  location.assign(address);
  return new Promise((done) => {
    addEventListener("pageshow", done, { once: true });
    setTimeout(done, LEAVING_MS);
  });
}

async function post(action) {
  const { form, submitter, values, seen } = action;
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  values.set("revision", seen ?? "");
  let news = await (await ask(address, { method: "POST", body: values })).json();
  if (news.job) news = await (form.querySelector(".working") ? followJob(news, form) : awaitJob(news));
  await whenReleased();
  noteChange();
  if (!news.preview) forgetDrafts(form);
  if (news.go) return leave(news.go);
  if (news.download) element("a", { href: news.download, download: "" }).click();
  const shown = currentForm(form) ?? form;
  const preview = shown.querySelector(".preview");
  if (preview) showPreview(preview, news.preview ?? "");
  if (news.preview) return submitter && preview.firstElementChild.scrollIntoView({ block: "nearest" });
  // A control that saves itself would show its old value until the fresh page came.
  const savesItself = "auto" in form.dataset;
  if (!savesItself && !form.closest("[data-gesture=brush]")) resetSent(action);
  form.closest("dialog")?.close();
  for (const fold of document.querySelectorAll("#now .fold[open]")) if (fold.contains(shown) && !form.matches("[action$=free-roll]")) fold.open = false;
  if (news.message) tell(news.message);
  setQuery(news.query ?? {});
  await refresh(() => savesItself && resetSent(action));
  if (news.show) await arrive(`#show=${news.show}`);
  // Those behind it were meant to follow it.
  for (const next of waiting) if (next.seen === seen) next.seen = news.revision ?? revision();
}

async function send(action) {
  const { form, submitter } = action;
  currentForm(form)?.querySelector(":scope > .error")?.remove();
  try {
    if (!isStillOffered(form, submitter) || (isAnswer(form) && action.asked !== asked())) throw new Error(OVERTAKEN);
    await post(action);
  } catch (error) {
    if ("auto" in form.dataset) resetSent(action, "select, [type=checkbox], [type=file]");
    refuse(currentForm(form), error.message);
    if (error.status === STALE) await go({});
  }
}

// A plain button can be pressed again while it waits. Text, a deletion or a download is sent once.
function isAlreadySent({ form, submitter, states }) {
  const last = waiting.findLast((each) => currentForm(each.form) === form);
  if (!last || `${last.states}` !== `${states}` || form.closest("[data-tool] > form")) return false;
  if ("auto" in form.dataset) return true;
  if (last.submitter?.outerHTML !== submitter?.outerHTML) return false;
  return isAnswer(form) || fieldsOf(form).some(isChanged) || submitter?.matches(".danger, dialog *") || !form.matches("[action^='do/']");
}

// A refusal is stale once the user does something else, unless what was refused is still typed in.
function forgetRefusals() {
  forgetRefusal();
  for (const error of document.querySelectorAll("form > .error")) {
    if (!fieldsOf(error.parentElement).some(isTypedIn)) error.remove();
  }
}

const isTypedIn = (field) => isChanged(field) && !field.matches("select, [type=checkbox], [type=radio]");

function enqueue(form, submitter) {
  const states = fieldsOf(form).map(stateOf);
  const action = { form, submitter, states, values: valuesOf(form, submitter), seen: seenRevision(), asked: asked() };
  if (isAlreadySent(action)) return;
  // The next question may be worded just as this one is.
  if (isAnswer(form) && waiting.some((each) => each.movesOn)) return tell(OVERTAKEN, true);
  if (!("auto" in form.dataset)) forgetRefusals();
  action.movesOn = Boolean(form.closest(".question, .history"));
  waiting.push(action);
  document.body.ariaBusy = "true";
  queue = queue.then(() => send(action)).finally(() => {
    waiting.shift();
    document.body.ariaBusy = waiting.length > 0;
  });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ("query" in form.dataset) {
    event.preventDefault();
    go(Object.fromEntries(new FormData(form, submitter)));
  } else if ((submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) === "post") {
    event.preventDefault();
    enqueue(form, submitter);
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.closest("form[data-auto]")) return;
  target.dataset.unsaved = "";
  target.form.requestSubmit();
});

// Typing that was carried over to a fresh page makes no change event when its box is left.
document.addEventListener("focusout", ({ target }) => {
  const carried = target.matches("form[data-auto] [data-carried]") && isChanged(target);
  if (!carried || "unsaved" in target.dataset) return;
  setTimeout(() => target.isConnected && target.dispatchEvent(new Event("change", { bubbles: true })));
});

document.querySelector("form[data-eager]")?.requestSubmit();
