// The players' page. A seat's own question calls for them, even from another tab of the browser.
import "./forms.js";
import "./chart.js";
import "./completion.js";
import { query } from "./live.js";

const title = document.title;
const showing = () => `${query().get("tab")}`;
let last = { call: undefined, showing: showing(), at: query().get("at") };

document.addEventListener("refreshed", () => {
  const yours = document.querySelector(".yours");
  const now = { call: yours && yours.dataset.call + yours.querySelector("h2").textContent, showing: showing(), at: query().get("at") };
  document.title = yours ? `● ${document.getElementById("your-turn").textContent}` : title;
  if (now.call && now.call !== last.call) {
    // Browsers allow it only after a touch, and Safari has none.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
    if (!document.activeElement.matches("textarea, input")) scrollTo(0, 0);
  } else if (now.at && now.at !== last.at) document.querySelector("#panel .route, #panel .title")?.scrollIntoView({ block: "nearest" });
  else if (now.showing !== last.showing) scrollTo(0, 0);
  last = now;
});
