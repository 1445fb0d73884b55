// The buzzer. Browsers allow sound only once the page has been touched.

import { byId } from "./dom.js";
import { on } from "./link.js";
import { recall, remember } from "./memory.js";

const VOLUME = 0.07;
const toggle = byId("sound");
/** @type {{ context: AudioContext, pitch: OscillatorNode, level: GainNode } | undefined} */
let buzzer;
let audible = false;
let hertz = 0;

function switchOn() {
  if (buzzer || !audible || !navigator.userActivation?.hasBeenActive) return;
  const context = new AudioContext();
  const pitch = new OscillatorNode(context, { type: "triangle" });
  buzzer = { context, pitch, level: new GainNode(context, { gain: 0 }) };
  buzzer.pitch.connect(buzzer.level).connect(context.destination);
  buzzer.pitch.start();
}

/** @param {number} tone */
function sound(tone) {
  hertz = tone;
  toggle.dataset.tone = String(tone);
  switchOn();
  if (!buzzer) return;
  const { context, pitch, level } = buzzer;
  if (tone) pitch.frequency.setValueAtTime(tone, context.currentTime);
  level.gain.setTargetAtTime(tone && audible ? VOLUME : 0, context.currentTime, 0.004);
}

/** @param {boolean} wanted */
function setAudible(wanted) {
  audible = wanted;
  toggle.setAttribute("aria-pressed", String(wanted));
  sound(hertz);
}

toggle.addEventListener("click", () => {
  setAudible(!audible);
  remember("sound", audible);
});
addEventListener("click", () => buzzer?.context.resume());
// A real console has a buzzer of its own.
on("hello", ({ hands }) => setAudible(recall("sound") ?? hands));
on("state", ({ tone }) => tone === hertz || sound(tone));
on("fault", () => sound(0));
