// The left and right arrow keys follow a page's previous and next links.
import { isPlain } from "./live.js";

export const isShortcut = (event) => isPlain(event) && !event.target.matches("input, select, textarea");

document.addEventListener("keydown", (event) => {
  const relation = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!relation || !isShortcut(event)) return;
  document.querySelector(`[data-arrow-keys] a[rel="${relation}"]`)?.click();
});
