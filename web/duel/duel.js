// The games for two, as the player and the table's screen know them.
import { hiddenDice } from '../check/bluff.js';
import { asks, isOpening } from '../check/game.js';
import { Witness } from '../check/witness.js';
import { listed, nameAt } from '../view/wording.js';
import { Board } from './board.js';
import { narrate } from './narration.js';
import { QUESTIONS } from './questions.js';

/** How long the next event waits for this one to be seen. @type {Record<string, number>} */
const PAUSE_MS = { rolled: 750, dealt: 650, shown: 900, acted: 450, settled: 1500 };

/** @type {GameKind<Duel>} */
export const duel = {
  styles: 'duel/duel.css',

  createWitness: (seat, scripted, testimony) => new Witness(seat, scripted, testimony),

  hasBegun: (game) => !!game.seats[2].taken,

  isUnderWay: (game) => game.round > 0,

  asks,

  startsClock: ({ type, seat }) => type === 'prompt' || (type === 'seated' && seat === 2),

  gain: ({ seats }, seat) => seats[seat].balance - seats[seat].brought,

  unaskedAnswer(game, me, asked, lastRound = Infinity) {
    if (asked === 'vote' && game.round >= lastRound) return { continue: false };
    if (asked === 'ante' || isOpening(asked)) return {};
    // With nothing left, or nobody to wager against, no wager could win more than none.
    const { balance, staked } = game.seats[me];
    if (asked === 'wager' && (balance === staked || game.seats[3 - me].gone)) return { cents: 0 };
  },

  keepSecret(saved, game, asked, secret) {
    if (asked === 'ante') saved.keys = { ...saved.keys, [game.round]: secret };
  },

  scene(event, game, { keys, seat = 0 }) {
    const key = keys?.[game.round];
    return { event, game, dice: key ? hiddenDice(game, seat, key) : [] };
  },

  // A result stays until the player's vote, if there is to be one.
  pauseMs: ({ event: { type } }, me, latest) =>
    type === 'settled' && me && !latest.over ? 0 : PAUSE_MS[type] ?? 0,

  narrate,

  createBoard: () => new Board(),

  questions: QUESTIONS,

  status(game, me) {
    const deciding = [1, 2].filter((seat) => seat !== me && asks(game, seat) in QUESTIONS);
    return deciding.length ? `Waiting for ${listed(deciding.map((seat) => nameAt(game, seat)))}…`
      : game.asking === 'show' ? 'Showing the dice…'
      : game.over ? 'The game is over' : game.settled ? 'The round is over' : 'Rolling…';
  },

  reviewOf: (saved) => saved.keys && !saved.charge
    ? async () => (await import('./review.js')).showReview(saved) : undefined,

  unpublished: ({ opened }, { asking }) => (!opened ? '' : asking === 'show' ? 'key' : 'share'),
};
