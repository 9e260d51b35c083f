// Craps, as the player knows it. It brings its own screens.
import { gainOf } from './game.js';
import { CrapsWitness } from './witness.js';

/** @type {KindWithScreens<Craps>} */
export const craps = {
  createWitness: (seat, scripted, testimony) => new CrapsWitness(seat, scripted, testimony),

  hasBegun: (game) => game.seq > 0,

  isUnderWay: (game) => game.phase !== 'unbegun',

  startsClock: () => false,

  gain: (game, seat) => gainOf(game.seats[seat]),

  // The witness asks only for its share of a roll.
  unaskedAnswer: () => ({}),

  keepSecret() {},

  unpublished: ({ opened }) => (opened ? 'share' : ''),

  fetchEnding: async (...given) => (await import('./evening.js')).fetchEnding(...given),

  showTable: async (...given) => (await import('./table.js')).showTable(...given),

  showReplay: async (...given) => (await import('./review.js')).showReview(...given),
};
