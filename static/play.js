// Play without reloading. The board is one tab stop, within which the arrow keys move.
import { isPlain, show } from "./live.js";

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const board = () => document.querySelector(".playing .board");

function makeTabStop(square) {
  for (const other of board().querySelectorAll("button")) other.tabIndex = other === square ? 0 : -1;
}

function enhance() {
  if (!board()) return;
  board().setAttribute("role", "grid");
  makeTabStop(board().querySelector('[tabindex="0"]') ?? board().querySelector("button"));
}

async function go(url) {
  history.pushState(null, "", url);
  if ((await show(url)) && url.hash) document.querySelector(url.hash)?.focus();
}

function toggle(square) {
  const { form } = square;
  const queens = new Set(form.elements.queens.value.split(",").filter(Boolean));
  if (!queens.delete(square.value)) queens.add(square.value);
  // Change the page at once, so that a quick second click builds on this one.
  form.elements.queens.value = [...queens].join(",");
  square.parentElement.classList.toggle("queen", queens.has(square.value));
  const url = new URL(form.action);
  url.search = `n=${form.elements.n.value}`;
  if (queens.size) url.search += `&queens=${form.elements.queens.value}`;
  if (form.elements.counts) url.search += "&counts=1";
  go(url);
}

function moveFocus(event) {
  const cell = event.target.closest(".playing td");
  if (!cell || !isPlain(event)) return;
  const { rowIndex, cells } = cell.parentElement;
  const ends = { Home: [0, -cell.cellIndex], End: [0, cells.length - 1 - cell.cellIndex] };
  const move = MOVES[event.key] ?? ends[event.key];
  if (!move) return;
  event.preventDefault();
  board().rows[rowIndex + move[0]]?.cells[cell.cellIndex + move[1]]?.firstElementChild.focus();
}

if (board()) {
  enhance();
  document.addEventListener("patched", enhance);
  document.addEventListener("keydown", moveFocus);
  document.addEventListener("focusin", ({ target }) => target.name === "toggle" && makeTabStop(target));
  addEventListener("popstate", () => show(location.href));
  document.addEventListener("click", (event) => {
    const control = event.target.closest(".playing button, [data-play] a.button[href]");
    if (!control || !isPlain(event)) return;
    event.preventDefault();
    if (control.href) go(new URL(control.href));
    else toggle(control);
  });
}
