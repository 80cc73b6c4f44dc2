// Copy buttons, which copy the text before them.

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-copy]")) return;
  const text = button.previousElementSibling;
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    // Browsers offer the clipboard API only to HTTPS and localhost, not on a classroom's LAN.
    getSelection().selectAllChildren(text);
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
