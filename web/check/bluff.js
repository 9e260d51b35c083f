// The bluff rules: hidden dice, and a betting after each.
import { faces, hash } from './fair.js';
import {
  both, forfeitUnopened, owesOpening, SEATS, settle, settleByTotals, verifyOpenings,
} from './rules.js';

/** A seat's dice so far, which take its key to know. @param {Duel} game @param {number} seat
 * @param {string} key */
export const hiddenDice = (game, seat, key) => game.seats[3 - seat].shares.map((share, i) =>
  faces(`dice/bluff/1:${game.round}:${i + 1}:${seat}:${key}:${share}`)[0]);

/** The most that either may put in. @param {Duel} game */
const cap = (game) => Math.min(...both(game).map((player) => player.balance));

/** @param {Duel} game */
export const anteDue = (game) => Math.min(game.ante ?? 0, cap(game));

/** @param {Duel} game */
const highest = (game) => Math.max(...both(game).map((player) => player.staked));

/** @param {Duel} game */
const actor = (game) => 2 - ((game.round + game.acts.length) % 2);

/** What each action that is open to the seat to act would put in. @param {Duel} game */
export function costs(game) {
  const { staked } = game.seats[actor(game)];
  const call = highest(game) - staked;
  const raise = Math.min(highest(game) + 2 * game.roll * (game.ante ?? 0), cap(game)) - staked;
  const mayRaise = raise > call && game.acts.filter((act) => act === 'raise').length < 2;
  return /** @type {Record<string, number>} */ (
    { ...call && { fold: 0 }, call, ...mayRaise && { raise } });
}

/** @param {Duel} game */
const bettingClosed = (game) => game.acts.length
  ? game.acts.length > 1 && game.acts.at(-1) === 'call' : highest(game) === cap(game);

/** @param {Duel} game @param {number} winner */
const fold = (game, winner) => ({ ...settle(game, winner), totals: undefined, forfeit: true });

/** @param {Duel} game */
function dueAfterLeaving(game) {
  const { asking, firstGone } = game;
  if (asking !== 'show' && (asking === 'ante' || both(game).every((player) => player.gone))) {
    return fold(game, 0);
  }
  if (asking === 'show' || (asking === 'reveal' && !game.seats[firstGone].opened)) {
    const forfeit = forfeitUnopened(game);
    return forfeit && fold(game, forfeit.winner);
  }
  return fold(game, 3 - firstGone);
}

/** Once the last question has been answered. @param {Duel} game */
function dueNext(game) {
  const { roll, acts } = game;
  const type = 'prompt';
  if (!game.seats[1].answered) return { type, ask: 'ante' };
  if (acts.at(-1) === 'fold') return fold(game, actor(game));
  if (!roll || bettingClosed(game)) {
    return roll < 2 ? { type, ask: 'reveal', roll: roll + 1 } : { type, ask: 'show', roll: 0 };
  }
  const open = costs(game);
  const [seat, step] = [actor(game), acts.length + 1];
  return { type, ask: 'act', seat, step, to_call: open.call, actions: Object.keys(open) };
}

/** @type {Rules} */
export const bluff = {
  hasAnte: true,

  waitsFor: (game, seat) =>
    game.asking === 'ante' ? !game.seats[seat].answered
    : game.asking === 'act' ? seat === actor(game) : owesOpening(game.seats[seat]),

  allows(game, move) {
    if (move.type === 'anted') return { cents: anteDue(game) };
    const cents = costs(game)[move.action];
    if (cents === undefined || move.step !== game.acts.length + 1) {
      throw Error(`Player ${move.seat}'s move is against the rules`);
    }
    return { cents };
  },

  due(game) {
    const opened = both(game).every((player) => player.opened);
    if (game.seats[1].dice.length) return settleByTotals(game);
    if (game.asking === 'show' && opened) return { type: 'shown' };
    if (game.firstGone) return dueAfterLeaving(game);
    if (!game.asking) return dueNext(game);
    if (game.asking === 'reveal' && opened) return { type: 'dealt' };
  },

  apply(game, event) {
    const player = game.seats[event.seat];
    if (event.type === 'anted') {
      player.staked = event.cents;
      player.commit = event.commit;
      if (both(game).every((each) => each.answered)) game.asking = '';
    } else if (event.type === 'acted') {
      player.staked += event.cents;
      game.acts.push(event.action);
      game.asking = '';
    } else if (event.type === 'dealt') {
      both(game).forEach((each, i) => {
        each.shares.push((each.commit = event.shares[i]));
        each.lastMove = undefined;
      });
      game.acts = [];
      game.asking = '';
    } else if (event.type === 'shown') {
      both(game).forEach((each, i) => (each.dice = event.dice[i]));
      game.asking = '';
    }
  },

  verify(game, { type, shares, keys, dice }) {
    if (type === 'dealt') verifyOpenings(game, shares, 'share');
    if (type !== 'shown') return { shares };
    verifyOpenings(game, keys, 'key');
    const fair = SEATS.map((seat) => hiddenDice(game, seat, keys[seat - 1]));
    if (String(fair) === String(dice)) return { keys, dice };
    throw Error('the dice shown are not the ones that the keys and shares give');
  },

  nameTrick({ asking }, { ask, forfeit }) {
    const before = asking === 'ante' ? 'both antes were in' : 'a betting had closed without a fold';
    return ask === 'reveal' ? `a share was asked for before ${before}`
      : ask === 'show' ? 'a key was asked for, but the second betting had not closed without a fold'
      : ask === 'ante' ? 'an ante was asked for out of turn'
      : forfeit && 'a fold was called, but nobody had folded';
  },

  open: ({ asking, roll }, key) => asking === 'show' ? { type: 'show', key }
    : { type: 'reveal', share: roll === 1 ? hash(hash(key)) : hash(key) },
};
