// The field for n, and its − and + buttons. The field changes at once, and the page follows it.
import { go, wanted } from "./live.js";
import { addressOf, whenDrawn } from "./presses.js";

const field = document.querySelector("#n");
const stepper = () => field.closest(".stepper").dataset;
// Check's form is sent only when the user says so.
const holdsAnAnswer = field.form.getAttribute("method") === "post";
let isAhead = false; // the field holds an n that no page has been asked for

/** The field's number, such as 8 or 1,000. It is null for anything else, which the server reads. */
function typedSize() {
  const text = field.value.normalize("NFKC").trim();
  if (!/^(\d+|\d{1,3}(,\d{3})+)$/.test(text)) return null;
  return Number(text.replaceAll(",", "")) || null;
}

/** The n that the button leads to, or null if there is none in its direction. */
function targetOf(button) {
  const { n, least, most } = stepper();
  const from = typedSize() ?? Number(n);
  const change = Number(button.dataset.change);
  const to = Math.min(Math.max(from + change, least), most);
  return Math.sign(to - from) === change ? to : null;
}

function step(button) {
  if (!targetOf(button)) return;
  field.value = targetOf(button);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (!holdsAnAnswer) whenDrawn(showSize);
}

function showSize() {
  if (!isAhead) return; // an earlier press has already asked for this n
  if (!("patches" in field.form.dataset)) return field.form.requestSubmit();
  isAhead = false;
  const url = addressOf(field.form);
  if (url.href !== wanted().href) go(url);
}

/** The buttons and the other tabs go by the field, even before it is sent. */
function followField() {
  const n = typedSize();
  if (!n) return;
  for (const button of document.querySelectorAll(".stepper button")) {
    button.ariaDisabled = targetOf(button) ? null : "true";
  }
  for (const link of document.querySelectorAll("nav a[data-largest]")) {
    const url = new URL(link.href);
    url.searchParams.set("n", Math.min(n, link.dataset.largest));
    if (n > link.dataset.largest) url.searchParams.set("asked", n);
    else url.searchParams.delete("asked");
    link.href = url;
  }
}

function followPage() {
  if (isAhead) followField();
  else field.value = stepper().n;
}

field.addEventListener("input", () => {
  isAhead = true;
  followField();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest(".stepper button");
  if (!button) return;
  event.preventDefault();
  step(button);
});

document.addEventListener("patched", followPage);
addEventListener("popstate", () => (isAhead = false));

// Back brings a page as it was left, which is with the next page's n in the field.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || holdsAnAnswer) return;
  isAhead = false;
  followPage();
  followField();
});
