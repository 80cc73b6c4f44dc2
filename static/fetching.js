// The server's pages, fetched and parsed. Anything else, or nothing in time, is an error.

const PATIENCE = 15_000;
const TRIES_WHILE_BUSY = 3;
const MOST_AHEAD = 64;

const ahead = new Map();

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Start on a page that will be wanted soon. */
export function prefetch(url) {
  const href = new URL(url, location.href).href;
  if (ahead.has(href)) return;
  if (ahead.size >= MOST_AHEAD) ahead.delete(ahead.keys().next().value);
  const page = download(href, new AbortController());
  page.catch(() => ahead.delete(href));
  ahead.set(href, page);
}

/** Resolves to the page, and to its address after any redirect. */
export function fetchPage(url, controller) {
  const early = ahead.get(url.href);
  ahead.delete(url.href);
  return early ?? download(url.href, controller);
}

async function download(href, controller) {
  const timer = setTimeout(() => controller.abort(), PATIENCE);
  try {
    let response = await fetch(href, { signal: controller.signal });
    for (let tries = 1; response.status === 503 && tries < TRIES_WHILE_BUSY; tries += 1) {
      await pause(1000);
      response = await fetch(href, { signal: controller.signal });
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const broken = response.status >= 500 && response.status !== 501;
    if (broken || !page.querySelector(".masthead")) throw new Error(`Status ${response.status}`);
    return { page, redirectedTo: response.redirected ? new URL(response.url) : null };
  } finally {
    clearTimeout(timer);
  }
}
