// The games that the page can play. The screens know one only by its row here, and by the object
// of functions that the row loads.
import { dollars } from './money.js';

const loadDuel = async () => (await import('./duel/duel.js')).duel;

/** By the name of their rules. @type {Record<string, Offering>} */
export const GAMES = {
  classic: {
    title: 'Classic', hook: 'Open dice. Wager, roll, and hope.', seats: 2, load: loadDuel,
  },
  bluff: {
    title: 'Bluff', hook: 'Hidden dice. Bet, raise or fold.', seats: 2, load: loadDuel,
    hasAnte: true, hasLevels: true, termFields: ['ante'],
  },
  craps: {
    title: 'Craps', hook: 'One to eight, against the house.', seats: 8,
    termFields: ['house', 'shooters', 'bankroll'], joinFields: { shares: true },
    async particulars(terms, link) {
      const { describeTerms, learnUsual } = await import('./craps/terms.js');
      await learnUsual(link);
      return describeTerms(terms);
    },
    load: async () => (await import('./craps/craps.js')).craps,
  },
};

export const RULES = Object.keys(GAMES);

/** The protocol leaves the default rules unnamed. @param {Terms} terms */
export const offering = ({ rules = RULES[0] }) => GAMES[rules];

/** All that a message has of terms, and nothing else. @param {Message} message @returns {Terms} */
export function termsOf({ rules = RULES[0], ...message }) {
  const fields = GAMES[rules].termFields ?? [];
  return { rules, ...Object.fromEntries(fields.map((field) => [field, message[field]])) };
}

/** The server spells terms out in one way, so equal terms have equal keys. @param {Terms} terms */
export const termsKey = (terms) => JSON.stringify(termsOf(terms));

/** @param {Terms} terms */
export const termsName = (terms) =>
  offering(terms).title + (offering(terms).hasAnte ? `, ${dollars(terms.ante ?? 0)} ante` : '');

/** @param {Terms} one @param {Terms} other */
export const sameTerms = (one, other) => termsKey(one) === termsKey(other);
