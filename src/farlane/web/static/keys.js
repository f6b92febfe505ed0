// Single-key shortcuts, which give way to typing.
const shortcuts = new Map();

export const onKey = (key, action) => shortcuts.set(key, action);

document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select");
  const command = event.ctrlKey || event.metaKey;
  // An empty dice box has nothing of its own to undo, and no use for letters.
  const idle = field?.matches("[data-ready]") && !field.value && /^[uzy/]$/i.test(event.key);
  if ((field && !idle) || event.altKey || document.querySelector("dialog[open]")) return;
  const action = shortcuts.get(command ? `Ctrl+${event.shiftKey ? event.key.toUpperCase() : event.key}` : event.key);
  if (!action) return;
  event.preventDefault();
  action();
});

const press = (id) => () => document.getElementById(id)?.click();
for (const key of ["u", "Ctrl+z"]) onKey(key, press("undo"));
for (const key of ["U", "Ctrl+Z", "Ctrl+y"]) onKey(key, press("redo"));
