// A strategy's text, with what the server makes of it as it is typed.
import { button, fill, h } from '../view/dom.js';
import { pickLines } from './library.js';
import { loadSystems, saveSystem } from './storage.js';

const PAUSE_MS = 200;
const NAME_MAX = 40;

export class Editor {
  name = h('input', { name: 'name', maxLength: NAME_MAX, ariaLabel: 'Name', autocomplete: 'off' });
  text = h('textarea', {
    name: 'text', spellcheck: false, autocapitalize: 'off', autocomplete: 'off',
    ariaLabel: 'Strategy', placeholder: 'pass $10 with double odds',
  });
  /** The same text behind it, which gives it its height, its line numbers and its marks. */
  #lines = h('div', { className: 'lines', ariaHidden: 'true' });
  #remarks = h('ul', { className: 'remarks', ariaLive: 'polite' });
  #readBack = h('div', 'read-back');
  #next = h('div', 'next');
  #saver = button('', () => this.#save(), 'quiet');
  #pause = 0;
  #explain;

  /** @param {string} name @param {string} text
   * @param {(request: Message) => Promise<Message>} explain @param {() => void} remove */
  constructor(name, text, explain, remove) {
    this.#explain = explain;
    this.name.value = name;
    this.text.value = text;
    this.text.setAttribute('autocorrect', 'off');
    const helper = button('Add a line',
      () => pickLines(this.text.value, (lines) => this.#append(lines)), 'chip');
    this.node = h('section', 'card editor',
      h('div', 'spread', this.name, this.#saver, button('Remove', remove, 'quiet')),
      h('div', 'writing', h('div', 'paper', this.#lines, this.text),
        h('div', 'aids', helper, this.#next), this.#remarks),
      this.#readBack);
    this.name.oninput = () => this.#showSaved();
    this.text.oninput = () => {
      this.#drawLines();
      this.checkSoon();
    };
    this.text.onclick = this.text.onblur = () => this.checkSoon();
    this.text.onkeyup = ({ key }) => /^Arrow|^Home$|^End$/.test(key) && this.checkSoon();
    this.text.onkeydown = (event) => this.#completeOnTab(event);
    // A press on a completion must leave the caret, and a phone's keyboard, where they are.
    this.#next.onmousedown = (event) => event.preventDefault();
    this.#drawLines();
    /** Settles when the last question about the text is answered. */
    this.checked = this.#check();
  }

  /** Asks what the text means, after a pause in the typing. */
  checkSoon() {
    fill(this.#next);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => (this.checked = this.#check()), PAUSE_MS);
  }

  /** Puts the caret at the start of a line. @param {number} line */
  goTo(line) {
    const start = this.#startOf(line);
    this.text.setSelectionRange(start, start);
  }

  async #check() {
    const pause = this.#pause;
    const before = this.text.value.slice(0, this.text.selectionEnd).split('\n');
    const caret = document.activeElement === this.text
      ? { line: before.length, column: [...before[before.length - 1]].length + 1 } : undefined;
    const reply = await this.#explain({ text: this.text.value, ...caret })
      .catch(({ message }) => ({ trouble: message }));
    if (pause === this.#pause) this.#show(reply, caret);
  }

  #drawLines() {
    fill(this.#lines, this.text.value.split('\n').map((line) => h('p', '', `${line}\u200b`)));
    this.#showSaved();
  }

  /** @param {Message} explanation @param {Message} [caret] */
  #show({ read_back: readBack, mistakes = [], warnings = [], trouble, ...next }, caret) {
    const isBlank = !this.text.value.trim();
    /** @param {Message} remark @param {string} kind */
    const mark = ({ line, message, suggestion, examples = [] }, kind) => {
      this.#lines.children[line - 1]?.classList.add(kind);
      const mend = suggestion && button(`Write “${suggestion.trim()}”`,
        () => this.#replaceLine(line, suggestion), 'chip');
      return h('li', kind, h('span', '', `Line ${line}: ${message}`), mend,
        examples.length > 0 && h('div', 'examples', h('small', '', 'These work:'),
          examples.map((/** @type {Message} */ { meaning, text }) =>
            h('p', '', h('small', '', meaning),
              text.split('\n').map((/** @type {string} */ each) => h('code', '', each))))));
    };
    // A line that is still being typed, and can go on, is not yet wrong.
    const isUnderway = next.completions?.length + next.expected?.length > 0 &&
      /^(\n|$)/.test(this.text.value.slice(this.text.selectionEnd));
    const settled = mistakes.filter((/** @type {Message} */ { line }) =>
      !isUnderway || line !== caret?.line);
    [...this.#lines.children].forEach((line) => line.removeAttribute('class'));
    fill(this.#remarks, !isBlank && [
      ...settled.map((/** @type {Message} */ each) => mark(each, 'mistake')),
      ...warnings.map((/** @type {Message} */ each) => mark(each, 'warning')),
    ], trouble && h('li', 'soft', `This was not checked. ${trouble}`));

    this.#readBack.classList.toggle('behind', !readBack);
    if (readBack || isBlank) this.#drawReadBack(isBlank ? '' : readBack);
    if (caret) this.#offer(next, caret);
  }

  /** @param {string} text */
  #drawReadBack(text) {
    // A comment that was wrapped for a terminal is one sentence here.
    const unwrapped = text.replace(/^(#.*[^.\n])\n#/gm, '$1');
    const lines = unwrapped.trimEnd().split('\n').map((line) => {
      const [, words, remark] = /^([^#]*)#?\s*(.*)/s.exec(line) ?? [];
      return h('p', words.trim() ? '' : 'aside', words.trimEnd(),
        !!remark && h('small', '', remark));
    });
    fill(this.#readBack, !!text && [h('h3', '', 'Understood as'), ...lines]);
  }

  /** @param {Message} next @param {Message} caret */
  #offer({ completions = [], expected = [] }, caret) {
    const end = this.text.selectionEnd;
    const typed = [...this.text.value.slice(this.#startOf(caret.line), end)];
    fill(this.#next, completions.map((/** @type {Message} */ { column, text }) => {
      const start = end - typed.slice(column - 1).join('').length;
      const chip = button(text, () => this.#replace(start, end, `${text} `), 'chip');
      chip.tabIndex = -1;
      chip.classList.toggle('begun', start < end);
      return chip;
    }), expected.map((/** @type {string} */ kind) => h('small', '', kind)));
    this.#next.scrollLeft = 0;
  }

  /** Only in the middle of a word, so that Tab still leaves the text.
   * @param {KeyboardEvent} event */
  #completeOnTab(event) {
    const first = this.#next.querySelector('.begun');
    if (event.key !== 'Tab' || event.shiftKey || !(first instanceof HTMLElement)) return;
    event.preventDefault();
    first.click();
  }

  /** @param {number} line */
  #startOf(line) {
    return this.text.value.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  }

  /** As if it were typed, so that the browser's Undo takes it back.
   * @param {number} start @param {number} end @param {string} text */
  #replace(start, end, text) {
    this.text.focus();
    this.text.setSelectionRange(start, end);
    document.execCommand('insertText', false, text);
  }

  /** @param {number} line @param {string} text */
  #replaceLine(line, text) {
    this.#replace(this.#startOf(line), this.#startOf(line + 1) - 1, text);
  }

  /** Leaves the last line's first amount selected, to be adjusted. @param {string} lines */
  #append(lines) {
    const kept = this.text.value.trimEnd();
    const added = kept ? `\n${lines}` : lines;
    this.#replace(kept.length, this.text.value.length, added);
    const amount = /(?<=\$)\d+(?=.*$)/.exec(added) ?? /(?<=\$)\d+/.exec(added);
    if (!amount) return;
    const start = kept.length + amount.index;
    this.text.setSelectionRange(start, start + amount[0].length);
  }

  #showSaved() {
    const saved = loadSystems().get(this.name.value.trim());
    this.#saver.disabled = saved === this.text.value || !this.name.value.trim();
    fill(this.#saver, saved === undefined ? 'Save' : saved === this.text.value ? 'Saved'
      : 'Save over');
  }

  #save() {
    if (saveSystem(this.name.value.trim(), this.text.value)) this.#showSaved();
    else fill(this.#saver, 'This browser would not save it');
  }
}
