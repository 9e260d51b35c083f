// The dialogs of the table: one spot, all of a player's bets, a system to pick, and more money.
import { readyStrategies } from '../lab/library.js';
import { loadSystems } from '../lab/storage.js';
import { readAmount } from '../money.js';
import { button, fill, go, h, row, showDialog } from '../view/dom.js';
import { guard } from '../view/presses.js';
import { capitalised, nameAt } from '../view/wording.js';
import { takenSeats } from './game.js';
import { asStrategy, laboratoryLink } from './laboratory.js';
import { chip } from './layout.js';
import { isOff, stakeOn, wealth } from './payouts.js';
import { betName, compact, meaning, money } from './wording.js';

/** @typedef {import('./stakes.js').Stakes} Stakes */
/** @typedef {(changes: Stake[]) => void} Bettor */

const SIMPLEST = ['pass-line', 'pass-line-odds', 'place-6-and-8'];

export const closeSheet = () =>
  [...document.getElementsByTagName('dialog')].forEach((sheet) => sheet.close());

/** @param {Bettor} bet @returns {Bettor} */
const closingSheet = (bet) => (changes) => {
  closeSheet();
  bet(changes);
};

/** A button that makes some changes, and is out of use if there are none.
 * @param {Bettor} bet @param {string} label @param {Stake[]} changes */
function shortcut(bet, label, changes) {
  const control = button(label, () => bet(changes));
  control.disabled = !changes.length;
  return control;
}

/** What can be done with one bet.
 * @param {Stakes} stakes @param {Stake} stake @param {Bettor} bet */
function ownBet(stakes, stake, bet) {
  const { house, markers: { point } } = stakes.game;
  const off = isOff(house, point, stake);
  const name = betName(stake.bet);
  const pressed = stake.bet.startsWith('odds') ? [] : stakes.press(stake.bet);
  const ways = /** @type {[string, Stake[]][]} */ ([
    [`Press to ${compact(pressed[0]?.cents ?? 0)}`, pressed],
    ['Max odds', stakes.maxOdds([stake])],
    [off ? 'Turn on' : 'Turn off', stakes.call(off, [stake])],
    ['Take down', stakes.takeDown([stake])],
  ]).filter(([, changes]) => changes.length).map(([label, changes]) =>
    Object.assign(shortcut(bet, label, changes), { ariaLabel: `${label}: ${name}` }));
  return h('li', '', chip(stake.cents, off ? 'off' : ''), h('b', '', capitalised(name)),
    h('span', 'ways', ways.length ? ways : h('small', '', 'Stays until it is decided')));
}

/** A field for an amount, which its form's Enter submits.
 * @param {HTMLFormElement} form @param {string} label @param {string} verb
 * @param {(cents: number) => void} take */
function askAmount(form, label, verb, take, value = '') {
  const input = h('input', { inputMode: 'decimal', autocomplete: 'off', value });
  const problem = h('p', { className: 'bad', role: 'alert' });
  form.append(row(h('label', '', label, input), h('button', 'primary', verb)), problem);
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      take(readAmount(input.value));
      closeSheet();
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
    }
  };
}

/** @param {Stakes} stakes @param {string} name @param {number} me
 * @param {Bettor} [bet] If bets can be made now. */
export function showSpot(stakes, name, me, bet) {
  const { game } = stakes;
  const facts = stakes.asMade(name);
  const here = (/** @type {Stake[]} */ bets) =>
    [name.replace(/^odds /, ''), ...name.startsWith('odds') ? [name] : []]
      .flatMap((each) => stakeOn(bets, each) ?? []);
  const others = takenSeats(game).filter((seat) => seat !== me).flatMap((seat) =>
    here(game.seats[seat].bets).map((stake) =>
      `${nameAt(game, seat)} ${money(stake.cents)}${stake.bet === name ? '' : ' flat'}`));
  const pays = stakes.facts.has(name) ? facts.pays : 'true odds';
  const form = showDialog(capitalised(betName(name)), h('p', '', meaning(name)),
    h('dl', 'facts', ...[
      ['Pays', pays], ['Made', facts.when], ['Costs', stakes.hourly(name)],
      ['Edge', facts.percent ? `${facts.percent.toFixed(2)}% of each bet, on average` : ''],
      ['Others', others.join(', ')],
    ].map(([term, text]) => !!text && [h('dt', '', term), h('dd', '', capitalised(text))])),
    !!bet && h('ul', 'own',
      here(stakes.bets).map((stake) => ownBet(stakes, stake, closingSheet(bet)))));
  if (!bet || !stakes.isOpen(name)) return;
  askAmount(form, 'Exact stake', 'Bet', (cents) => bet([stakes.set(name, cents)]));
}

