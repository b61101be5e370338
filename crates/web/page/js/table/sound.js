// The knock of a piece on the board, made on the spot.

import { fill } from "../dom.js";
import { icon } from "../parts/icons.js";
import { tool } from "../parts/widgets.js";
import { recall, remember } from "../preferences.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} isCapture */
export function knock(isCapture) {
  if (!recall("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  // Opening the sound device is slow, and must not hold up the move.
  requestAnimationFrame(() => setTimeout(() => sound(isCapture ? 520 : 340)));
}

/** @param {number} pitch */
function sound(pitch) {
  audio ??= new AudioContext();
  const [now, tone, volume] = [audio.currentTime, audio.createOscillator(), audio.createGain()];
  tone.type = "triangle";
  tone.frequency.setValueAtTime(pitch, now).exponentialRampToValueAtTime(pitch / 3, now + 0.06);
  volume.gain.setValueAtTime(0.3, now).exponentialRampToValueAtTime(0.001, now + 0.08);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.09);
}

export function soundSwitch() {
  const sign = () => (recall("sound", true) ? "sound" : "silent");
  const control = tool(sign(), "Sound on or off", () => {
    remember("sound", !recall("sound", true));
    fill(control, icon(sign()));
  });
  return control;
}
