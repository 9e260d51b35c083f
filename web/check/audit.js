// Checks an event against the rules and their formula for the dice, as common/duel/audit does.
import { dollars, MONEY_MAX } from '../money.js';
import { canonical } from './events.js';
import {
  ANSWERS, apply, asks, due, isMove, isOpening, opensCommitments, RULE_SETS, rulesOf,
} from './game.js';
import { both } from './rules.js';

/** Opening a commitment makes no event, so who has done so shows only in what happens next.
 * @param {Duel} game @param {Message} event */
function inferOpenings(game, event) {
  const left = event.type === 'left';
  both(game).forEach((player, i) => {
    player.opened = opensCommitments(event) || event.winner === i + 1 || (left && !!player.gone);
  });
  if (left && due(game)) for (const player of both(game)) player.opened = false; // yet it waited
}

/** Gives the move as the rules would record it. @param {Duel} game @param {Message} move */
function checkMove(game, move) {
  const { type, seat, round = 0, roll } = move;
  const player = game.seats[seat];
  const allowed =
    type === 'seated' ? !player.taken && (seat === 1 || game.seats[1].taken)
    : type === 'left' ? player.taken && !player.gone
    : asks(game, seat) === ANSWERS[type] && round === game.round
      && (!game.roll || roll === game.roll);
  if (!allowed || (type === 'brought' && move.cents > MONEY_MAX)) {
    throw Error(`Player ${seat}'s move is against the rules`);
  }
  if (type === 'seated') {
    const rules = seat === 1 && move.rules;
    return { ...move, rules, ante: rules && RULE_SETS[rules].hasAnte && (move.ante ?? 1) };
  }
  const ruled = game.phase === 'round' && type !== 'left';
  return { ...move, ...ruled && rulesOf(game).allows(game, move) };
}

/** The event that should have come. @param {Duel} game @param {Message} told @returns {Message} */
function expected(game, told) {
  const next = due(game);
  // The move that is made for a leaver may come before or after the other player's.
  if (isMove(told) && (!next || (isMove(next) && next.seat !== told.seat))) {
    return checkMove(game, told);
  }
  if (!next || next.type !== told.type || next.ask !== told.ask) {
    throw Error(rulesOf(game).nameTrick(game, told) ||
      `the rules allow no "${told.type}" event at this point`);
  }
  return { ...next, ...rulesOf(game).verify(game, told) };
}

/** Takes in the event, or throws what is wrong. @param {Duel} game @param {Message} event */
export function audit(game, event) {
  if (game.phase === 'over') throw Error('the game was already over');
  if (isOpening(game.asking)) inferOpenings(game, event);
  const right = expected(game, event);
  if (canonical(right) !== canonical(event)) {
    throw Error(right.type === 'settled'
      ? `the payout does not follow from the rules, which move ${dollars(right.cents)} and leave ` +
        right.balances.map(dollars).join(' and ')
      : `the "${right.type}" event does not follow from the game so far`);
  }
  if (event.scripted) game.scripted = true;
  else if (event.type === 'rolled' || event.type === 'dealt') game.verified++;
  apply(game, event);
}