/** A change to one bet leaves it open, for the next. @param {() => Stakes} current
 * @param {number} me @param {number} each The chip in hand. @param {Bettor} bet */
export function showBets(current, me, each, bet) {
  const contents = h('div', { id: 'own-bets', className: 'stack', tabIndex: -1 });
  const draw = () => fill(contents, ...allBets(current(), me, each, closingSheet(bet), betOne));
  const betOne = (/** @type {Stake[]} */ changes) => {
    bet(changes);
    draw();
    guard(contents); // other buttons have come under the finger
    contents.focus({ preventScroll: true });
  };
  draw();
  showDialog('Your bets', contents);
}

/** @param {Stakes} stakes @param {number} me @param {number} each
 * @param {Bettor} bet For many bets at once. @param {Bettor} betOne @returns {Child[]} */
function allBets(stakes, me, each, bet, betOne) {
  const { game, bets } = stakes;
  const test = button('Test these bets', () => go(laboratoryLink(game.house,
    wealth(game.seats[me]), [{ name: 'my bets', text: asStrategy(stakes) }])));
  test.disabled = !bets.length;
  const spread = (/** @type {string} */ label, /** @type {Stake[]} */ changes) => shortcut(bet,
    `${label} +${money(changes.reduce((sum, one) => sum + one.cents - stakes.cents(one.bet), 0))}`,
    changes);
  // A don't bet that is taken off its number cannot be put back, so it is never swept up.
  const loose = bets.filter((stake) => !/^dont.* on/.test(stake.bet));
  return [
    h('div', 'shortcuts', spread('Inside', stakes.place(each, false)),
      spread('Across', stakes.place(each, true)), shortcut(bet, 'Max odds', stakes.maxOdds()),
      shortcut(bet, 'Turn all off', stakes.call(false)),
      shortcut(bet, 'Turn all on', stakes.call(true)),
      shortcut(bet, 'Clear the table', stakes.takeDown(loose))),
    test, h('ul', 'own', stakes.inOrder(bets).map((stake) => ownBet(stakes, stake, betOne))),
    h('small', '', bets.length ? 'A bet that is off stays up, but neither wins nor loses.'
      : 'Nothing is up. Pick a chip, and tap a spot.'),
  ];
}

/** @param {number} usual @param {(cents: number) => void} bring */
export function showCashier(usual, bring) {
  const form = showDialog('Bring more money',
    h('p', 'soft', 'It is play money. Your result is counted against all that you bring.'));
  askAmount(form, 'Amount', 'Bring', bring, money(usual));
}

/** @param {string} title @param {string} about @param {(system: System) => void} pick
 * @param {AbortSignal} signal */
export async function pickSystem(title, about, pick, signal) {
  const shelf = (/** @type {string} */ heading, /** @type {Map<string, string>} */ systems) =>
    systems.size > 0 && [h('h3', '', heading), ...[...systems].map(([name, text]) => {
      const entry = button('', () => {
        closeSheet();
        pick({ name, text });
      }, 'system');
      fill(entry, h('b', '', name), h('small', '', text.split('\n')[0].replace(/^#\s*/, '')));
      return entry;
    })];
  const ready = await readyStrategies(signal);
  const those = (/** @type {boolean} */ simple) =>
    new Map([...ready].filter(([name]) => SIMPLEST.includes(name) === simple)
      .sort(([a], [b]) => a.localeCompare(b)));
  showDialog(title, h('p', 'soft', about), shelf('Yours, from the laboratory', loadSystems()),
    shelf('To start with', those(true)), shelf('Other well-known systems', those(false)));
}
