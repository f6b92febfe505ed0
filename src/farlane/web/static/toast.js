const toast = document.getElementById("toast");
let timer;

export function forgetRefusal() {
  if (toast.classList.contains("refused")) toast.textContent = "";
}

export function tell(message, refused = false) {
  clearTimeout(timer);
  toast.textContent = message;
  toast.classList.toggle("refused", refused);
  timer = setTimeout(() => (toast.textContent = ""), (refused ? 4000 : 1500) + 50 * message.length);
}
