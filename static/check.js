// Refuse an answer that is too large before sending it, so that it stays in the form.

const form = document.querySelector("form[data-limit]");

form?.addEventListener("input", ({ target }) => {
  const limit = Number(form.dataset.limit);
  const size = target.files?.[0]?.size ?? new Blob([target.value]).size;
  target.setCustomValidity(size > limit ? `That is larger than the limit of ${limit / 2 ** 20} MiB.` : "");
});
