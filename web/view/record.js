// What can be taken away from a game, and what is uncertain about it.
import { button, h } from './dom.js';

/** A link to the file that `dice verify` reads. @param {string} name @param {Message[]} events */
export function recordLink(name, events, label = 'Download record') {
  const file = new Blob(events.map((event) => `${JSON.stringify(event)}\n`));
  const href = URL.createObjectURL(file);
  return h('a', { className: 'button', href, download: `dice-${name}.jsonl` }, label);
}

/** Nothing, if the game has no review. @param {GameKind} kind @param {SavedSeat} saved */
export function reviewButton(kind, saved) {
  const review = kind.reviewOf(saved);
  return review && button('Review', review);
}

/** @param {SavedSeat} saved */
export const doubtNote = ({ doubt }) => !doubt ? ''
  : `The server says that your ${doubt} never reached it. A lost connection would explain that, ` +
    'and so would a dishonest host: which it was cannot be told from here.';
