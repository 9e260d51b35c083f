// An evening, a roll at a time. Of a long one, only the wealth and one page of rolls are kept.
import { grouped } from '../money.js';
import { Link } from '../play/link.js';
import { button, die, fill, h, row } from '../view/dom.js';
import { capitalised, listed } from '../view/wording.js';
import { levels, plot, rollsAxis, wealthAxis } from './charts.js';
import { money } from './wording.js';

/** Each is about a megabyte. The rest come when the player steps past these. */
const FIRST_PAGES = 8;
const MOST_POINTS = 500;

/** @type {Record<string, string>} */
const ENDINGS = {
  limit: 'Time is up, so there are no new bets.',
  quit: 'The strategy has quit, so there are no new bets.',
  ruin: 'There is too little left for the next bet.',
  goal: 'The goal is reached, so there are no new bets.',
  broke_bank: 'You have reached the limit of a trillion dollars.',
};

/** @type {Record<string, (bet: string, amount: string) => string>} */
const HAPPENINGS = {
  made: (bet, amount) => `bet ${amount} on ${bet}`,
  raised: (bet, amount) => `raise ${bet} to ${amount}`,
  lowered: (bet, amount) => `lower ${bet} to ${amount}`,
  taken_down: (bet, amount) => `take down ${bet}, ${amount}`,
  won: (bet, amount) => `${bet} wins ${amount}`,
  lost: (bet, amount) => `${bet} loses ${amount}`,
  pushed: (bet) => `${bet} neither wins nor loses`,
  travelled: (bet) => `${bet} now waits for its number`,
  off: (bet) => `${bet} is off for this roll`,
  handed_back: (bet, amount) => `${bet} is off, so its ${amount} comes back`,
};

/** @param {string} bet */
const betName = (bet) => bet.replace('dont', 'don’t').replace('c-and-e', 'C and E')
  .replace(/-/g, ' ').replace(/^odds (.*?)( on \d+)?$/, '$1 odds$2');

/** @param {Message} happening */
const tell = ({ bet, cents, move, result, gain }) =>
  HAPPENINGS[move ?? result](betName(bet), money(Math.abs(gain || cents)));

/** @param {number} total @param {number} before The point, or 0. @param {number | null} after */
function call(total, before, after) {
  if (before && after) return `The point is still ${after}.`;
  if (before) return total === 7 ? 'Seven out.' : 'The point is made.';
  return after ? `The point is ${after}.` : total === 7 || total === 11 ? 'A natural.' : 'Craps.';
}

/** @param {Message} roll @param {number} pointBefore */
function describe(roll, pointBefore) {
  const { dice, total = dice[0] + dice[1], moves, results, bets, warnings, ended } = roll;
  const standing = bets.map((/** @type {Message} */ { bet, cents }) =>
    `${money(cents)} on ${betName(bet)}`);
  return [
    !!ended && h('p', 'soft', ENDINGS[ended]),
    moves.length > 0 && h('p', '', `You ${listed(moves.map(tell))}.`),
    warnings.map((/** @type {Message} */ { line, message }) =>
      h('p', 'bad', `Line ${line}: ${message}.`)),
    h('div', 'call', !!dice && h('div', 'throws', h('div', 'hand', dice.map(die))),
      h('b', '', `${total}. ${call(total, pointBefore, roll.point)}`)),
    results.map((/** @type {Message} */ result) =>
      h('p', result.gain > 0 ? 'good' : result.gain < 0 ? 'bad' : '',
        `${capitalised(tell(result))}.`)),
    h('p', 'soft', `You have ${money(roll.wealth)}` +
      `${standing.length ? `, counting ${listed(standing)}` : ''}.`),
  ];
}

/** The lowest and highest of each stretch, so that no peak is lost. @param {number[]} wealth */
function outline(wealth) {
  const stretch = Math.ceil(wealth.length / MOST_POINTS);
  const points = [];
  for (let roll = 0; roll < wealth.length; roll += stretch) {
    const part = wealth.slice(roll, roll + stretch);
    const extremes = [Math.min(...part), Math.max(...part)].map((each) => part.indexOf(each));
    points.push(...[...new Set(extremes)].sort((a, b) => a - b).map((i) => [roll + i, part[i]]));
  }
  return [...points, [wealth.length - 1, wealth[wealth.length - 1]]];
}

/** The pages of a replay. Rolls count from 1, and roll 0 is the start. */
class Replay {
  /** After each roll that is known so far. @type {number[]} */
  wealth;
  points = [0];
  more = true;
  /** Where each page begins. @type {{after: number, bookmark?: string}[]} */
  #starts = [{ after: 0 }];
  /** @type {Message[]} */
  #page = [];
  #request;
  #signal;

