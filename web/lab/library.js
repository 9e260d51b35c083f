// The lists that a player picks from: whole strategies, and lines to add to one.
import { button, byId, dialog, fill, h } from '../view/dom.js';
import { loadSystems, saveSystem } from './storage.js';

/** A rule needs a bet to act on, which is added too if the text shows no sign of one. */
const PASS = { line: 'pass $10', sign: /^\s*(\$\d+ )?pass\b/im };
const SIX_AND_EIGHT =
  { line: 'place 6 and 8 for $18 each', sign: /^\s*place\b.*(6.*8|inside|across)/im };
const INSIDE = { line: 'place inside $88', sign: /^[^#:]*\binside\b/im };

/** @type {Record<string, [want: string, lines: string, bet?: typeof PASS][]>} */
const WANTS = {
  'A bet': [
    ['The pass line, with odds', 'pass $10 with double odds'],
    ['Don’t pass, laying the odds', 'don\'t pass $10 with full odds'],
    ['A few come bets', 'come $10 with double odds, up to 2 come bets'],
    ['The 6 and 8', SIX_AND_EIGHT.line],
    ['The inside numbers', 'place inside $44'],
    ['Odds that depend on the point',
      'if the point is 6 or 8: take 5x odds\notherwise: take 2x odds', PASS],
    ['Switch sides after two losses',
      'side starts at 1\nif side is 1: pass $10\notherwise: dont-pass $10\n' +
      'on every 2nd loss in a row on pass: set side to 2\n' +
      'on every 2nd loss in a row on dont-pass: set side to 1'],
    ['Wait for a run', 'after 8 rolls without a 7: any-seven $5'],
    ['Wait for a shooter to last', 'after 5 rolls by this shooter: come $10'],
  ],
  'A press': [
    ['Press each hit', 'when place 6 or place 8 wins: press it one unit', SIX_AND_EIGHT],
    ['A plan for each hit',
      'on the first hit of place bets on each number: press it one unit\n' +
      'on the second hit of place bets on each number: press it\n' +
      'on the third hit of place bets on each number: take it down until the next shooter',
      SIX_AND_EIGHT],
    ['Collect one, press the next',
      'on every other hit of place bets on each number: press it', SIX_AND_EIGHT],
  ],
  'A regression': [
    ['Start high, and drop after a hit',
      'on the first hit of place bets: regress place inside to $44', INSIDE],
    ['Come down after two hits',
      'on the second hit of place bets: take down the place bets until the next shooter',
      SIX_AND_EIGHT],
  ],
  'A progression': [
    ['Double after a loss',
      'when pass loses: double the bet\nwhen pass wins: reset the bet', PASS],
    ['A ladder of bets', 'pass progression 10, 20, 30 on wins'],
    ['Climb while winning',
      'when pass wins: add $5 to the bet\nwhen pass loses: reset the bet', PASS],
  ],
  'A hedge': [
    ['Cover the come-out', 'on the come-out: any-craps $2', PASS],
    ['Cover the point', 'while the point is on: any-seven $2', PASS],
  ],
  'A stop': [
    ['Quit when ahead or behind', 'quit when up $200 or down $100', PASS],
    ['Keep most of a win', 'quit when down $100 from the peak', PASS],
  ],
};

/** @param {string} title @param {Child} detail @param {() => void} onclick */
const entry = (title, detail, onclick) => h('button', { onclick }, h('b', '', title), detail);

/** @param {string} heading @param {Node[]} entries */
const shelf = (heading, entries) => (entries.length ? [h('h3', '', heading), ...entries] : []);

/** Each comes after a form feed and its name. @param {AbortSignal} signal */
export async function readyStrategies(signal) {
  const files = (await (await fetch('strategies.txt', { signal })).text()).split('\f').slice(1);
  return new Map(files.map((file) => [file.split('\n')[0], file.replace(/.*\n/, '').trimEnd()]));
}

/** The choice is acted on once the dialog has handed the focus back.
 * @param {string} id @param {() => void} act */
function choose(id, act) {
  dialog(id).close();
  act();
}

/** @param {string} id */
function open(id) {
  dialog(id).showModal();
  dialog(id).scrollTop = 0;
}

/** @param {Map<string, string>} ready @param {(name: string, text: string) => void} add */
export function pickStrategy(ready, add) {
  const offer = (/** @type {string[]} */ [name, text]) =>
    entry(name, h('small', '', text.split('\n')[0].replace(/^#\s*/, '')),
      () => choose('library', () => add(name, text)));
  const offerOwn = (/** @type {string[]} */ [name, text]) => {
    const taker = offer([name, text]);
    const deleter = button('Delete', () => {
      taker.disabled = !taker.disabled;
      saveSystem(name, taker.disabled ? undefined : text);
      fill(deleter, taker.disabled ? 'Undo' : 'Delete');
    }, 'quiet');
    return h('div', 'spread', taker, deleter);
  };
  fill(byId('shelves'),
    entry('Write my own', h('small', '', 'Start from an empty page'),
      () => choose('library', () => add('mine', ''))),
    shelf('Yours', [...loadSystems()].map(offerOwn)), shelf('Ready', [...ready].map(offer)));
  open('library');
}

/** @param {string} text What there is so far. @param {(lines: string) => void} insert */
export function pickLines(text, insert) {
  fill(byId('wants'), ...Object.entries(WANTS).map(([heading, wants]) =>
    shelf(heading, wants.map(([want, rule, bet]) => {
      const lines = bet && !bet.sign.test(text) ? `${bet.line}\n${rule}` : rule;
      return entry(want, h('code', '', lines), () => choose('help', () => insert(lines)));
    }))));
  open('help');
}
