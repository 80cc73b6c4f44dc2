// Play's state is its address. These functions read an address, or give the next one.

const POSITION = ["queens", "blocked", "puzzle"];
const LIST = ["show", "after", "before"];
const PASSING = ["hint", ...LIST]; // these last only until the next change
const MOST_CHANGES = 100; // as many as the server keeps

const value = (url, name) => (url.searchParams.get(name) ?? "").normalize("NFKC").trim().toLowerCase();

/** The names in `queens` or `blocked`, however they were typed. */
export const squares = (url, name) => new Set(value(url, name).match(/[a-z]+\d+/g));

export const isBlocking = (url) => value(url, "mode") === "block";

export const showsList = (url) => url.searchParams.has("show");

export const samePuzzle = (one, other) => value(one, "puzzle") === value(other, "puzzle");

export const samePosition = (one, other) => POSITION.every((name) => value(one, name) === value(other, name));

/** The address with these parameters set. One that is null or empty is removed. */
function withValues(url, values) {
  const next = new URL(url);
  next.hash = "";
  for (const name of PASSING) next.searchParams.delete(name);
  for (const [name, text] of Object.entries(values)) {
    if (text === null || text === "") next.searchParams.delete(name);
    else next.searchParams.set(name, text);
  }
  next.search = next.search.replaceAll("%2C", ",");
  return next;
}

/** The same, but a change of position is noted for Undo. web/play/history.py explains how. */
export function changed(url, values) {
  const next = withValues(url, values);
  const change = toggledPieces(pieces(url), pieces(next));
  if (!samePuzzle(url, next)) change.push(`_${value(url, "puzzle").replace(/\.0*$|[^\d-]/g, "")}`);
  return change.length ? withHistory(next, [...history(url), change.join(".")]) : next;
}

/** The address before the last change, or null if there is none. */
export function undone(url) {
  const earlier = history(url);
  if (!earlier.length) return null;
  const [change, puzzle] = earlier.pop().split("_");
  const left = toggledPieces(pieces(url), change.split(".").filter(Boolean));
  const next = withValues(url, {
    queens: left.filter((piece) => piece[0] !== "-").join(","),
    blocked: left.filter((piece) => piece[0] === "-").map((piece) => piece.slice(1)).join(","),
    ...(puzzle === undefined ? {} : { puzzle, counts: null }),
  });
  return withHistory(next, earlier);
}

const pieces = (url) => [...[...squares(url, "blocked")].map((name) => `-${name}`), ...squares(url, "queens")];

const toggledPieces = (some, others) => [...some, ...others].filter((piece) => some.includes(piece) !== others.includes(piece));

const history = (url) => (value(url, "undo") ? value(url, "undo").split(",") : pieces(url));

function withHistory(url, changes) {
  const isImplied = changes.join() === pieces(url).join();
  return withValues(url, { undo: isImplied ? null : changes.slice(-MOST_CHANGES).join(",") });
}

/** A block takes the place of a queen, but a queen never takes the place of a block. */
export function toggled(url, square, blocking) {
  const [queens, blocked] = [squares(url, "queens"), squares(url, "blocked")];
  if (!blocking && blocked.has(square)) return url;
  const chosen = blocking ? blocked : queens;
  if (!chosen.delete(square)) chosen.add(square);
  if (blocking) queens.delete(square);
  return changed(url, { queens: [...queens].join(","), blocked: [...blocked].join(",") });
}

/** Where Back or Forward has arrived, played as at `url`. Counts don't follow into a puzzle. */
export function playedAs(url, arrived) {
  const values = { mode: value(url, "mode"), counts: value(url, "counts") };
  if (value(arrived, "puzzle") && !samePuzzle(url, arrived)) values.counts = null;
  for (const name of LIST) values[name] = value(arrived, name);
  return withValues(arrived, values);
}
