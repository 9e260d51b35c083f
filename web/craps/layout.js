// The layout: a spot for each bet, with the chips that lie on it, the puck, and what a roll did.
import { die, fill, h } from '../view/dom.js';
import { capitalised } from '../view/wording.js';
import { takenSeats } from './game.js';
import { costOf, isOff, netOf, points, stakeOn } from './payouts.js';
import { betName, compact, money, signed, tone } from './wording.js';

export const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** The colours of a casino's chips begin at these cents. */
export const DENOMINATIONS = [1, 5, 25, 100, 500, 2500, 1e4, 5e4, 1e5, 5e5, 25e5, 1e7, 5e7, 1e8];

/** @param {number} cents */
export const colourOf = (cents) => DENOMINATIONS.filter((each) => each <= cents).pop() ?? 1;

/** What each tab shows, on a screen that has no room for it all. */
const TABS = { main: 'Main', props: 'Props', hops: 'Hops', numbers: 'Buy, lay', side: 'Side' };

/** @typedef {{node: HTMLButtonElement, tab: string, bets: (point: number) => string[]}} Spot
 * A tap adds to the first of its bets. The others only lie there. */

/** @param {number} cents @param {string} kind */
export function chip(cents, kind = '') {
  const label = cents ? compact(cents) : '×';
  const node = h('b', `chip ${kind}`, label);
  node.dataset.value = String(colourOf(cents));
  node.dataset.length = String(label.length);
  return node;
}

/** @param {...number} faces */
const pair = (...faces) => h('span', 'pair', faces.map(die));

/** @param {Child} title @param {Child} [small] */
const lettering = (title, small) => [h('strong', '', title), !!small && h('small', '', small)];

/** A line bet moves to its number, but its chip stays on the line. @param {string} bet */
const onTheLine = (bet) => (/** @type {number} */ point) => [point ? `${bet} on ${point}` : bet];

export class Layout {
  node = h('div', 'layout');
  /** Where the puck lies while it is off. */
  puckRest = h('span', 'rest');
  /** @type {Spot[]} */
  #spots = [];
  /** @type {Map<string, HTMLButtonElement>} */
  #tabs = new Map();
  #puck = h('i', { className: 'puck', ariaHidden: 'true' });
  #point = 0;
  #facts;

  /** @param {Message} house @param {Map<string, BetFacts>} facts Only these bets have spots. */
  constructor(house, facts) {
    this.#facts = facts;
    const numbers = points(house);
    this.node.classList.toggle('crapless', house.crapless);
    fill(this.node, this.#boxes(numbers), this.#lines(house), this.#centre(), this.#rarer(numbers),
      h('div', { className: 'tabs', role: 'group', ariaLabel: 'Parts of the table' },
        Object.entries(TABS).map(([tab, label]) => {
          const onclick = () => this.show(tab);
          const node = h('button', { onclick }, h('span', '', label), h('small'));
          node.dataset.tab = tab;
          this.#tabs.set(tab, node);
          return node;
        })));
    this.show('main');
  }

  /** @param {string} shown */
  show(shown) {
    this.node.dataset.shows = shown;
    this.#tabs.forEach((node, tab) => (node.ariaPressed = String(tab === shown)));
  }

  /** The spot that a bet lies on. @param {string} bet */
  spotOf(bet, point = this.#point) {
    return this.#spots.find((spot) => spot.bets(point).includes(bet))?.node;
  }

  /** @param {string} tab @param {string} bet @param {Child[]} face @param {Spot['bets']} bets */
  #spot(tab, bet, face, bets = () => [bet]) {
    if (!this.#facts.has(bets(6)[0])) return [];
    const drawn = ['face', 'chips', 'others', 'outcome']
      .map((className) => h('span', { className, ariaHidden: 'true' }));
    const node = h('button', 'spot', drawn, h('span', 'unseen'));
    fill(drawn[0], ...face);
    node.dataset.spot = bet;
    this.#spots.push({ node, tab, bets });
    return [node];
  }

