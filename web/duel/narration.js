// The game in words. `me` is the reader's seat, or 0 for a watcher.
import { dollars } from '../money.js';
import { nameAt } from '../view/wording.js';

/** What players call an action. @param {string} action @param {number} toCall */
export const actionName = (action, toCall) =>
  toCall ? action : action.replace('call', 'check').replace('raise', 'bet');

/** "You win" or "Ada wins". @param {Duel} game @param {number} me @param {number} seat
 * @param {string} verb */
export const does = (game, me, seat, verb) =>
  seat === me ? `You ${verb}` : `${nameAt(game, seat)} ${verb.replace(/\w+/, '$&s')}`;

/** @param {Duel} game @param {number} me @param {Message} settled @returns {string[]} */
export function roundResult(game, me, { winner, cents, totals, forfeit }) {
  if (!winner) return [forfeit ? 'Nobody pays' : 'A tie', forfeit ? '' : `${totals[0]} each`];
  return [
    does(game, me, winner, cents ? `win ${dollars(cents)}` : 'win the round'),
    forfeit ? does(game, me, 3 - winner, 'fold')
    : `${totals[winner - 1]} beats ${totals[2 - winner]}${cents ? '' : ', but nothing was risked'}`,
  ];
}

/** @param {Duel} game @param {number} me @param {Message} over @returns {string[]} */
export function gameResult(game, me, { seat, reason }) {
  const leader = game.seats[1].balance > game.seats[1].brought ? 1 : 2;
  const lead = game.seats[leader].balance - game.seats[leader].brought;
  const why = { left: 'ended the game', timeout: 'ran out of time' }[String(reason)];
  return [
    lead ? does(game, me, leader, `win by ${dollars(lead)}`)
    : game.round ? 'All square' : 'No game',
    `${seat === me ? 'You' : nameAt(game, seat)} ${why ?? 'ran out of money'}`,
  ];
}

/** An event as a sentence, given the game after it.
 * @param {Scene<Duel>} scene @param {number} me */
export function narrate({ event, game, dice }, me) {
  const { seat, cents, roll } = event;
  const acts = (/** @type {string} */ verb, who = seat) => does(game, me, who, verb);
  const each = (/** @type {(seat: number) => string} */ verb) =>
    [1, 2].map((who) => acts(verb(who), who)).join('. ');
  switch (event.type) {
    case 'seated': return acts('sit down');
    case 'brought': return acts(`bring ${dollars(cents)}`);
    case 'round_started': return `Round ${event.round}`;
    case 'wagered': return acts(`wager ${dollars(cents)}`);
    case 'rolled': return each((who) => `roll ${event.dice[who - 1]}`);
    case 'dealt': return dice[roll - 1] ? `You roll ${dice[roll - 1]}` : 'Both roll in secret';
    case 'acted': {
      const name = actionName(event.action, game.prompt.to_call);
      const raised = name === 'raise' && ` by ${dollars(cents - game.prompt.to_call)}`;
      return acts(name) + (raised || (cents ? ` ${dollars(cents)}` : ''));
    }
    case 'shown': return each((who) => `show ${event.dice[who - 1].join(' and ')}`);
    case 'settled': return roundResult(game, me, event)[0];
    case 'left': return acts(event.reason === 'left' ? 'leave' : 'run out of time');
    case 'game_over': return gameResult(game, me, event).reverse().join('. ');
    default: return '';
  }
}
