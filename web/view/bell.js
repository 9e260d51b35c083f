// Calls a player back to a tab in the background: by its title, and by a chime and a vibration
// unless they are turned off.
import { preference } from '../play/storage.js';
import { button } from './dom.js';

const CHIME_HZ = [659, 880];
const NOTE_S = 0.14;

/** @type {AudioContext | undefined} */
let audio;
let isOn = preference('bell') !== 'off';
let lastCall = '';

// A browser lets a page make sound only if it began to at a press.
for (const type of ['pointerup', 'keydown']) {
  addEventListener(type, () => isOn && (audio ??= new AudioContext()).resume().catch(() => {}));
}

function ring() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
  const context = (audio ??= new AudioContext());
  if (context.state !== 'running') return; // it would sound late, at the next press
  CHIME_HZ.forEach((frequency, i) => {
    const at = context.currentTime + i * NOTE_S;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, at, NOTE_S);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + 6 * NOTE_S);
  });
}

/** @param {string} call What the player is wanted for, if anything.
 * @param {string} status The title otherwise. */
export function callBack(call, status) {
  document.title = `${call ? `● ${call}` : status} · dice`;
  if (call && call !== lastCall && document.hidden && isOn) ring();
  lastCall = call;
}

export function bellButton() {
  const show = () => {
    bell.ariaPressed = String(isOn);
    bell.title = `Sound and vibration when you are wanted: ${isOn ? 'on' : 'off'}`;
  };
  const bell = button('', () => {
    isOn = !isOn;
    preference('bell', isOn ? 'on' : 'off');
    show();
    if (isOn) ring();
  }, 'quiet bell');
  bell.ariaLabel = 'Sound and vibration when you are wanted';
  show();
  return bell;
}