  /** @param {Message} request @param {AbortSignal} signal */
  constructor(request, signal) {
    this.#request = request;
    this.#signal = signal;
    this.wealth = [request.bankroll];
  }

  get length() {
    return this.wealth.length - 1;
  }

  /** @param {number} index */
  async #fetch(index) {
    const link = new Link(this.#signal);
    const { replay } = await link.welcome
      .then(() => link.ask({ ...this.#request, ...this.#starts[index] }))
      .finally(() => link.close());
    return replay;
  }

  async extend() {
    const { rolls, more, bookmark } = await this.#fetch(this.#starts.length - 1);
    for (const { wealth, point } of rolls) {
      this.wealth.push(wealth);
      this.points.push(point ?? 0);
    }
    if (this.#starts.length === 1 || !more) this.#page = rolls;
    if (more) this.#starts.push({ after: this.length, bookmark });
    this.more = more;
  }

  /** @param {number} number */
  async roll(number) {
    const index = this.#starts.filter(({ after }) => after < number).length - 1;
    const first = this.#starts[index].after + 1;
    if (this.#page[0]?.roll !== first) this.#page = (await this.#fetch(index)).rolls;
    return this.#page[number - first];
  }
}

/** @param {Message} request For a replay. @param {AbortSignal} signal */
export function eveningViewer(request, signal) {
  const replay = new Replay(request, signal);
  const [chart, place] = [h('div'), h('b', 'place', 'Playing it out…')];
  const detail = h('div', { className: 'step', ariaLive: 'polite' });
  const scrub = h('input', { type: 'range', ariaLabel: 'Roll', min: '1', value: '1' });
  let wanted = 1;
  let pending = Promise.resolve();

  /** @param {number} number */
  function draw(number) {
    const { wealth, length, more } = replay;
    const { bankroll, goal = bankroll } = request;
    const [x, y] = [rollsAxis(length), wealthAxis([goal, ...wealth])];
    fill(chart, plot(x, y, [
      { kind: 'line median', points: outline(wealth) }, ...levels(x, request),
      { kind: 'cursor', points: [[number, y.low], [number, y.high]] },
      { kind: 'here', points: [[number, wealth[number]]], isDotted: true },
    ], `After ${grouped(length)} rolls you have ${money(wealth[length])}.`));
    fill(place, `Roll ${grouped(number)} of ${more ? 'over ' : ''}${grouped(length)}`);
    scrub.max = `${length}`;
  }

  async function catchUp() {
    const isFirst = replay.length === 0;
    for (let pages = 0; replay.more && (isFirst ? pages < FIRST_PAGES : wanted > replay.length);
      pages++) {
      await replay.extend();
      if (!node.isConnected) return;
      if (!isFirst) draw(replay.length);
    }
    if (!replay.length) return fill(node, 'The evening ended before its first roll.');
    const number = (wanted = Math.max(1, Math.min(wanted, replay.length)));
    const roll = await replay.roll(number);
    if (number !== wanted) return;
    draw(number);
    scrub.value = `${number}`;
    fill(detail, ...describe(roll, replay.points[number - 1]),
      number === replay.length && !replay.more && h('b', '', 'That was the last roll.'));
  }

  /** @param {number} number */
  function show(number) {
    wanted = number;
    pending = pending.then(catchUp).catch(({ message }) => fill(detail, h('p', 'bad', message)));
  }

  scrub.oninput = () => show(scrub.valueAsNumber);
  const node = h('div', 'stack viewer', chart, scrub, place,
    row(button('Start', () => show(1)), button('Back', () => show(wanted - 1)),
      button('Next', () => show(wanted + 1), 'primary'), button('End', () => show(Infinity))),
    detail);
  show(1);
  return node;
}

/** A fold with the evenings of a seed, which are fetched when it opens.
 * @param {Message} request @param {AbortSignal} signal */
export function sampleEvenings(request, signal) {
  const body = h('div', 'stack');
  /** @param {number} trial */
  const show = (trial) => {
    const another = button('Another evening', () => show(trial + 1).focus(), 'chip');
    const name = h('span', 'soft', `Evening ${trial}`);
    fill(body, h('div', 'spread', name, another), eveningViewer({ ...request, trial }, signal));
    return another;
  };
  const fold = h('details', '', h('summary', '', 'Step through an evening'), body);
  fold.addEventListener('toggle', () => show(1), { once: true });
  return fold;
}
