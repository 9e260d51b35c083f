// The classic rules: a wager and an open die, twice.
import { faces, hash } from './fair.js';
import {
  both, forfeitUnopened, owesOpening, SEATS, settleByTotals, verifyOpenings,
} from './rules.js';

/** @param {Duel} game */
const bothWagered = (game) => both(game).every((player) => player.answered);

/** @type {Rules} */
export const classic = {
  waitsFor: (game, seat) =>
    game.asking === 'wager' ? !game.seats[seat].answered : owesOpening(game.seats[seat]),

  allows(game, { seat, cents }) {
    const { balance, staked } = game.seats[seat];
    if (cents > balance - staked) throw Error(`Player ${seat}'s move is against the rules`);
    return {};
  },

  due(game) {
    if (!game.asking) {
      return game.roll === 2 ? settleByTotals(game)
        : { type: 'prompt', ask: 'wager', roll: game.roll + 1 };
    }
    const forfeit = forfeitUnopened(game);
    const leaver = SEATS.find((seat) => game.seats[seat].gone && !game.seats[seat].answered);
    if (forfeit || leaver) return forfeit ?? { type: 'wagered', seat: leaver, cents: 0 };
    if (!bothWagered(game)) return;
    if (!both(game).some(owesOpening)) return { type: 'rolled' };
    if (game.asking === 'wager') return { type: 'prompt', ask: 'reveal' };
  },

  apply(game, event) {
    if (event.ask === 'wager') {
      game.commit = event.commit;
      for (const player of both(game)) player.answered = player.commit = undefined;
    } else if (event.type === 'wagered') {
      game.seats[event.seat].staked += event.cents;
      game.seats[event.seat].commit = event.commit;
    } else if (event.type === 'rolled') {
      game.asking = '';
      both(game).forEach((player, i) => player.dice.push(event.dice[i]));
    }
  },

  verify(game, { type, ask, commit, secret, shares, dice, scripted }) {
    if (ask === 'wager') {
      if (!commit) throw Error('the server did not commit to a secret before the wagers');
      return { commit };
    }
    if (type !== 'rolled') return {};
    if (hash(secret) !== game.commit) {
      throw Error("the server's secret is not the one that it committed to");
    }
    verifyOpenings(game, shares, 'share');
    const [told, fair] = [dice, faces(`dice/1:${secret}:${shares.join(':')}`)]
      .map((pair) => pair.join(' and '));
    if (!scripted && told !== fair) {
      throw Error(`the dice are ${told}, but the secret and shares give ${fair}`);
    }
    return { secret, shares, dice, scripted };
  },

  nameTrick(game, told) {
    const wagering = game.asking === 'wager';
    if (wagering && !bothWagered(game) && told.ask === 'reveal') {
      return 'a reveal was asked for before both wagers were in';
    }
    if (wagering && told.type === 'rolled') {
      return bothWagered(game) ? 'the roll was made without asking for the committed shares'
        : 'the roll was made before both wagers were in';
    }
    if (told.ask === 'wager') return 'a wager was asked for out of turn, under another commitment';
    return told.forfeit && 'a forfeit was called, but nobody had left with a share unopened';
  },

  open: (_game, share) => ({ type: 'reveal', share }),
};
