// An n that has been typed, but not yet sent, goes along to the other tabs.
// A filter goes along to the new n, unless that n is too large for it.

function update() {
  const field = document.querySelector("#n");
  const n = Number(field.value.normalize("NFKC"));
  if (!Number.isInteger(n) || n < 1) return;
  for (const link of document.querySelectorAll("nav a[data-largest]")) {
    const url = new URL(link.href);
    url.searchParams.set("n", Math.min(n, Number(link.dataset.largest)));
    link.href = url;
  }
  for (const filter of field.form.querySelectorAll("[data-largest]")) filter.disabled = n > filter.dataset.largest;
}

document.addEventListener("input", ({ target }) => target.id === "n" && update());
