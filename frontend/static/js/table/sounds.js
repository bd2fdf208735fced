/** Short sounds, synthesised so that there is nothing to download. */

import { afterPaint } from "./dom.js";
import { preferences } from "./preferences.js";

/** @typedef {[hertz: number, delay: number, seconds: number, volume: number]} Note */

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  move: [
    [210, 0, 0.05, 0.2],
    [1150, 0, 0.02, 0.04],
  ],
  bank: [
    [210, 0, 0.05, 0.15],
    [784, 0, 0.14, 0.07],
  ],
  refusal: [
    [140, 0, 0.08, 0.16],
    [118, 0.09, 0.1, 0.16],
  ],
  win: [
    [523, 0, 0.3, 0.1],
    [659, 0.11, 0.3, 0.1],
    [784, 0.22, 0.3, 0.1],
    [1047, 0.33, 0.9, 0.12],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** Opens the audio device, which would hold up the input after the first sound. */
export function prepareSounds() {
  if (preferences.sounds) afterPaint(device);
}

function device() {
  audio ??= new AudioContext();
  return audio;
}

/** @param {"move" | "bank" | "refusal" | "win"} name */
export function sound(name) {
  if (preferences.sounds) afterPaint(() => SOUNDS[name].forEach(strike));
}

/** @param {Note} note */
function strike([frequency, delay, seconds, volume]) {
  const audio = device();
  if (audio.state !== "running") audio.resume();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}
