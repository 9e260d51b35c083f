// The table's talk.
import { byId, field, h, speak } from './dom.js';
import { fenced, playerName } from './wording.js';

const LINES_SHOWN = 200;

export class Chat {
  #list = byId('chat');
  /** The server sends its last lines at every return. @type {Set<number>} */
  #heard = new Set();

  /** @param {(text: string) => Promise<unknown>} send */
  constructor(send) {
    const input = field('text');
    new ResizeObserver(() => this.#showLast()).observe(this.#list);
    byId('say').onsubmit = (event) => {
      event.preventDefault();
      const text = input.value.trim();
      input.value = '';
      if (!text) return;
      if (matchMedia('(pointer: coarse)').matches) input.blur(); // a keyboard hides the game
      this.#list.querySelector('.bad')?.remove();
      send(text).catch((error) => {
        input.value ||= text;
        this.add('Not sent:', error.message, 'bad');
      });
    };
  }

  /** @param {Message} notice @param {Game} game */
  hear({ seat, name, text, line, earlier }, game) {
    if (this.#heard.has(line)) return;
    if (line !== undefined) this.#heard.add(line);
    // Only a line that the table does not keep leaves its speaker to be looked up.
    const who = seat ? playerName(line === undefined ? game.seats[seat]?.name : name, seat)
      : name ? fenced(name) : 'A watcher';
    this.add(who, text, earlier ? '' : 'new');
    if (!earlier) speak(`${who} says ${text}`);
  }

  /** @param {string} who @param {string} text */
  add(who, text, kind = 'new') {
    this.#list.append(h('li', kind, h('b', '', who, ' '), h('bdi', '', text)));
    if (this.#list.childElementCount > LINES_SHOWN) this.#list.firstChild?.remove();
    this.#showLast();
  }

  #showLast() {
    this.#list.scrollTop = this.#list.scrollHeight;
  }
}
