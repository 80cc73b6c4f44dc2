// The left and right arrow keys press the links that a page marks with `data-key`.
import { isBusy, isPlain } from "./live.js";
import { press } from "./presses.js";

export const isShortcut = (event) => isPlain(event) && !event.target.matches("input, select, textarea");

document.addEventListener("keydown", (event) => {
  if (!event.key?.startsWith("Arrow") || !isShortcut(event)) return;
  if (event.repeat && isBusy()) return; // or a held key would run on long after it is let go
  const link = document.querySelector(`[data-key="${event.key}"]`);
  if (link) press(link.id);
});
