// The left and right arrow keys follow a page's previous and next links.
import { isPlain } from "./live.js";

document.addEventListener("keydown", (event) => {
  const relation = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!relation || !isPlain(event) || event.target.matches("input, select, textarea")) return;
  document.querySelector(`[data-arrow-keys] a[rel="${relation}"]`)?.click();
});
