// The table's talk.
import { byId, field, fill, h } from './dom.js';

/** @param {string[]} line Who spoke, and what they said. */
export function addChat([who, text]) {
  const list = byId('chat');
  list.append(h('li', '', h('b', '', who, ' '), h('bdi', '', text)));
  if (list.childElementCount > 200) list.firstChild?.remove();
  list.scrollTop = list.scrollHeight;
}

/** @param {(text: string) => Promise<unknown>} send */
export function openChat(send) {
  const input = field('text');
  const list = byId('chat');
  fill(list);
  new ResizeObserver(() => (list.scrollTop = list.scrollHeight)).observe(list);
  byId('say').onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = '';
    if (!text) return;
    if (matchMedia('(pointer: coarse)').matches) input.blur(); // a keyboard hides the game
    send(text).catch((error) => {
      input.value ||= text;
      if (input.isConnected) addChat(['Not sent:', error.message]);
    });
  };
}
