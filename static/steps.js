// The controls of Steps. Each step is still the server's page, and every control starts from the
// wanted address. A jump whose target only the server knows waits there, as in
// step=13&then=backtrack,next, until the server redirects to the plain step.
import { go, isPlain, pause, prefetch, stay, wanted } from "./live.js";
import { inOrder } from "./presses.js";

const SPEED_KEY = "nqueens-speed";
const MOST_AHEAD = 4; // which leaves one of a browser's six connections free for the user
const MOST_JUMPS = 500; // as many as the server takes
const KEYS = { ArrowLeft: "prev", PageUp: "prev", ArrowRight: "next", PageDown: "next" };

const slider = document.querySelector("#slider");
const playButton = document.querySelector("#play");
const speed = document.querySelector("#speed");
const drawn = () => document.querySelector("#lesson").dataset;
const total = () => Number(drawn().total);
let playing = null;

// Addresses

function urlOf(step) {
  const url = wanted();
  url.searchParams.set("step", Math.min(step, total()));
  url.searchParams.delete("then");
  return url;
}

/** Null while it waits on the server. */
function wantedStep() {
  const parameters = wanted().searchParams;
  if (parameters.has("then")) return null;
  const step = parameters.get("step") ?? drawn().usual;
  // Anything but digits, such as 1,000, was typed into the address of the page that we loaded.
  return /^\d+$/.test(step) ? Number(step) : Number(drawn().step);
}

function urlAfter(name) {
  if (name === "first") return urlOf(1);
  if (name === "last") return urlOf(total());
  const step = wantedStep();
  if (step && name === "prev") return urlOf(Math.max(step - 1, 1));
  if (step && name === "next") return urlOf(step + 1);
  const url = wanted();
  const pending = url.searchParams.get("then")?.split(",") ?? [];
  url.searchParams.set("then", [...pending, name].slice(0, MOST_JUMPS).join(","));
  url.search = url.search.replaceAll("%2C", ",");
  return url;
}

function visit(url, { replace }) {
  setPlaying(null);
  go(url, { replace, interim: true });
}

function jump(name) {
  if (playing) stop();
  inOrder(() => visit(urlAfter(name), { replace: true }));
}

/** From a control that may be far below the board. */
function visitAndLook(step) {
  inOrder(() => visit(urlOf(step), { replace: false }));
  if (document.querySelector(".exhibit").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

// Playback

function setPlaying(run) {
  playing = run;
  playButton.textContent = run ? playButton.dataset.pause : playButton.dataset.play;
  quietenWhilePlaying();
}

/** A screen reader can't keep up with playback. */
function quietenWhilePlaying() {
  document.querySelector("#sentence").setAttribute("aria-live", playing ? "off" : "polite");
}

async function play() {
  const run = {};
  setPlaying(run);
  let next = urlAfter(wantedStep() === total() ? "first" : "next");
  let due = performance.now();
  while (playing === run) {
    const shown = go(next, { replace: true });
    fetchAhead();
    if (!(await shown) || wantedStep() === total()) break;
    // Make up for a slow step, but don't race after a long wait.
    due = Math.max(due + 1000 / speed.value, performance.now() - 100);
    await pause(due - performance.now());
    next = urlAfter("next");
  }
  if (playing === run) setPlaying(null);
}

function fetchAhead() {
  const step = wantedStep();
  if (!step) return;
  const last = Math.min(step + Math.ceil(speed.value / 2), step + MOST_AHEAD, total());
  for (let later = step + 1; later <= last; later += 1) prefetch(urlOf(later));
}

/** On the step that the user sees, and not on one that is on its way. */
function stop() {
  setPlaying(null);
  stay();
}

const togglePlaying = () => inOrder(() => (playing ? stop() : play()));

/** Nothing starts by itself; with reduced motion, playback starts slowest too. */
function restoreSpeed() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) speed.value = 1;
  try {
    const saved = localStorage.getItem(SPEED_KEY);
    if ([...speed.options].some((option) => option.value === saved)) speed.value = saved;
    speed.addEventListener("change", () => localStorage.setItem(SPEED_KEY, speed.value));
  } catch {
    // Storage is switched off, so the speed lasts only as long as this page.
  }
}

// What follows the step

function followWantedStep() {
  const step = wantedStep();
  if (step) slider.value = step;
}

/** A long listing scrolls within its panel. */
function keepMarkedLinesInView() {
  const frame = document.querySelector("#listing");
  if (frame.scrollHeight <= frame.clientHeight) return;
  const lines = frame.querySelectorAll(".current, .just-run");
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const [top, bottom] = [first.offsetTop, last.offsetTop + last.offsetHeight];
  if (top < frame.scrollTop || bottom > frame.scrollTop + frame.clientHeight) {
    frame.scrollTop = (top + bottom - frame.clientHeight) / 2;
  }
}

/** On a narrow screen the picture scrolls sideways. */
function keepCurrentNodeInView() {
  const frame = document.querySelector("#picture");
  const node = frame.querySelector("a.current");
  if (!node || frame.scrollWidth <= frame.clientWidth) return;
  const [outer, inner] = [frame, node].map((element) => element.getBoundingClientRect());
  if (inner.left < outer.left || inner.right > outer.right) {
    frame.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

function keepInView() {
  keepMarkedLinesInView();
  keepCurrentNodeInView();
}

document.addEventListener("asked", followWantedStep);

document.addEventListener("patched", () => {
  slider.max = total();
  followWantedStep();
  quietenWhilePlaying();
  requestAnimationFrame(keepInView);
});

// Input

playButton.addEventListener("click", togglePlaying);
slider.addEventListener("input", () => {
  const step = slider.value;
  inOrder(() => visit(urlOf(step), { replace: true }));
});
addEventListener("popstate", () => setPlaying(null));

// Before the press is handled, so that it starts from the step that the user sees.
document.addEventListener(
  "click",
  ({ target }) => playing && target.closest("[data-live], .stepper button") && stop(),
  { capture: true },
);

document.addEventListener("click", (event) => {
  // Or Space would press it again, instead of playing. A keyboard's click has no `detail`.
  if (event.detail) event.target.closest("button, main summary")?.blur();
  const link = event.target.closest("[data-jump], #picture a, #in-words a");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  // Even a button that is drawn as disabled may lead somewhere from the wanted step.
  if (link.dataset.jump) jump(link.dataset.jump);
  else visitAndLook(new URL(link.getAttribute("href"), location.href).searchParams.get("step"));
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".go-to")) return;
  const field = event.target.elements.step;
  const step = Number(field.value);
  // The server reads anything else, or explains it.
  if (!/^\d+$/.test(field.value) || step < 1 || step > total()) return;
  event.preventDefault();
  field.value = "";
  playButton.focus({ preventScroll: true }); // for Space, and to put a phone's keyboard away
  visitAndLook(step);
});

/** Whether the focused element has a better use for the key. */
function keeps(element, key) {
  if (key.startsWith("Page")) return false;
  if (element.matches("input:not([type=range])")) return element.value !== "";
  if (key === " ") return element.matches("button, summary");
  return element.matches("#picture, #listing") && element.scrollWidth > element.clientWidth;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!(key === " " || key in KEYS) || !isPlain(event) || keeps(target, key)) return;
  event.preventDefault();
  if (key !== " ") jump(KEYS[key]);
  else if (!event.repeat) togglePlaying();
});

restoreSpeed();
keepInView();
