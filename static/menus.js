// A menu closes like any other: on a choice, on a click elsewhere, or on Escape.

const openMenu = () => document.querySelector("details.menu[open]");

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".menu") || target.closest(".menu :is(a, button)")) close();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && close());

function close() {
  const menu = openMenu();
  if (!menu) return;
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}
