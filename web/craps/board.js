// What everyone at the table sees: the players, the dice with the stickman's call, and the layout.
import { die, fill, h } from '../view/dom.js';
import { counted, nameAt } from '../view/wording.js';
import { gainOf, takenSeats } from './game.js';
import { Layout } from './layout.js';
import { netOf } from './payouts.js';
import { call, signed, tone, workings } from './wording.js';

/** A match's are in the order of its standings. @param {Craps} game */
export const inOrder = (game) => takenSeats(game)
  .sort((a, b) => (game.shooters ? gainOf(game.seats[b]) - gainOf(game.seats[a]) : 0));

/** @param {Craps} game @param {number} seat @param {Room} [room] */
export function standing({ seats, shooter, phase }, seat, room) {
  const { gone, rival, ready, waits } = seats[seat];
  const isAway = room?.people.some((person) => person.seat === seat && !person.present);
  const state = gone ? 'left' : waits ? 'starts after a seven-out' : rival ? 'rival'
    : isAway ? 'away' : ready && 'ready';
  return [seat === shooter && phase !== 'over' && 'shooter', state].flatMap((word) => word || []);
}

/** @param {number} cents */
export const result = (cents) => h('span', tone(cents), signed(cents));

export class Board {
  rail = h('ol', { className: 'rail', ariaLabel: 'Players' });
  #dice = h('span', { className: 'hand', ariaHidden: 'true' });
  #words = h('span', 'words');
  stick = h('button', 'stick', this.#dice, this.#words);
  #recent = h('ol', { className: 'recent', ariaLabel: 'The last rolls, the latest first' });
  #stage = h('small', 'stage');
  #rollShown = -1;

  /** @param {Message} house @param {Map<string, BetFacts>} facts */
  constructor(house, facts) {
    this.layout = new Layout(house, facts);
    this.cloth = h('section', { className: 'felt cloth', ariaLabel: 'The table' }, this.stick,
      h('div', 'tape', this.#recent, this.#stage, this.layout.puckRest), this.layout.node);
  }

  /** Sets the dice tumbling, and gives nothing else away. @param {number[]} dice */
  throw(dice) {
    fill(this.#dice, dice.map(die));
    for (const each of this.#dice.children) each.classList.add('rolls');
    fill(this.#words, h('b', 'call', 'The dice are out…'));
    this.#rollShown = -1;
  }

  /** @param {FeltView} view @param {Room} [room] */
  draw(view, room, hasJustLanded = false) {
    const { game, me } = view;
    if (hasJustLanded) this.layout.drawRoll(view);
    else this.layout.draw(view);
    fill(this.rail, inOrder(game).map((seat) => {
      const words = standing(game, seat, room);
      return h('li', [`seat-${seat}`, ...words, seat === me ? 'me' : ''].join(' '),
        h('b', '', seat === me ? 'You' : nameAt(game, seat)),
        game.seats[seat].waits ? h('span', 'soft', 'waits') : result(gainOf(game.seats[seat])),
        h('span', 'unseen', words.join(', ')));
    }));
    this.rail.classList.toggle('crowded', this.rail.childElementCount > 4);
    const { shooters, sevenOuts, markers: { point }, over } = game;
    fill(this.#stage, over ? counted(game.rollsMade, 'roll') : [
      shooters ? `Shooter ${Math.min(sevenOuts + 1, shooters)} of ${shooters} · ` : '',
      point ? `Point ${point}` : 'Come-out']);
    if (this.#rollShown !== game.round) this.#drawRoll(game, me);
  }

  /** @param {Craps} game @param {number} me */
  #drawRoll({ house, last, recent, round }, me) {
    const results = last?.settlements[me]?.results ?? [];
    const dice = recent.at(-1);
    this.#rollShown = round;
    fill(this.#dice, (dice ?? [4, 3]).map(die));
    fill(this.#words,
      h('b', 'call', h('span', '', last ? call(house, last) : 'Place your bets'),
        results.some(({ price }) => price) && result(netOf(results))),
      h('small', '', last ? workings(last, me).join(' · ')
        : !dice && 'Pick a chip, tap a spot, then roll.'));
    fill(this.#recent, [...recent].reverse().map(([first, second]) =>
      h('li', first + second === 7 ? 'seven' : '', `${first + second}`)));
  }
}
