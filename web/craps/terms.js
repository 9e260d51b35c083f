// A craps table's terms in words. Only the server knows which are the usual ones.
import { termsOf } from '../games.js';
import { capitalised, counted } from '../view/wording.js';
import { describeRareRules, RARE_RULES } from './rare.js';
import { houseRules, money } from './wording.js';

/** @type {Message | undefined} */
let usual;

/** The terms of a table that is opened with these fields, spelt out.
 * @param {Asker} link @param {Message} fields @returns {Promise<Message>} */
export const askTerms = async (link, fields = {}) =>
  termsOf(await link.ask({ type: 'terms', rules: ['craps'], ...fields }));

/** This comes before any use of the functions below. @param {Asker} link */
export const learnUsual = async (link) => (usual ??= await askTerms(link));

/** @param {Message} house @param {string} rule */
export const isUsual = (house, rule) => `${house[rule]}` === `${usual?.house[rule]}`;

/** Whether the field is as usual but for what 2 and 12 pay. @param {Message} house */
export const hasUsualField = ({ field }) =>
  `${field.slice(1, -1)}` === `${usual?.house.field.slice(1, -1)}`;

/** Those that no form has a field for, where they are not as usual. @param {Message} house */
export const rareRules = (house) => Object.fromEntries(RARE_RULES.flatMap((rule) => {
  const items = ['working', 'off'].includes(rule)
    ? house[rule].filter((/** @type {string} */ bet) => !usual?.house[rule].includes(bet))
    : house[rule];
  return isUsual(house, rule) || !items.length ? [] : [[rule, items]];
}));

/** @param {Message} house */
export const describeHouse = (house) => [
  houseRules(house),
  ...hasUsualField(house) ? [] : [`From 2 to 12, the field pays ${house.field.join(', ')}.`],
  ...describeRareRules(rareRules(house)).map((rule) => `${capitalised(rule)}.`),
].join(' ');

/** @param {Message} terms */
export const describeMatch = ({ shooters, bankroll }) =>
  `A match of ${counted(shooters, 'shooter')}, from ${money(bankroll)} each. ` +
  'The richest at the end wins.';

/** @param {Message} terms */
export const describeTerms = (terms) =>
  `${terms.shooters ? describeMatch(terms) : `Each gets ${money(terms.bankroll)}.`} ` +
  describeHouse(terms.house);
