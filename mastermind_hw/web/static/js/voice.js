// Speaks what the console says, with the browser's own voice.

import { language } from "./catalogue.js";
import { byId } from "./dom.js";
import { on } from "./link.js";
import { recall, remember } from "./memory.js";

const toggle = byId("voice");
let speaking = false;
let last = { text: "", number: 0 };

/** @param {string} text */
function speak(text) {
  // Names are users' text, and some voices take commands in brackets.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[[\]<>]/g, " ").trim());
  utterance.lang = language;
  // Other voices send the text to the browser's maker.
  const local = speechSynthesis.getVoices().filter((voice) => voice.localService);
  utterance.voice =
    local.find(({ lang }) => lang === language) ??
    local.find(({ lang }) => lang.split(/[-_]/)[0] === language.split("-")[0]) ??
    null;
  speechSynthesis.speak(utterance);
}

/** @param {boolean} wanted */
function setSpeaking(wanted) {
  speaking = wanted;
  toggle.setAttribute("aria-pressed", String(wanted));
}

if (window.speechSynthesis) {
  toggle.hidden = false;
  setSpeaking(recall("voice") === true);
  toggle.addEventListener("click", () => {
    setSpeaking(!speaking);
    remember("voice", speaking);
    speechSynthesis.cancel();
    if (speaking && last.text) speak(last.text);
  });
  on("state", ({ said, said_number: number }) => {
    const text = said ?? "";
    const heard = number === last.number && text.startsWith(last.text) ? last.text.length : 0;
    last = { text, number };
    if (!speaking || heard === text.length) return;
    if (!heard) speechSynthesis.cancel();
    speak(text.slice(heard));
  });
}
