// A game under any rules: seating, money brought, votes and endings.
import { bluff } from './bluff.js';
import { classic } from './classic.js';
import { both } from './rules.js';

/** The question that each kind of move answers. @type {Record<string, string>} */
export const ANSWERS = {
  seated: '', left: '', brought: 'bring', voted: 'vote',
  wagered: 'wager', anted: 'ante', acted: 'act',
};

/** @type {Record<string, Rules>} */
export const RULE_SETS = { classic, bluff };

/** @param {Duel} game */
export const rulesOf = (game) => RULE_SETS[game.rules];

/** @param {Message} event */
export const isMove = (event) => event.type in ANSWERS;

/** Opening a commitment takes no decision. @param {string} ask */
export const isOpening = (ask) => ask === 'reveal' || ask === 'show';

/** @param {Message} event */
export const opensCommitments = (event) => ['rolled', 'dealt', 'shown'].includes(event.type);

const emptySeat = () => ({ brought: 0, balance: 0, staked: 0, dice: [], shares: [] });

/** @returns {Duel} */
export const newGame = () => ({
  rules: 'classic', phase: 'seating', seq: 0, round: 0, roll: 0, asking: '', prompt: {}, acts: [],
  firstGone: 0, seats: { 1: emptySeat(), 2: emptySeat() }, verified: 0,
});

/** What the game is waiting for from this seat. @param {Duel} game @param {number} seat */
export function asks(game, seat) {
  const player = game.seats[seat];
  if (!player?.taken || player.gone) return '';
  const waits = game.phase === 'round' ? rulesOf(game).waitsFor(game, seat) : !player.answered;
  return !waits ? '' : game.phase === 'seating' ? 'bring' : game.asking;
}

/** @param {Duel} game */
function dueBetweenRounds(game) {
  const answered = both(game).every((player) => player.answered);
  const funded = game.phase !== 'seating' || answered;
  const broke = funded ? both(game).findIndex((player) => !player.balance) + 1 : 0;
  const seat = broke || game.firstGone;
  if (seat) return { type: 'game_over', seat, reason: broke ? 'broke' : game.seats[seat].gone };
  if (game.phase === 'settled') return { type: 'prompt', ask: 'vote', roll: 0 };
  if (answered) return { type: 'round_started', round: game.round + 1 };
}

/** The event that needs no player, but for what chance decides.
 * @param {Duel} game @returns {Message | undefined} */
export function due(game) {
  const event = game.phase === 'round' ? rulesOf(game).due(game) : dueBetweenRounds(game);
  const balances = both(game).map((player) => player.balance);
  return event && { round: game.round, roll: game.roll, balances, ...event };
}

/** @param {Duel} game @param {Message} move */
function applyMove(game, move) {
  const player = game.seats[move.seat];
  player.answered ||= !!ANSWERS[move.type];
  if (move.type === 'seated') {
    Object.assign(player, { taken: true, name: move.name });
    if (move.seat === 1) Object.assign(game, { rules: move.rules ?? 'classic', ante: move.ante });
  } else if (move.type === 'brought') {
    player.brought = player.balance = move.cents;
  } else if (move.type === 'left' || move.continue === false) {
    game.firstGone ||= move.seat;
    player.gone = move.reason ?? 'left';
  } else if (game.phase === 'round') {
    player.lastMove = { ...move, to_call: game.prompt.to_call };
  }
}

/** Takes in an event that is allowed or due. @param {Duel} game @param {Message} event */
export function apply(game, event) {
  if (isMove(event)) {
    applyMove(game, event);
  } else if (event.type === 'round_started') {
    Object.assign(game, { phase: 'round', asking: '', round: event.round, roll: 0, acts: [] });
    game.settled = undefined;
    for (const [i, { name, brought, balance }] of both(game).entries()) {
      game.seats[i + 1] = { ...emptySeat(), taken: true, name, brought, balance };
    }
  } else if (event.type === 'prompt') {
    Object.assign(game, { prompt: event, asking: event.ask, roll: event.roll ?? 0 });
    if (event.ask === 'vote') game.phase = 'voting';
    for (const player of both(game)) {
      player.opened = false;
      player.answered &&= event.ask !== 'vote';
    }
  } else if (event.type === 'settled') {
    Object.assign(game, { phase: 'settled', asking: '', settled: event });
    both(game).forEach((player, i) => (player.balance = event.balances[i]));
  } else if (event.type === 'game_over') {
    Object.assign(game, { phase: 'over', asking: '', over: event });
  }
  if (game.phase === 'round') rulesOf(game).apply(game, event);
}
