import "./page.js";
import "./chart.js";
import "./tools.js";

const touch = matchMedia("(pointer: coarse)");
let asked = document.querySelector(".question")?.textContent;

// A new question comes into sight, with its dice box ready to type in.
document.addEventListener("refreshed", () => {
  const question = document.querySelector(".question");
  const typing = document.activeElement.matches("input, textarea, select") && document.activeElement.value;
  if (question && question.textContent !== asked && !typing) {
    document.getElementById("now").scrollTop = 0;
    question.scrollIntoView({ block: "nearest" });
    const box = !touch.matches && question.querySelector("[data-ready]");
    (box || question).focus({ preventScroll: true });
  }
  asked = question?.textContent;
});
