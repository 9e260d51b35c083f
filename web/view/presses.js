// People tap twice, and tap again while they wait. What has only just appeared under a finger
// takes no press until there has been a pause, so one meant for the last question cannot answer it.

const PAUSE_MS = 600;
/** A tap that seemed to do nothing is repeated about this much later, at most. */
const SLOW_SECOND_TAP_MS = 1300;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let lastPressAt = -Infinity;

/** Makes the buttons and links in it wait for a pause. @param {Element} element */
export function guard(element) {
  const ms = Math.max(PAUSE_MS, lastPressAt + SLOW_SECOND_TAP_MS - performance.now());
  dim(element, ms);
}

/** @param {Element} element @param {number} ms */
function dim(element, ms) {
  element.classList.add('fresh');
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => element.classList.remove('fresh'), ms));
}

/** For when a press has put another screen or a dialog in its own place. */
export function guardAfterPress() {
  if (performance.now() - lastPressAt < PAUSE_MS) dim(document.body, PAUSE_MS);
}

/** Whether a press here comes too soon. If so, the pause starts again. @param {Element} target */
export function isTooSoon(target) {
  const fresh = target.closest('.fresh');
  if (fresh) guard(fresh);
  else lastPressAt = performance.now();
  return !!fresh;
}

// Enter and Space arrive as clicks too, on the button that they press.
addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target);
  if (!event.isTrusted || !(target.matches('dialog') || target.closest('button, a'))) return;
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
