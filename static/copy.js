// Copy buttons. Each copies the element that its data-copy names, or else the one before it.

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-copy]")) return;
  const text = document.getElementById(button.dataset.copy) ?? button.previousElementSibling;
  const words = document.body.dataset;
  button.textContent = (await copy(text)) ? words.copied : words.selected;
  setTimeout(() => (button.textContent = words.copyAgain), 1500);
});

async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    // Browsers offer the clipboard API only to HTTPS and localhost, not on a classroom's LAN.
    getSelection().selectAllChildren(element);
    return document.execCommand("copy");
  }
}
