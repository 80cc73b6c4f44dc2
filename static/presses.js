// Every press counts, in the order made, however slow the network is.
//
// The page on the screen may be behind the one that was asked for, so its links may be out of date.
// A press therefore waits for its turn, and then uses the newer page. Give a link or a form's button
// an id and `data-live` to have it work like that. With `data-live="top"`, it also scrolls up.
import { go, hasFailed, isBusy, isPlain } from "./live.js";

const waiting = [];
let isTurningPage = false; // a press that needed the page has asked for another

/** For a press that needs the wanted page, such as one that follows a link on it. */
export const whenDrawn = (act) => add({ act, needsPage: true });

/** For a press that needs only the wanted address. It waits only for presses of the other kind. */
export const inOrder = (act) => add({ act, needsPage: false });

function add(next) {
  if (hasFailed()) waiting.length = 0; // the user has moved on, instead of trying again
  waiting.push(next);
  proceed();
}

function proceed() {
  if (!isBusy()) isTurningPage = false;
  while (waiting.length) {
    const { act, needsPage } = waiting[0];
    if (needsPage ? isBusy() : isTurningPage) return;
    waiting.shift();
    act();
    isTurningPage = needsPage && isBusy();
  }
}

/** The address that a GET form leads to. */
export function addressOf(form, button = null) {
  const url = new URL(form.action);
  url.search = new URLSearchParams(new FormData(form, button));
  return url;
}

/** Use the control with this id. One that is disabled now may be enabled when its turn comes. */
export function press(id) {
  whenDrawn(async () => {
    const control = document.getElementById(id);
    const url = control?.form ? addressOf(control.form, control) : control?.href;
    if (!url) return;
    const scrollsUp = control.dataset.live === "top";
    if ((await go(url)) && scrollsUp) scrollTo(0, 0);
  });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-live]");
  if (!control || !isPlain(event)) return;
  event.preventDefault();
  press(control.id);
});

document.addEventListener("arrived", proceed);
addEventListener("popstate", () => (waiting.length = 0));
