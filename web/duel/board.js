// The felt: two players, their dice and stakes, and how the round stands. It draws a scene, for a
// live table and for a replay alike.
import { asks } from '../check/game.js';
import { dollars } from '../money.js';
import { amount, die, fill, h } from '../view/dom.js';
import { nameAt } from '../view/wording.js';
import { actionName, gameResult, roundResult } from './narration.js';

/** @param {Seat} player */
function stake({ lastMove: move, staked }) {
  if (!move) return [];
  const label = move.action ? actionName(move.action, move.to_call) : move.type;
  const cents = move.action ? move.cents - (label === 'raise' ? move.to_call : 0) : staked;
  return [
    h('span', '', label, label === 'raise' && ' by'),
    h('b', '', (cents > 0 || !move.action) && amount(cents)),
  ];
}

/** @param {string} place */
function createSide(place) {
  const parts = {
    initial: h('span', { className: 'initial', ariaHidden: 'true' }),
    name: h('b'),
    gone: h('span', 'gone'),
    clock: h('span', 'clock'),
    balance: h('span', 'balance'),
    stake: h('span', 'stake'),
    hand: h('div', { className: 'hand', role: 'img' }, die('none'), die('none')),
    total: h('span', 'total'),
  };
  const node = h('div', `side ${place}`,
    h('div', 'plate', parts.initial, parts.name, parts.gone, parts.clock, parts.balance),
    h('div', 'play', parts.stake, parts.hand, parts.total));
  return { node, ...parts };
}

/** @param {Duel} game @param {number} me @returns {string[]} */
function headline(game, me) {
  if (game.over) return gameResult(game, me, game.over);
  if (game.settled) return roundResult(game, me, game.settled);
  if (!game.round) return ['Two dice each', 'The higher total wins'];
  const { 1: first, 2: second } = game.seats;
  const stage = game.roll === 2 ? 'Second die' : first.shares[1] ? 'Showdown' : 'First die';
  const leaver = game.firstGone && nameAt(game, game.firstGone);
  if (leaver) return [`${leaver} has left`, 'The round is played out'];
  return game.ante ? [`Pot ${dollars(first.staked + second.staked)}`, stage] : [stage];
}

export class Board {
  #far = createSide('far');
  #near = createSide('near');
  #middle = h('div', 'middle');
  #me = 0;
  nodes = [this.#far.node, this.#middle, this.#near.node];

  /** @param {number} seat */
  clock(seat) {
    return this.#side(seat).clock;
  }

  /** @param {number} seat */
  #side(seat) {
    return seat === (this.#me || 1) ? this.#near : this.#far;
  }

  /** @param {Scene<Duel>} scene @param {number} me @param {boolean} animate */
  draw(scene, me, animate) {
    const { game } = scene;
    this.#me = me;
    for (const seat of [1, 2]) this.#drawSide(scene, seat, animate);
    const [main, detail = ''] = headline(game, me);
    if (this.#middle.textContent !== main + detail) {
      fill(this.#middle, h('b', '', main), h('span', '', detail));
    }
  }

  /** @param {Scene<Duel>} scene @param {number} seat @param {boolean} animate */
  #drawSide({ game, dice: own }, seat, animate) {
    const side = this.#side(seat);
    const player = game.seats[seat];
    const name = player.taken ? nameAt(game, seat) : 'Empty seat';
    const winner = game.settled?.winner;
    fill(side.initial, /[\p{L}\p{N}]/u.exec(player.name ?? '')?.[0].toUpperCase() ?? `${seat}`);
    fill(side.name, name, seat === this.#me && ' (you)');
    const inPlay = game.settled ? 0 : player.staked;
    fill(side.balance, (game.round > 0 || player.answered) && amount(player.balance - inPlay));
    fill(side.gone, !game.over && player.gone && 'has left');
    fill(side.stake, stake(player));
    side.node.classList.toggle('asked', !!asks(game, seat));
    side.node.classList.toggle('won', winner === seat);
    side.node.classList.toggle('lost', winner === 3 - seat);

    const known = seat === this.#me && own.length ? own : player.dice;
    const faces = [0, 1].map((i) => `${known[i] ?? (player.shares[i] ? 'hidden' : 'none')}`);
    faces.forEach((face, i) => {
      const old = side.hand.children[i];
      if (old.getAttribute('data-face') === face) return;
      old.replaceWith(die(face));
      side.hand.children[i].classList.toggle('rolls', animate && face !== 'none');
    });
    side.hand.ariaLabel = `Dice: ${faces.join(' and ')}`;
    const total = known.length ? String(known.reduce((sum, face) => sum + face)) : '';
    if (total !== side.total.textContent) fill(side.total, h('span', animate ? 'late' : '', total));
  }
}
