// Every page works without these scripts. They only spare it from reloading.
import "./arrows.js";
import "./copy.js";
import "./count.js";
import "./languages.js";
import "./png.js";
import "./tabs.js";
import "./window.js";

document.documentElement.classList.add("scripted");
