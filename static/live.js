// Show the server's pages by patching this one, so that focus and scroll stay put.
//
// There is one state: the address that the user has asked for. Controls act on that, and never on
// the page last drawn, which may be behind. `document` gets "asked" as soon as it changes, and
// "patched" once the page has caught up.
import { record } from "./address.js";
import { fetchPage } from "./fetching.js";
import { Idiomorph } from "./vendor/idiomorph.js";

export { pause, prefetch } from "./fetching.js";

const LATE_AFTER = 200;

const main = document.querySelector("main");
const root = document.documentElement;
let address = new URL(location.href);
let latest = null;
let lateness = null;

export const wanted = () => new URL(address);

/** Ask for a page. Resolves to whether it was shown: it may fail, or a newer one replace it. */
export function go(url, { replace = false } = {}) {
  address = new URL(url, location.href);
  record(address, { replace });
  return catchUp();
}

function catchUp() {
  main.setAttribute("aria-busy", "true");
  if (root.dataset.reply === "failed") setReply("late");
  lateness ??= setTimeout(() => setReply("late"), LATE_AFTER);
  document.dispatchEvent(new Event("asked"));
  return refresh();
}

/** Fetch the wanted page again, with no sign of waiting. */
export async function refresh() {
  latest?.abort();
  const request = (latest = new AbortController());
  const reply = await fetchPage(address, request).catch(() => null);
  if (request !== latest) return false;
  clearTimeout(lateness);
  lateness = null;
  main.removeAttribute("aria-busy");
  setReply(reply ? null : "failed");
  if (reply) show(reply);
  return Boolean(reply);
}

function show({ page, redirectedTo }) {
  if (redirectedTo) {
    redirectedTo.hash = address.hash;
    address = redirectedTo;
    record(address, { replace: true });
  }
  Idiomorph.morph(main, page.querySelector("main").childNodes, {
    morphStyle: "innerHTML",
    ignoreActiveValue: document.activeElement?.matches("input, textarea"),
    callbacks: { beforeNodeMorphed: needsPatching },
  });
  document.title = page.title;
  document.dispatchEvent(new Event("patched"));
}

const needsPatching = (old, fresh) => old.dataset?.keep === undefined && !old.isEqualNode(fresh);

/** The reply is "late" or "failed", or null if the page is up to date. */
function setReply(state) {
  if (state === (root.dataset.reply ?? null)) return;
  if (state) root.dataset.reply = state;
  else delete root.dataset.reply;
  const words = document.querySelector("#notice p");
  words.textContent = words.dataset[state] ?? "";
}

/** Whether a click or key press is a plain one, and not meant for the browser. */
export const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);

document.querySelector("#notice button").addEventListener("click", catchUp);
addEventListener("online", () => root.dataset.reply === "failed" && catchUp());

addEventListener("popstate", () => {
  const onlyTheHash = location.pathname === address.pathname && location.search === address.search;
  address = new URL(location.href);
  if (!onlyTheHash) catchUp();
});
