// A preview can be corrected in place, and nothing but saving takes the corrections away.
import { fieldsOf, isChanged } from "./memory.js";

const isCorrected = (part) => fieldsOf(part).some(isChanged);
const purposeOf = (field) => field.name.split(".")[0];
const readAs = (row) => row.querySelector("[name^='result.']").defaultValue;

function copyCorrections(fields, fresh, keyOf = purposeOf) {
  for (const field of fields.filter(isChanged)) {
    const same = fresh.find((each) => keyOf(each) === keyOf(field));
    if (same) Object.assign(same, { value: field.value, checked: field.checked });
  }
}

// A corrected row goes to the fresh one that reads the same or, if there is none, to the end.
function keepRows(rows, list) {
  const unclaimed = [...list.children];
  for (const row of rows) {
    const at = unclaimed.findIndex((each) => readAs(each) === readAs(row));
    const [same] = at < 0 ? [] : unclaimed.splice(at, 1);
    if (same) copyCorrections(fieldsOf(row), fieldsOf(same));
    else if (isCorrected(row)) {
      for (const field of row.querySelectorAll("[name]")) field.name = `${purposeOf(field)}.kept${list.children.length}`;
      list.append(row);
    }
  }
}

export function showPreview(preview, html) {
  const outsideRows = () => fieldsOf(preview).filter((field) => !field.closest(".table-row, [data-reread]"));
  const [rows, others] = [[...preview.querySelectorAll(".table-row")], outsideRows()];
  const rereading = preview.querySelector("[data-reread]:focus");
  preview.innerHTML = html;
  if (rereading) preview.querySelector("[data-reread]:checked")?.focus();
  copyCorrections(others, outsideRows(), (field) => field.name);
  const list = preview.querySelector(".table-rows");
  if (list) keepRows(rows, list);
  preview.dispatchEvent(new Event("previewed", { bubbles: true }));
}

// It keeps its corrections, but cannot be saved until it shows the new text.
function markOutdated(preview) {
  const again = preview.closest("form").querySelector("[formaction^='preview/']");
  const buttons = [...preview.querySelectorAll(".buttons")].at(-1);
  if (!again || !buttons) return;
  const why = { className: "hint", textContent: "You have changed the text. Your corrections are kept." };
  const button = Object.assign(again.cloneNode(), { textContent: "Preview again" });
  buttons.replaceChildren(button, Object.assign(document.createElement("span"), why));
}

// A preview is of the text as it was, so it goes when that changes, unless it holds corrections.
document.addEventListener("input", ({ target }) => {
  const preview = target.form?.querySelector(".preview:not([data-stays])");
  if (!preview || preview.contains(target)) return;
  // A chosen file would be read in place of what is now being typed.
  if (target.matches("textarea[name=text]")) for (const file of target.form.querySelectorAll("[type=file]")) file.value = "";
  if (isCorrected(preview)) markOutdated(preview);
  else preview.replaceChildren();
});

// Enter would press the form's first button, which is Preview. It goes to the next box instead.
document.addEventListener("keydown", (event) => {
  const preview = event.key === "Enter" && !event.isComposing && event.target.matches("input, select") && event.target.closest(".preview");
  if (!preview) return;
  event.preventDefault();
  const boxes = [...preview.querySelectorAll("input:not([type=hidden], [type=checkbox]), .primary")];
  boxes.find((box) => event.target.compareDocumentPosition(box) === Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
});
