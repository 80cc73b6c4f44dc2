// Show the server's pages by patching this one, so that focus and scroll stay put.
//
// There is one state: the address that the user has asked for. Controls act on that, and never on
// the page last drawn, which may be behind. `document` gets "asked" as soon as it changes,
// "patched" whenever a page is drawn, and then "arrived" if that page is the wanted one.
import { record } from "./address.js";
import { fetchPage } from "./fetching.js";
import { Idiomorph } from "./vendor/idiomorph.js";

export { pause, prefetch } from "./fetching.js";

const LATE_AFTER = 200;
const MOST_INTERIM = 3; // a browser has only six connections

const main = document.querySelector("main");
const root = document.documentElement;
let address = new URL(location.href);
let drawn = address;
const underway = []; // requests, the oldest first
let lateness = null;

export const wanted = () => new URL(address);
export const isBusy = () => main.hasAttribute("aria-busy");
export const hasFailed = () => root.dataset.reply === "failed";

/**
 * Ask for a page. Resolves to whether it was shown as the wanted one: it may fail, or a newer one
 * replace it. With `interim`, pages asked for earlier are still drawn if they come first, so that a
 * slow network lags behind quick presses instead of showing nothing until they stop.
 */
export function go(url, { replace = false, interim = false } = {}) {
  address = new URL(url, location.href);
  record(address, { replace });
  return catchUp(interim);
}

/** Stop waiting, and want the page that is drawn. */
export function stay() {
  address = drawn;
  record(address, { replace: true });
  settle(null);
  document.dispatchEvent(new Event("asked"));
  document.dispatchEvent(new Event("arrived"));
}

function catchUp(interim = false) {
  main.setAttribute("aria-busy", "true");
  if (hasFailed()) setReply("late");
  lateness ??= setTimeout(() => setReply("late"), LATE_AFTER);
  document.dispatchEvent(new Event("asked"));
  return refresh(interim);
}

/** Fetch the wanted page again, with no sign of waiting. */
export async function refresh(interim = false) {
  abort(underway.splice(interim ? MOST_INTERIM : 0));
  const [url, request] = [address, new AbortController()];
  underway.push(request);
  const reply = await fetchPage(url, request).catch(() => null);
  if (!underway.includes(request)) return false;
  const isLatest = request === underway.at(-1);
  if (isLatest) settle(reply ? null : "failed");
  else abort(underway.splice(0, underway.indexOf(request) + 1));
  if (!reply) return false;
  drawn = reply.redirectedTo ?? url;
  if (isLatest && reply.redirectedTo) {
    drawn.hash = address.hash;
    address = drawn;
    record(address, { replace: true });
  }
  if (frameOf(reply.page) !== frameOf(document)) {
    if (isLatest) location.reload();
    return false;
  }
  show(reply.page);
  if (isLatest) document.dispatchEvent(new Event("arrived"));
  return isLatest;
}

const abort = (requests) => requests.forEach((request) => request.abort());

function settle(state) {
  abort(underway.splice(0));
  clearTimeout(lateness);
  lateness = null;
  main.removeAttribute("aria-busy");
  setReply(state);
}

/** What patching can't change: the language, which another tab may switch, and the scripts and styles. */
function frameOf(page) {
  const files = [...page.querySelectorAll("head > script[src], head > link[rel=stylesheet]")];
  return [page.documentElement.lang, ...files.map((file) => file.outerHTML)].join();
}

function show(page) {
  for (const part of [".masthead", "main"]) {
    Idiomorph.morph(document.querySelector(part), page.querySelector(part).childNodes, {
      morphStyle: "innerHTML",
      ignoreActiveValue: document.activeElement?.matches("input, textarea"),
      callbacks: { beforeNodeMorphed: needsPatching, beforeAttributeUpdated: leavesOpen },
    });
  }
  document.title = page.title;
  document.dispatchEvent(new Event("patched"));
}

const needsPatching = (old, fresh) => old.dataset?.keep === undefined && !old.isEqualNode(fresh);

/** What the user has opened stays open. */
const leavesOpen = (name, element, change) => !(name === "open" && change === "remove");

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

document.querySelector("#notice button").addEventListener("click", () => catchUp());
addEventListener("online", () => hasFailed() && catchUp());

addEventListener("popstate", () => {
  const onlyTheHash = location.pathname === address.pathname && location.search === address.search;
  address = new URL(location.href);
  if (!onlyTheHash) catchUp();
});
