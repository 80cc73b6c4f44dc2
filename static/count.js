// Keep a page up to date while it waits for a count, which anyone may be running.
import { pause, refresh } from "./live.js";

const AFTER_A_FAILURE = 3000;

async function poll() {
  let panel;
  let reached = true;
  while ((panel = document.querySelector("[data-poll]"))) {
    await pause(reached ? Number(panel.dataset.poll) : AFTER_A_FAILURE);
    if (!document.hidden) reached = await refresh();
  }
}

poll();
