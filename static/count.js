// Keep a page up to date while its count is running.
import { show } from "./live.js";

async function poll() {
  while (document.querySelector("[data-poll]")) {
    await new Promise((resume) => setTimeout(resume, 700));
    await show(location.href, { quietly: true });
  }
}

poll();
