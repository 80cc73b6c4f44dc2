// The positions that this browser tab has shown, oldest first. They stay out of the address, since
// an address is shared, and an earlier position may be a puzzle's solution.
import { positionOf } from "./play_state.js";

const KEY = `nqueens-undo:${location.pathname}`;
const MOST_CHANGES = 100;

let trail = [];

/** Read the trail as the last page in this tab left it. */
export function load() {
  try {
    trail = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  } catch {
    // Storage is switched off, so the trail lasts only as long as this page.
  }
}

function save(positions) {
  trail = positions.slice(-1 - MOST_CHANGES);
  try {
    sessionStorage.setItem(KEY, JSON.stringify(trail));
  } catch {
    // As in `load`.
  }
}

export function note(url) {
  if (positionOf(url) !== trail.at(-1)) save([...trail, positionOf(url)]);
}

/** Back has undone the moves since this position, so Undo must not bring them back. */
export function rewindTo(url) {
  const index = trail.lastIndexOf(positionOf(url));
  if (index >= 0) save(trail.slice(0, index + 1));
}

/** The address of the position before this one, or null if there is none. */
export function previous() {
  return trail.length > 1 ? new URL(`?${trail.at(-2)}`, location.href) : null;
}
