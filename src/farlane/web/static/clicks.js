// One click acts once, on the thing that was under it when it began. So do Enter and Space.
import { isAnswer, meaningOf } from "./meaning.js";
import { isChanged } from "./memory.js";

const PAIR_MS = 430; // over a slow double click, and under two clicks a second
export const GLANCE_MS = 300; // no one has read what appeared more lately than this
const HOLD_MS = 1000; // the longest that a press keeps the page from changing
const MENU_MS = 6000; // the same for a menu, in browsers that don't say whether it is still open
const TAP_MS = 100; // a tap's click comes a little after the finger lifts
const SLOP = { mouse: 6, finger: 20 }; // pixels that a hand strays between the clicks of a pair
const ACTS = "button:not([data-camera]), a, summary, [data-orbit], [type=checkbox], label:has([type=checkbox])";
const STORED = "last press"; // in the session, because the first click may lead to another page

let press; // the one under way, if any
let changedAt = Date.now();
let heldUntil = 0;
let menuOpenUntil = 0;

const lastPress = () => JSON.parse(sessionStorage.getItem(STORED));
const store = ({ target, ...facts }) => sessionStorage.setItem(STORED, JSON.stringify(facts));

// A menu that is replaced while it is open closes, and the choice is lost.
function isChoosing() {
  if (CSS.supports("selector(:open)")) return Boolean(document.querySelector("select:open"));
  return document.activeElement?.tagName === "SELECT" && Date.now() < menuOpenUntil;
}

// Awaited before the page is changed, so that a click ends on what it began on.
export async function whenReleased() {
  while ((press && Date.now() < heldUntil) || isChoosing()) await new Promise((done) => setTimeout(done, 10));
}

export function noteChange() {
  changedAt = Date.now();
}

function samePlace(last, next) {
  if (last.key || next.key) return last.key === next.key;
  if (Math.hypot(next.x - last.x, next.y - last.y) <= next.slop) return true;
  const { left, right, top, bottom } = last.box ?? {};
  return left < next.x && next.x < right && top < next.y && next.y < bottom;
}

function isRepeat(last, next) {
  if (next.typed && last.meaning !== next.meaning) return false;
  // A question's buttons move, and two answers this close cannot both have been read.
  if (next.at - last.at < PAIR_MS) return samePlace(last, next) || (!next.key && last.answer && next.answer);
  if (next.at - changedAt > GLANCE_MS || !samePlace(last, next)) return false;
  const slow = changedAt - last.waitingSince > PAIR_MS;
  const different = last.meaning !== next.meaning;
  return next.answer ? slow || different : slow && different;
}

function begin(event, place) {
  const { target } = event;
  const control = target.closest(place.key ? `${ACTS}, input` : ACTS);
  const last = lastPress();
  // The event's own time, since a busy page hears of it late.
  const at = Date.now() - (performance.now() - event.timeStamp);
  press = {
    ...place,
    target,
    at,
    waitingSince: document.body.ariaBusy === "true" ? (last?.waitingSince ?? at) : at,
    box: (target.closest("label") ?? control)?.getBoundingClientRect(),
    meaning: control && meaningOf(control),
    typed: place.key === "Enter" && target.matches("input") && isChanged(target),
    answer: Boolean(control && (place.key || control.matches("button")) && isAnswer(control.form)),
  };
  if (place.key !== "Enter") heldUntil = Date.now() + HOLD_MS; // Enter acts at once, the others on release
  press.repeat = Boolean(last && isRepeat(last, press));
  // A run of quick clicks counts as one, except on Undo and Redo, where it would seem that they were broken.
  if (press.repeat && !target.closest(".history")) store({ ...last, at });
}

// For what acts without a click event, as the chart does. False if this press must do nothing.
export function claimPress(spot) {
  if (!press || press.repeat) return !press;
  const last = lastPress();
  store({ ...press, spot });
  return !(last?.spot === spot && press.at - last.at < PAIR_MS);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const listen = (name, listener) => addEventListener(name, (event) => event.isTrusted && listener(event), true);

function endAfter(wait) {
  const ending = press;
  setTimeout(() => press === ending && (press = undefined), wait);
}

listen("pointerdown", (event) => begin(event, { x: event.clientX, y: event.clientY, slop: SLOP[event.pointerType] ?? SLOP.finger }));
listen("pointerdown", ({ target }) => (menuOpenUntil = target.closest("select") ? Date.now() + MENU_MS : 0));
listen("change", () => (menuOpenUntil = 0));
listen("pointerup", () => endAfter(TAP_MS));
listen("pointercancel", () => endAfter(0));

// It would move the focus, or open a menu. A word in a label or a fold's title can still be selected.
listen("mousedown", (event) => press?.repeat && !event.target.closest("summary, .check") && event.preventDefault());

listen("click", (event) => {
  if (!press) return;
  if (press.repeat || !press.target.isConnected) swallow(event);
  else if (event.target.closest(ACTS)) store(press);
  endAfter(0);
});

// Someone who has typed, or moved the focus, means the next press.
function forget() {
  if (press?.key) press = undefined;
  sessionStorage.removeItem(STORED);
}

listen("beforeinput", ({ inputType }) => inputType === "insertLineBreak" || forget());
listen("keydown", (event) => {
  const { key, target } = event;
  const acts = key === "Enter" ? !target.matches("textarea, [data-camera]") : key === " " && target.matches(ACTS);
  if (!acts) return forget();
  if (event.repeat) return swallow(event);
  begin(event, { key });
  if (press.repeat) swallow(event);
  else store(press);
});
listen("keyup", ({ key }) => press?.key === key && endAfter(0));

document.addEventListener("refreshed", noteChange);
document.documentElement.classList.add("guarded");
