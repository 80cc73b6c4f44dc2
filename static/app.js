// Every page works without these scripts. They only spare it from reloading.
import "./arrows.js";
import "./check.js";
import "./copy.js";
import "./count.js";
import "./play.js";
import "./steps.js";

document.documentElement.classList.add("scripted");
