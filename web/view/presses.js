// People tap twice, and tap again while they wait. What has only just appeared under a finger
// takes no press until there has been a pause, so one meant for the last question cannot answer it.

const PAUSE_MS = 600;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let lastPressAt = -Infinity;

/** Makes the buttons and links in it wait for a pause. @param {Element} element */
export function guard(element) {
  element.classList.add('fresh');
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => element.classList.remove('fresh'), PAUSE_MS));
}

/** For when a press has put another screen or a dialog in its own place. */
export function guardAfterPress() {
  if (performance.now() - lastPressAt < PAUSE_MS) guard(document.body);
}

/** Whether a press here comes too soon. If so, the pause starts again. @param {Element} target */
export function isTooSoon(target) {
  const fresh = target.closest('.fresh');
  if (fresh) guard(fresh);
  return !!fresh;
}

// Enter and Space arrive as clicks too, on the button that they press.
addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target);
  if (!event.isTrusted || !(target.matches('dialog') || target.closest('button, a'))) return;
  lastPressAt = performance.now();
  if (!isTooSoon(target)) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A key that is held down is one press, however long the next question takes to come.
addEventListener('keydown', (event) => {
  const typing = event.target instanceof HTMLTextAreaElement;
  if (event.repeat && event.key === 'Enter' && !typing) event.preventDefault();
}, true);

addEventListener('close', guardAfterPress, true);