  /** A spot that is lettered with what it pays, if that is short.
   * @param {string} tab @param {string} bet @param {Child} [title] */
  #priced(tab, bet, title = betName(bet)) {
    const pays = this.#facts.get(bet)?.pays ?? '';
    return this.#spot(tab, bet,
      [h('strong', '', title), /^\d+ to 1$/.test(pays) && h('small', 'price', pays)]);
  }

  /** @param {string} name @param {string} label @param {...Child} spots */
  #part(name, label, ...spots) {
    return h('div', { className: `part ${name}`, role: 'group', ariaLabel: label }, ...spots);
  }

  /** @param {number[]} numbers */
  #boxes(numbers) {
    return this.#part('boxes', 'The numbers', numbers.map((n) => h('div', 'box',
      this.#spot('main', `place ${n}`,
        lettering([h('span', 'figure', `${n}`), h('span', 'word', { 6: 'Six', 9: 'Nine' }[n])])),
      h('div', 'behind', ['come', 'dont-come'].flatMap((flat) =>
        this.#spot('main', `odds ${flat} on ${n}`, [h('small', '', betName(flat))],
          () => [`odds ${flat} on ${n}`, `${flat} on ${n}`]))))));
  }

  /** @param {Message} house */
  #lines({ field }) {
    const totals = /** @type {number[]} */ (field).flatMap((pays, i) => (!pays ? []
      : [h('span', pays > 1 ? 'ringed' : '', `${i + 2}`, pays > 1 && h('small', '', `×${pays}`))]));
    const odds = (/** @type {string} */ flat) => this.#spot('main', `odds ${flat}`,
      lettering('Odds'), onTheLine(`odds ${flat}`));
    return this.#part('lines', 'The line, come and field',
      h('div', 'band',
        this.#spot('main', 'dont-come', lettering('Don’t come', 'bar 12')),
        this.#spot('main', 'come', lettering('Come'))),
      h('div', 'band',
        this.#spot('main', 'field', [h('span', 'totals', totals), ...lettering('Field')])),
      h('div', 'band dont',
        this.#spot('main', 'dont-pass', lettering('Don’t pass', 'bar 12'), onTheLine('dont-pass')),
        odds('dont-pass')),
      h('div', 'band pass',
        this.#spot('main', 'pass', lettering('Pass line'), onTheLine('pass')), odds('pass')));
  }

  #centre() {
    const prop = (/** @type {string} */ bet, /** @type {Child} */ title) =>
      this.#priced('props', bet, title);
    return [
      this.#part('hardways', 'Hardways',
        [4, 6, 8, 10].flatMap((n) => prop(`hard ${n}`, [pair(n / 2, n / 2),
          h('span', 'word', `Hard ${n}`)]))),
      this.#part('props', 'One-roll bets', prop('any-seven', 'Any seven'),
        prop('any-craps', 'Any craps'), prop('two', pair(1, 1)), prop('three', pair(1, 2)),
        prop('eleven', pair(5, 6)), prop('twelve', pair(6, 6)), prop('horn', 'Horn'),
        prop('world', 'World'), prop('c-and-e', 'C & E'), prop('hi-lo', 'Hi-lo'),
        [2, 3, 11, 12].flatMap((n) => this.#spot('props', `horn high ${n}`,
          lettering('Horn', `high ${n}`)))),
    ];
  }

  /** @param {number[]} numbers */
  #rarer(numbers) {
    const faces = [1, 2, 3, 4, 5, 6];
    const row = (/** @type {string} */ title, /** @type {string} */ pattern) => numbers.flatMap(
      (n) => this.#spot('numbers', pattern.replace('#', `${n}`), lettering(`${n}`, title)));
    return [
      this.#part('hops', 'Hop bets', faces.flatMap((low) => faces.flatMap((high) =>
        this.#priced('hops', `hop ${low} ${high}`, pair(low, high)))),
      this.#priced('hops', 'hop the 7s')),
      this.#part('numbers', 'Other bets on the numbers', row('buy', 'buy #'), row('lay', 'lay #'),
        row('to lose', 'place # to lose'), row('put', 'come on #')),
      this.#part('side', 'Side bets', ['small', 'all', 'tall', 'fire', 'big 6', 'big 8']
        .flatMap((bet) => this.#priced('side', bet)), h('p', 'markers')),
    ];
  }

  /** @param {FeltView} view */
  draw(view) {
    const { game: { markers, last }, bets, results, advice } = view;
    this.#point = markers.point;
    for (const spot of this.#spots) this.#drawSpot(spot, view);
    this.#tabs.forEach((node, tab) => {
      const on = (/** @type {number} */ point) => (/** @type {Stake} */ { bet }) =>
        this.#spots.find((spot) => spot.bets(point).includes(bet))?.tab === tab;
      const net = netOf(results.filter(on(last?.point ?? 0)));
      const staked = costOf(bets.filter(on(markers.point)));
      const note = /** @type {Element} */ (node.lastChild);
      fill(note, net && tab !== 'main' ? signed(net) : staked > 0 && money(staked));
      note.className = tab === 'main' ? '' : tone(net);
      node.classList.toggle('advised', advice.some(on(markers.point)));
    });
    fill(this.#puck, markers.point ? 'On' : 'Off');
    this.#puck.classList.toggle('on', markers.point > 0);
    const home = this.spotOf(`place ${markers.point}`)?.parentElement ?? this.puckRest;
    if (this.#puck.parentElement !== home) home.append(this.#puck);
    fill(/** @type {Element} */ (this.node.querySelector('.markers')),
      `Rolled since the last 7: ${markers.totalsSinceSeven.join(', ') || 'nothing'}. `,
      `Points made by this shooter: ${markers.pointsMade.join(', ') || 'none'}.`);
  }

  /** @param {Spot} spot @param {FeltView} view */
  #drawSpot({ node, bets: betsAt }, { game, me, bets, advice, results, isOpen }) {
    const { house, markers: { point }, last } = game;
    const names = betsAt(point);
    const stakes = (/** @type {Stake[]} */ list) =>
      [...names].reverse().flatMap((bet) => stakeOn(list, bet) ?? []);
    const own = stakes(bets);
    const advised = stakes(advice);
    const others = takenSeats(game).filter((seat) =>
      seat !== me && stakes(game.seats[seat].bets).length);
    const isAsPaid = costOf(own) === costOf(stakes(last?.settlements[me]?.bets ?? []));
    const decided = results.filter(({ bet, price }) =>
      isAsPaid && price && this.spotOf(bet, last?.point) === node);
    const net = netOf(decided);
    const off = (/** @type {Stake} */ stake) => isOff(house, point, stake);
    const label = [
      capitalised(betName(node.dataset.spot ?? '')),
      node.dataset.spot === `place ${point}` && 'the point',
      ...own.map((stake) => `your ${money(stake.cents)}` +
        (stake.bet === names[0] ? '' : ` ${betName(stake.bet)}`) + (off(stake) ? ', off' : '')),
      ...advised.map(({ cents }) => `the coach says ${cents ? money(cents) : 'take it down'}`),
      decided.length && `last roll ${signed(net)}`, !isOpen(names[0]) && 'not open now',
    ].filter(Boolean).join(', ');
    const key = `${label} ${others} ${decided.length && game.round}`;
    if (key === node.dataset.key) return;
    Object.assign(node.dataset, { key, bet: names[0] });
    node.classList.toggle('closed', !isOpen(names[0]));
    node.classList.toggle('used', own.length + advised.length + decided.length > 0);
    const [, chips, dots, outcome, spoken] = node.children;
    fill(spoken, label);
    const tag = (/** @type {Stake} */ stake) =>
      (off(stake) ? 'off' : stake.bet.startsWith('odds') ? 'odds' : '');
    fill(chips, own.map((stake) => chip(stake.cents, tag(stake))),
      advised.map(({ cents }) => chip(cents, 'advised')));
    fill(dots, others.map((seat) => h('i', `seat-${seat}`)));
    fill(outcome, decided.length > 0 && h('b', tone(net), net ? signed(net) : 'tie'));
  }

  /** Draws a roll that has just landed: the puck and the come bets slide to their numbers.
   * @param {FeltView} view */
  drawRoll(view) {
    const total = (view.game.last?.dice ?? []).reduce((sum, face) => sum + face, 0);
    const trips = view.results.filter(({ bet, result }) => result === 'travelled' &&
      bet.endsWith('come')).map(({ bet }) => ({
      from: this.spotOf(bet)?.querySelector('.chip')?.getBoundingClientRect(),
      find: () => this.spotOf(`${bet} on ${total}`)?.querySelector('.chip'),
    }));
    trips.push({ from: this.#puck.getBoundingClientRect(), find: () => this.#puck });
    this.draw(view);
    for (const { from, find } of calm.matches ? [] : trips) {
      const to = find()?.getBoundingClientRect();
      if (!from?.width || !to) continue;
      find()?.animate({ transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, 'none'] },
        { duration: 550, easing: 'ease-in-out' });
    }
  }
}
