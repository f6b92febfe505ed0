// Offers the backups for as long as the campaign's file is gone or damaged.
// The page stays, with all that was typed in it, because a sync tool may bring the file back.
const REFUSED = 422;
const POLL_MS = 1000;
const notice = document.getElementById("missing"); // the players' pages have none

// Asking for the revision is refused only when the file itself cannot be read.
async function watchTheFile() {
  const response = await fetch("revision").catch(() => null);
  notice.hidden = response?.status !== REFUSED;
  if (!notice.hidden) setTimeout(watchTheFile, POLL_MS);
}

// Returns whether the error is one that backups can help with.
export async function offerBackups(error) {
  if (!notice || error.status !== REFUSED) return false;
  if (notice.hidden) {
    notice.querySelector("span").textContent = error.message;
    await watchTheFile();
  }
  return !notice.hidden;
}
