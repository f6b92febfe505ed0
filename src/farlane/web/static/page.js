import "./completion.js";
import "./find.js";
import "./forms.js";
import "./mentions.js";
import "./names.js";
import "./roll_dice.js";
import "./keys.js";
import "./table_collections.js";
import "./tables.js";

document.querySelector("a[data-back]")?.addEventListener("click", (event) => {
  if (!document.referrer) return;
  event.preventDefault();
  history.back();
});
