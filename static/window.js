// Move the window over a large board without reloading.
import { isShortcut } from "./arrows.js";
import { go, isPlain, wanted } from "./live.js";
import { inOrder } from "./presses.js";

/** The server makes the moves in order, and redirects to where they lead. */
function move(direction) {
  if (!document.querySelector(".windowed")) return; // an earlier press has left it
  const url = wanted();
  url.pathname = new URL(document.querySelector(".windowed form").action).pathname;
  const earlier = url.searchParams.get("move");
  url.searchParams.set("move", earlier ? `${earlier},${direction}` : direction);
  go(url, { replace: true, interim: true });
}

/** One pixel of the overview can span thousands of squares, nearly all of them far from any queen. */
function lookNear(row, column) {
  const url = wanted();
  url.pathname = new URL(document.querySelector(".windowed form").action).pathname;
  url.searchParams.set("move", "nearest");
  url.searchParams.set("row", row);
  url.searchParams.set("column", column);
  go(url);
  document.querySelector(".window").scrollIntoView({ block: "nearest" });
}

function lookWhereClicked(overview, event) {
  const { top, left, width, height } = overview.getBoundingClientRect();
  const n = Number(overview.dataset.n);
  const place = (share) => Math.min(Math.max(Math.ceil(share * n), 1), n);
  lookNear(place((event.clientY - top) / height), place((event.clientX - left) / width));
}

document.addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (direction && isShortcut(event) && document.querySelector(".windowed")) inOrder(() => move(direction));
});

document.addEventListener("click", (event) => {
  if (!isPlain(event)) return;
  const link = event.target.closest(".windowed [data-move]");
  const overview = event.target.closest(".overview svg");
  if (link) {
    event.preventDefault();
    const direction = link.dataset.move;
    inOrder(() => move(direction));
  } else if (overview) {
    lookWhereClicked(overview, event);
  }
});
