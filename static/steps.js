// Play the search. Each step is still the server's page, and replaces this one in the history.
import { isPlain, show } from "./live.js";

const slider = document.querySelector("[data-steps] #slider");
const playButton = document.querySelector("#play");
let wanted = Number(slider?.defaultValue); // runs ahead of the page while a step is on its way
let playing = null;
let fetching = false;
let addressTimer = null;

function urlOf(step) {
  const url = new URL(location.href);
  url.searchParams.set("step", step);
  return url;
}

async function goTo(step) {
  slider.value = step;
  wanted = slider.valueAsNumber; // which the slider keeps in range
  if (fetching) return;
  fetching = true;
  while (slider.isConnected && Number(slider.defaultValue) !== wanted && (await show(urlOf(wanted))));
  fetching = false;
  updateAddress();
}

// Browsers refuse more than about three changes of address a second.
function updateAddress() {
  const url = urlOf(slider.defaultValue);
  if (addressTimer || url.href === location.href) return;
  history.replaceState(null, "", url);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    updateAddress();
  }, 400);
}

function setPlaying(run) {
  playing = run;
  playButton.textContent = run ? "Pause" : "Play";
}

async function play() {
  const run = {};
  setPlaying(run);
  if (wanted === Number(slider.max)) await goTo(1);
  let due = performance.now();
  while (playing === run && wanted < Number(slider.max)) {
    await goTo(wanted + 1);
    due = Math.max(due + 1000 / document.querySelector("#speed").value, performance.now() - 100);
    await new Promise((resume) => setTimeout(resume, due - performance.now()));
  }
  if (playing === run) setPlaying(null);
}

function jump(step) {
  setPlaying(null);
  goTo(step);
}

if (slider) {
  // Nothing ever animates or starts by itself; with reduced motion, playback starts slowest too.
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) document.querySelector("#speed").value = 1;
  playButton.addEventListener("click", () => (playing ? setPlaying(null) : play()));
  document.addEventListener("patched", () => {
    // A screen reader can't keep up with playback.
    document.querySelector(".sentence")?.setAttribute("aria-live", playing ? "off" : "polite");
  });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-steps] nav a[href]");
    if (!link || !isPlain(event)) return;
    event.preventDefault();
    const by = { prev: -1, next: 1 }[link.rel];
    jump(by ? wanted + by : new URL(link.href).searchParams.get("step"));
  });
}
