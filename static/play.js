// Play without reloading. Every action starts from the address last asked for, and the queens and
// blocks are drawn from it at once. Only what needs the server waits for it.
import { go, isPlain, wanted } from "./live.js";
import {
  changed, isBlocking, playedAs, samePosition, samePuzzle, sameSize, showsList, squares, toggled,
} from "./play_state.js";
import * as trail from "./play_undo.js";
import { inOrder, whenDrawn } from "./presses.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const byId = (id) => document.getElementById(id);
const board = () => document.querySelector(".playing .board");
const squareOf = (event) => event.target.closest?.(".playing td button");

let answered = wanted(); // the address that the server last drew
let tabStop = null; // the board is one tab stop, within which the arrow keys move
let latest = wanted(); // the address before Back or Forward changes it

// Actions

/** Back undoes one move, or closes the list of solutions. Nothing else enters the history. */
function visit(url) {
  const replace = samePosition(url, latest) && showsList(url) === showsList(latest);
  latest = url;
  offerUndo(url);
  return go(url, { replace });
}

/** Back and Forward change the position, but not how it is being played. */
function travel() {
  const arrived = wanted();
  if (arrived.search === latest.search) return;
  latest = playedAs(latest, arrived);
  trail.rewindTo(latest);
  offerUndo(latest);
  go(latest, { replace: true });
}

function undo() {
  const earlier = trail.previous();
  if (!earlier) return;
  trail.rewindTo(earlier);
  visit(playedAs(wanted(), earlier));
}

function play(square, blocking) {
  if (!sameSize(wanted(), answered)) return; // this board is about to be replaced
  if (square.parentElement.classList.contains("given")) return;
  const url = toggled(wanted(), square.value, blocking);
  if (!samePosition(url, wanted())) visit(url);
}

function destination(link) {
  if (!link.dataset.changes) return new URL(link.href);
  const changes = JSON.parse(link.dataset.changes);
  // Choose here, so that a move made before the reply already belongs to a definite puzzle.
  if (changes.puzzle === "random" || (changes.puzzle && !samePuzzle(answered, wanted()))) {
    changes.puzzle = 1 + Math.floor(Math.random() * byId("play").dataset.randomSeeds);
  }
  return changed(wanted(), changes);
}

async function follow(link) {
  if (!link?.href) return;
  if (link.id === "follow-hint") byId("hint").focus(); // it is about to vanish
  const url = destination(link);
  url.hash = "";
  if ((await visit(url)) && showsList(url)) {
    byId("solutions")?.focus({ preventScroll: true });
    byId("solutions")?.scrollIntoView();
  }
}

function press({ id, rel }) {
  if (id === "undo") inOrder(undo);
  else if (rel) whenDrawn(() => follow(document.querySelector(`#solutions [rel="${rel}"]`)));
  else inOrder(() => follow(byId(id)));
}

function moveFocus(square, event) {
  const cell = square.parentElement;
  const { rowIndex, cells } = cell.parentElement;
  const ends = { Home: [0, -cell.cellIndex], End: [0, cells.length - 1 - cell.cellIndex] };
  const move = ARROWS[event.key] ?? ends[event.key];
  if (!move) return;
  event.preventDefault();
  board().rows[rowIndex + move[0]]?.cells[cell.cellIndex + move[1]]?.firstElementChild.focus();
}

// Drawing

function drawAhead() {
  const url = wanted();
  const moved = !samePosition(url, answered);
  document.querySelector("main").classList.toggle("moved", moved);
  if (sameSize(url, answered)) drawSquares(url);
  byId("queen-mode").ariaCurrent = String(!isBlocking(url));
  byId("block-mode").ariaCurrent = String(isBlocking(url));
  byId("svg").search = changed(url, { counts: null, mode: null, asked: null }).search;
  if (!moved) return;
  for (const link of byId("actions").querySelectorAll("[data-changes]")) {
    const isUseless = link.id === "clear" && !squares(url, "queens").size;
    setTarget(link, isUseless ? null : destination(link));
  }
}

/** Note the position, and point Undo at the one before it. */
function offerUndo(url) {
  trail.note(url);
  const earlier = trail.previous();
  setTarget(byId("undo"), earlier && playedAs(url, earlier));
}

function drawSquares(url) {
  const [queens, blocked] = [squares(url, "queens"), squares(url, "blocked")];
  const labels = JSON.parse(byId("play").dataset.labels);
  const keepsGiven = samePuzzle(url, answered);
  for (const square of board().querySelectorAll("button")) {
    const cell = square.parentElement;
    const given = keepsGiven && "given" in cell.dataset;
    let mark = "";
    if (given || queens.has(square.value)) mark = "queen";
    else if (blocked.has(square.value)) mark = "blocked";
    square.ariaDisabled = given || (mark === "blocked" && !isBlocking(url)) ? "true" : null;
    const shown = ["queen", "blocked"].find((name) => cell.classList.contains(name)) ?? "";
    if (mark === shown && given === cell.classList.contains("given")) continue;
    cell.className = given ? "queen given" : mark;
    square.textContent = "";
    square.ariaLabel = labels[mark]?.replace("{}", square.value) ?? square.value;
  }
}

/** With no address, the link is disabled. */
function setTarget(link, url) {
  link.ariaDisabled = url ? null : "true";
  link.tabIndex = url ? 0 : -1;
  if (url) link.href = url;
  else link.removeAttribute("href");
}

function setTabStop(name) {
  const all = [...board().querySelectorAll("button")];
  tabStop = all.some((square) => square.value === name) ? name : all[0].value;
  for (const square of all) square.tabIndex = square.value === tabStop ? 0 : -1;
}

function adoptPage() {
  answered = latest = wanted(); // the server may have redirected
  document.querySelector("main").classList.remove("moved");
  board().setAttribute("role", "grid");
  for (const cell of board().querySelectorAll(".given")) cell.dataset.given = "";
  setTabStop(tabStop);
  offerUndo(answered);
}

/** The page has been loaded, or else Back or Forward has returned to it from another page. */
function resume(isReturning) {
  trail.load();
  if (isReturning) trail.rewindTo(wanted());
  adoptPage();
}

// Events

resume(performance.getEntriesByType("navigation")[0].type === "back_forward");
addEventListener("pageshow", ({ persisted }) => persisted && resume(true));
document.addEventListener("asked", drawAhead);
document.addEventListener("patched", adoptPage);
addEventListener("popstate", travel);
document.addEventListener("focusin", (event) => squareOf(event) && setTabStop(event.target.value));

document.addEventListener("click", (event) => {
  const square = squareOf(event);
  const link = event.target.closest("#undo, a[data-changes], #follow-hint, #solutions .pager a");
  if (!square && !(link && isPlain(event))) return;
  event.preventDefault();
  if (square) play(square, isBlocking(wanted()));
  else press(link);
});

document.addEventListener("contextmenu", (event) => {
  if (!squareOf(event) || !isPlain(event)) return;
  event.preventDefault();
  play(squareOf(event), true);
});

document.addEventListener("keydown", (event) => {
  const square = squareOf(event);
  if (!square || !isPlain(event)) return;
  if (event.key.toLowerCase() === "b" && !event.repeat) play(square, true);
  else moveFocus(square, event);
});
