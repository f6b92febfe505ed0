// Lets a bookmark with no key, or an old one, work in a browser that has been let in before.
// The key is kept in localStorage because, unlike a cookie, that is kept apart by port.
const isKey = (text) => /^[0-9a-f]{32}$/.test(text);
const segments = location.pathname.split("/").slice(1);
const given = isKey(segments[0]) ? segments.shift() : null;

function tryRememberedKey() {
  const key = localStorage.getItem("key");
  // If it is the key that was just refused, trying it again would never end.
  if (isKey(key) && key !== given) location.replace(`/${key}/${segments.join("/")}${location.search}${location.hash}`);
}

try {
  if (document.getElementById("locked")) tryRememberedKey();
  else if (given) localStorage.setItem("key", given);
} catch {
  // The browser forbids storage. Addresses that have the key still work.
}
