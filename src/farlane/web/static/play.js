import "./page.js";
import "./chart.js";
import "./tools.js";
import "./advice.js";
import "./foes.js";
import "./views.js";
import "./tour.js";

const touch = matchMedia("(pointer: coarse)");
const wording = (question) => question?.querySelector("h2").textContent + document.querySelector("#feed").lastElementChild?.textContent;
let asked;
let heading;

// A new question comes into sight, with its dice box ready to type in.
document.addEventListener("refreshed", () => {
  const question = document.querySelector(".question");
  const typing = document.activeElement.matches("input, textarea, select") && document.activeElement.value;
  if (question && wording(question) !== asked && !typing) {
    document.getElementById("now").scrollTop = 0;
    question.scrollIntoView({ block: "nearest" });
    const box = !touch.matches && question.querySelector("[data-ready]");
    (box || question).focus({ preventScroll: true });
  }
  asked = wording(question);
  // The menu was opened for the last question, and would push this one's answers out of sight.
  const menu = question?.querySelector("[data-key=other-ways-False]");
  const next = question?.querySelector("h2").textContent;
  if (menu && heading && next !== heading) menu.open = false;
  heading = next;
});

// A fold at the foot of the column would otherwise open below the window.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest("#now summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});
