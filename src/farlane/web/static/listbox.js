// A list of options that is worked from the box being typed in.

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

export const chosenIn = (list) => list.querySelector("[aria-selected=true]");

export function choose(box, list, option) {
  chosenIn(list)?.setAttribute("aria-selected", "false");
  if (!option) return box.removeAttribute("aria-activedescendant");
  option.setAttribute("aria-selected", "true");
  box.setAttribute("aria-activedescendant", option.id);
}

// True if the key was an arrow.
export function moveByArrow(event, list) {
  const by = STEPS[event.key];
  if (!by) return false;
  event.preventDefault();
  const options = [...list.querySelectorAll("[role=option]")];
  const next = options.at((options.indexOf(chosenIn(list)) + by) % options.length);
  choose(event.target, list, next);
  next?.scrollIntoView({ block: "nearest" });
  return true;
}

// For a list of buttons, where the focus itself moves.
export function focusByArrow(event, stops) {
  const by = STEPS[event.key];
  if (!by || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + by]?.focus();
}
