// The ways into the laboratory: a felt as a strategy, and an evening's dice as a log.
import { dollars } from '../money.js';
import { parts } from './payouts.js';
import { hasUsualField, isUsual, rareRules } from './terms.js';
import { money } from './wording.js';

/** @param {number} cents */
const written = (cents) => money(cents).replaceAll(',', '');

/** A line bet is made again each time, so those on numbers count as one.
 * @param {string} flat @param {import('./stakes.js').Stakes} stakes */
function lineRules(flat, stakes) {
  const ofKind = (/** @type {string} */ kind) =>
    stakes.bets.filter(({ bet }) => parts(bet).kind === kind);
  const [flats, [odds]] = [ofKind(flat), ofKind(`odds ${flat}`)];
  if (!flats.length) return [];
  const count = flat.endsWith('come') ? ` while fewer than ${flats.length} ${flat} bets` : '';
  const backing = odds && (odds.cents >= stakes.most(odds.bet) ? 'max' : written(odds.cents));
  return [`${flat} ${written(flats[0].cents)}${count}`,
    ...odds ? [`odds ${flat} ${backing}${called(odds)}`] : []];
}

/** @param {Stake} stake */
const called = ({ working }) => (working === undefined ? '' : working ? ' working' : ' off');

/** A strategy that keeps these bets up. @param {import('./stakes.js').Stakes} stakes */
export function asStrategy(stakes) {
  const lines = ['pass', 'dont-pass', 'come', 'dont-come'];
  const others =
    stakes.bets.filter(({ bet }) => !lines.includes(parts(bet).kind.replace('odds ', '')));
  return [
    ...lines.flatMap((flat) => lineRules(flat, stakes)),
    ...others.map((stake) => `${stake.bet} for ${written(stake.cents)}${called(stake)}`),
  ].join('\n');
}

/** As briefly as they can be said. Only a crapless table uses the first two.
 * @param {Message} house */
function oddsLimits(house) {
  const limits = house.odds.slice(house.crapless && !isUsual(house, 'odds') ? 0 : 2);
  return new Set(limits).size > 1 ? limits : limits[0];
}

/** The laboratory's form, with every rule of a house.
 * @param {Message} house @param {number} bankroll */
function formFor(house, bankroll) {
  const rare = rareRules(house);
  return new URLSearchParams({
    bankroll: money(bankroll), minimum: money(house.minimum), maximum: money(house.maximum),
    chip: dollars(house.chip), odds: `${oddsLimits(house)}`,
    pays: `${hasUsualField(house) ? [house.field[0], house.field[10]] : house.field}`,
    ...house.crapless && { crapless: 'on' },
    ...house.commission_on_wins && { commission: 'on' },
    ...Object.keys(rare).length > 0 && { rare: JSON.stringify(rare) },
  });
}

/** @param {Message} house @param {number} bankroll @param {System[]} systems
 * @param {number[][]} [dice] To play them on, rather than on many evenings. */
export function laboratoryLink(house, bankroll, systems, dice) {
  const form = formFor(house, bankroll);
  for (const { name, text } of systems) {
    form.append('name', name);
    form.append('text', text);
  }
  if (dice) {
    form.set('way', 'log');
    form.set('log', dice.map((faces) => faces.join(' ')).join('\n'));
  }
  return `./#lab/${form}`;
}
