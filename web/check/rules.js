// What the sets of rules have in common.
import { hash } from './fair.js';

export const SEATS = [1, 2];

/** @param {Duel} game */
export const both = (game) => SEATS.map((seat) => game.seats[seat]);

/** @param {Seat} player */
export const total = (player) => player.dice.reduce((sum, face) => sum + face, 0);

/** @param {Seat} player */
export const owesOpening = (player) => !!player.commit && !player.opened;

/** The winner, if any, gets what the other has staked. @param {Duel} game @param {number} winner */
export function settle(game, winner) {
  const cents = winner && game.seats[3 - winner].staked;
  const balances = both(game).map(({ balance }, i) =>
    balance + (i + 1 === winner ? 1 : -1) * cents);
  return { type: 'settled', winner, cents, balances, totals: both(game).map(total) };
}

/** @param {Duel} game */
export function settleByTotals(game) {
  const [first, second] = both(game).map(total);
  return settle(game, first === second ? 0 : first > second ? 1 : 2);
}

/** The forfeit of a seat that has gone with its commitment unopened. @param {Duel} game */
export function forfeitUnopened(game) {
  for (const seat of SEATS) {
    const [folder, other] = [game.seats[seat], game.seats[3 - seat]];
    // One outage times both out, moments apart: the second must not win by lasting longer.
    const bothMayTimeOut = folder.gone === 'timeout' && owesOpening(other) && !other.gone;
    if (folder.gone && owesOpening(folder) && !bothMayTimeOut) {
      return { ...settle(game, other.gone && owesOpening(other) ? 0 : 3 - seat), forfeit: true };
    }
  }
}

/** @param {Duel} game @param {(string | null)[]} openings @param {string} noun */
export function verifyOpenings(game, openings, noun) {
  for (const seat of SEATS) {
    const opening = openings[seat - 1];
    if ((opening && hash(opening)) === (game.seats[seat].commit ?? null)) continue;
    throw Error(opening ? `Player ${seat}'s ${noun} is not the one committed to`
      : `the roll was made without Player ${seat}'s ${noun}`);
  }
}
