// Fills in the odds beside each option. Work that no page asks after is dropped by the app.
import { ask } from "./live.js";

const THINKING_MS = 400; // someone who answers at once has no use for the exact odds

async function advise(question) {
  const fetched = async (address, options) => (await ask(address, options)).json();
  const show = ({ advice }) => {
    for (const slot of question.querySelectorAll("[data-advice]")) slot.textContent = advice[slot.dataset.advice] ?? "";
  };
  let news = await fetched("advice");
  show(news);
  await new Promise((done) => setTimeout(done, THINKING_MS));
  if (news.settled || !question.isConnected) return;
  news = await fetched("advice", { method: "POST" });
  while (news.job && question.isConnected) news = await fetched(news.job);
  if (news.advice) show(news);
}

document.addEventListener("refreshed", () => {
  const question = document.querySelector("[data-advised]");
  if (!question) return;
  delete question.dataset.advised;
  advise(question).catch(() => {}); // play goes on without the odds
});
