// Play's state is its address. These functions read an address, or give the next one.

const PLAYING = ["n", "asked", "puzzle", "queens", "blocked", "counts", "mode"];
const LANGUAGE = ["lang", "tried"]; // which a browser without cookies needs
const LIST = ["show", "after", "before"];
const DEFAULT_N = "8";

const value = (url, name) => (url.searchParams.get(name) ?? "").normalize("NFKC").trim().toLowerCase();

const sizeOf = (url) => value(url, "n") || DEFAULT_N;

/** The names in `queens` or `blocked`, however they were typed. */
export const squares = (url, name) => new Set(value(url, name).match(/[a-z]+\d+/g));

export const isBlocking = (url) => value(url, "mode") === "block";

export const showsList = (url) => url.searchParams.has("show");

export const samePuzzle = (one, other) => value(one, "puzzle") === value(other, "puzzle");

/** The board and its pieces as a query, which is the same however the address was typed. */
export function positionOf(url) {
  return new URLSearchParams({
    n: sizeOf(url),
    asked: value(url, "asked"),
    puzzle: value(url, "puzzle"),
    queens: [...squares(url, "queens")].join(),
    blocked: [...squares(url, "blocked")].join(),
  }).toString();
}

export const samePosition = (one, other) => positionOf(one) === positionOf(other);

export const sameSize = (one, other) => sizeOf(one) === sizeOf(other);

/** The address with these values, of which empty ones are left out. A hint or a list doesn't last. */
export function changed(url, values) {
  const lasting = [...PLAYING, ...LANGUAGE].map((name) => [name, url.searchParams.get(name)]);
  const all = Object.entries({ ...Object.fromEntries(lasting), ...values });
  const query = new URLSearchParams(all.filter(([, text]) => text !== null && text !== ""));
  return new URL(`${url.pathname}?${query}`.replaceAll("%2C", ","), url);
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

/** Where Back, Forward or Undo has arrived, played as at `url`. Counts don't follow into a puzzle. */
export function playedAs(url, arrived) {
  const values = { mode: value(url, "mode"), counts: value(url, "counts") };
  if (value(arrived, "puzzle") && !samePuzzle(url, arrived)) values.counts = null;
  for (const name of LANGUAGE) values[name] = value(url, name);
  for (const name of LIST) values[name] = value(arrived, name);
  return changed(arrived, values);
}
