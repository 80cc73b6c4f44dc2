// Keep the language switch on the page that the user has asked for.
import { wanted } from "./live.js";

function follow() {
  for (const link of document.querySelectorAll("a.language")) {
    const url = wanted();
    url.hash = "";
    url.searchParams.set("lang", link.hreflang);
    link.href = url;
  }
}

document.addEventListener("asked", follow);
document.addEventListener("patched", follow);
