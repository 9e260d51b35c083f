// Numbers and lists, as they stand in the laboratory's sentences and on its charts.
import { dollars, grouped } from '../money.js';
import { percent } from '../view/report.js';

/** Whole dollars go without their cents. @param {number} cents */
export const money = (cents) => dollars(Math.round(cents)).replace(/\.00$/, '');

/** @param {number} cents */
export const signed = (cents) => (Math.round(cents) > 0 ? '+' : '') + money(cents);

/** What is possible is never rounded to 0%, nor what is uncertain to 100%.
 * @param {number} share */
export function chance(share, places = 1) {
  const least = 10 ** -(places + 2);
  if (share > 1e-12 && share < least / 2) return `<${percent(least, places)}`;
  if (share < 1 - 1e-9 && share > 1 - least / 2) return `>${percent(1 - least, places)}`;
  return percent(share, places);
}

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${grouped(count)} ${thing}${count === 1 ? '' : 's'}`;
