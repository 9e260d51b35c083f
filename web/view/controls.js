// The card under the felt, which asks one thing at a time.
import { byId, fill, h, speak } from './dom.js';
import { guard, isTooSoon } from './presses.js';

/** @param {Child} text @param {Child} [detail] */
export const question = (text, detail) =>
  h('p', { id: 'question' }, text, !!detail && h('small', '', detail));

/** A button that a letter presses too.
 * @param {string} key @param {Partial<HTMLButtonElement>} properties @param {...Child} label */
export const keyed = (key, properties, ...label) =>
  h('button', { type: 'button', ariaKeyShortcuts: key, ...properties },
    ...label, h('kbd', { ariaHidden: 'true' }, key));

/** The letters work wherever the focus is, unless they are being typed.
 * @param {AbortSignal} signal */
export function listenForKeys(signal) {
  addEventListener('keydown', ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey || altKey || repeat) return;
    if (document.querySelector('dialog[open]') || target instanceof HTMLInputElement) return;
    const control = [...byId('controls').getElementsByTagName('button')]
      .find((each) => each.ariaKeyShortcuts === key.toUpperCase());
    if (control && !isTooSoon(control)) control.click();
  }, { signal });
}

/** The controls are made anew only when they differ, so that typing and focus survive.
 * @param {Panel} panel */
export function showPanel({ key, ask = '', make }) {
  const controls = byId('controls');
  if (key === controls.dataset.key) return;
  Object.assign(controls.dataset, { key, ask });
  const focusIsFree = !document.activeElement?.closest('#talk, #log, dialog');
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  controls.onsubmit = (event) => event.preventDefault();
  fill(controls, ...make());
  if (!ask) return;
  guard(controls);
  speak(byId('question').innerText);
  // A field would raise a phone's keyboard, and Enter presses nothing that has a key of its own.
  const field = matchMedia('(hover: hover)').matches && controls.querySelector('input');
  const usual = controls.querySelector('.primary:enabled:not([aria-keyshortcuts])');
  const kept = focused !== controls && controls.contains(focused) && focused;
  const target = /** @type {HTMLElement} */ (kept || field || usual || controls);
  if (focusIsFree) target.focus({ preventScroll: true });
}

/** A panel that asks nothing. @param {string} text @returns {Panel} */
export const statusPanel = (text) =>
  ({ key: text, make: () => [h('p', { id: 'question', className: 'soft' }, text)] });
