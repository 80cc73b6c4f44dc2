// Show another of the server's pages by patching this one, so focus and scroll stay put.

let latest;

/** Resolves to whether the page was shown; it isn't if a newer request has replaced it. */
export async function show(url, { quietly = false } = {}) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  try {
    const response = await fetch(url, { signal });
    if (response.status === 503) {
      await new Promise((resume) => setTimeout(resume, 1000));
      return !signal.aborted && show(url, { quietly });
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    patch(document.querySelector("main"), page.querySelector("main"));
    document.title = page.title;
    document.dispatchEvent(new Event("patched"));
    return true;
  } catch {
    if (!signal.aborted && !quietly) location.assign(url); // let the browser say what is wrong
    return false;
  }
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh) || old.dataset?.keep !== undefined) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    // Without its tabindex, an element may lose the focus.
    if (!fresh.hasAttribute(name) && name !== "tabindex") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, at) => (olds[at] ? patch(olds[at], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}

/** Whether a click or key press is a plain one, and not meant for the browser. */
export const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
