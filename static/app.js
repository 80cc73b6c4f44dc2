// Every page works without these scripts. They only spare it from reloading.
import "./arrows.js";
import "./copy.js";
import "./count.js";
import "./languages.js";
import "./menus.js";
import "./png.js";
import "./presses.js";
import "./size.js";
import "./window.js";

document.documentElement.classList.add("scripted");
