// Keep a page up to date while it waits for a count, which anyone may be running.
import { pause, refresh } from "./live.js";

const AFTER_A_FAILURE = 3000;

let isPolling = false;

async function poll() {
  if (isPolling) return;
  isPolling = true;
  let panel;
  let reached = true;
  while ((panel = document.querySelector("[data-poll]"))) {
    await pause(reached ? Number(panel.dataset.poll) : AFTER_A_FAILURE);
    if (!document.hidden) reached = await refresh();
  }
  isPolling = false;
}

poll();
document.addEventListener("patched", poll);
