// The words of the craps table: bets' names, the stickman's calls, and each payout's working.
import { dollars } from '../money.js';
import { capitalised, counted, listed } from '../view/wording.js';
import { parts, points } from './payouts.js';

const TOTALS = 'Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve'.split(' ');

/** @type {Record<string, string>} */
const NAMES = {
  'pass': 'pass line', 'c-and-e': 'C and E', 'hi-lo': 'hi-lo', 'all': 'make them all',
};

/** Without its cents, if it has none. @param {number} cents */
export const money = (cents) => dollars(cents).replace(/\.00$/, '').replace('-', '−');

/** @param {number} cents */
export const signed = (cents) => (cents > 0 ? '+' : '') + money(cents);

/** In the few letters that a chip has room for. @param {number} cents */
export const compact = (cents) => (cents < 1e5 ? money(cents).slice(1)
  : new Intl.NumberFormat('en', { notation: 'compact' }).format(cents / 100));

/** A class for a gain or a loss. @param {number} cents */
export const tone = (cents) => (cents > 0 ? 'won' : cents < 0 ? 'lost' : 'even');

/** @param {string} bet */
export const betName = (bet) => NAMES[bet] ?? bet.replace('dont-', 'don’t ').replace('-', ' ')
  .replace(/^odds (pass|come|don’t \w+)/, '$1 odds').replace(/^hop (\d) /, 'hop $1-');

/** @param {number[]} price */
function ratio([gain, per]) {
  const common = [6, 5, 4, 3, 2, 1].find((n) => gain % n === 0 && per % n === 0) ?? 1;
  return `${gain / common} to ${per / common}`;
}

/** As in "Place 6: $12 at 7 to 6 pays $14". @param {Result} outcome @param {number} total */
function working({ bet, cents, result, gain, price = [] }, total) {
  const charged = ['buy', 'lay'].includes(parts(bet).kind) ? ' after commission' : '';
  const fate = result === 'won' ? `at ${ratio(price)} pays ${money(gain)}${charged}`
    : result === 'lost' ? (gain === -cents ? 'loses' : `loses ${money(-gain)}`)
    : result === 'travelled' ? `${bet.endsWith('pass') ? 'is on' : 'goes to'} the ${total}`
    : result === 'off' ? 'was off' : result === 'pushed' ? 'is a tie, and comes back'
    : 'was off, and comes back';
  return `${capitalised(betName(bet))}: ${money(cents)} ${fate}`;
}

/** What the stickman says. @param {Message} house @param {Throw} last */
export function call(house, { dice: [first, second], point }) {
  const total = first + second;
  const way = total % 2 || total < 4 || total > 10 ? '' : first === second ? ', hard' : ', easy';
  const name = total === 11 ? 'Yo, eleven' : TOTALS[total - 2] + way;
  if (point) return total === 7 ? 'Seven out' : total === point ? `${total}: point made` : name;
  if (points(house).includes(total)) return `The point is ${total}`;
  return total === 7 || total === 11 ? `${total}: pass wins` : `${name}, craps`;
}

/** The rolls that a dishonest host could have had a hand in.
 * @param {{seq?: number, voided?: number, withoutShare?: number}} counts */
export const doubtfulRolls = ({ voided = 0, withoutShare = 0 }) => [
  ...voided ? [`${counted(voided, 'roll')} voided.`] : [],
  ...withoutShare ? [`${counted(withoutShare, 'roll')} made without your share.`] : [],
];

/** The rules that a player would ask about first. @param {Message} house */
export function houseRules({ minimum, maximum, odds, field, crapless, ...rest }) {
  const limits = odds.slice(crapless ? 0 : 2);
  const multiples = new Set(limits).size > 1 ? limits.join('-') : `${limits[0]}`;
  return capitalised(`${listed([
    crapless && 'crapless craps',
    `bets of ${money(minimum || 1)} to ${money(maximum)}`,
    multiples === '0' ? 'no odds' : `${multiples}x odds`,
    `a field that pays ${field[0]} to 1 on 2 and ${field[10]} to 1 on 12`,
    `commission ${rest.commission_on_wins ? 'on wins only' : 'paid ahead'}`,
  ].filter(Boolean))}. Winnings round down to ${money(rest.chip)}.`);
}

/** The greatest first. @param {Throw} last @param {number} seat */
export const workings = ({ dice, settlements }, seat) => [...settlements[seat]?.results ?? []]
  .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain))
  .map((outcome) => working(outcome, dice[0] + dice[1]));

/** # stands for the bet's number. @type {Record<string, string>} */
const MEANINGS = {
  'pass': 'Wins on a first roll of 7 or 11, and loses on 2, 3 or 12. Any other number is the ' +
    'point, which must come again before a 7.',
  'dont-pass': 'The opposite of the pass line, but a first roll of 12 is a tie.',
  'come': 'A pass line bet with a point of its own: the next roll is its first.',
  'dont-come': 'A don’t pass bet with a point of its own: the next roll is its first.',
  'odds pass': 'Backs your pass line bet once it has a point, at a perfectly fair price.',
  'odds dont-pass': 'Backs your don’t pass bet once it has a point, at a perfectly fair price.',
  'odds come': 'A come bet that travels to the # lies here. Odds back it at a fair price.',
  'odds dont-come': 'A don’t come bet that goes to the # lies here. Odds back it at a fair price.',
  'place': 'Wins each time the # comes, and stays up until a 7 takes it.',
  'buy': 'Wins if the # comes before a 7, at a fair price less a commission.',
  'lay': 'Wins if a 7 comes before the #, at a fair price less a commission.',
  'place to lose': 'Wins if a 7 comes before the #.',
  'big': 'Wins if the # comes before a 7. Placing it pays more.',
  'hard': 'Wins if the # comes as a pair, before a 7 or any other #.',
  'field': 'Wins if the next roll is one of the numbers shown.',
  'any-seven': 'Wins if the next roll is a 7.',
  'any-craps': 'Wins if the next roll is 2, 3 or 12.',
  'horn': 'A quarter each on 2, 3, 11 and 12, for the next roll.',
  'horn high': 'A fifth each on 2, 3, 11 and 12, and another on the #, for the next roll.',
  'world': 'A fifth each on 2, 3, 7, 11 and 12, for the next roll.',
  'c-and-e': 'Half on any craps and half on 11, for the next roll.',
  'hi-lo': 'Half on 2 and half on 12, for the next roll.',
  'hop the 7s': 'A third on each way to make 7, for the next roll.',
  'fire': 'Wins if this shooter makes enough different points before the seven-out.',
  'small': 'Wins if 2, 3, 4, 5 and 6 all come before a 7.',
  'tall': 'Wins if 8, 9, 10, 11 and 12 all come before a 7.',
  'all': 'Wins if every other total comes before a 7.',
};

/** @param {string} bet */
export function meaning(bet) {
  const { kind, on: [number] } = parts(bet);
  if (number && ['pass', 'come'].includes(kind)) return `Wins if the ${number} comes before a 7.`;
  if (number && kind.startsWith('dont')) return `Wins if a 7 comes before the ${number}.`;
  return MEANINGS[kind]?.replaceAll('#', `${number}`) ?? 'Wins if the next roll shows these faces.';
}
