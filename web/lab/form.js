// The terms of an evening: read from a form, carried in a link, and said back in words.
import { describeRareRules, readRareRules } from '../craps/rare.js';
import { readAmount } from '../money.js';
import { byId, field, fill, loadMarkup, main } from '../view/dom.js';
import { readField } from '../view/report.js';
import { listed } from '../view/wording.js';
import { counted, money } from './wording.js';

export const form = () => /** @type {HTMLFormElement} */ (byId('form'));

/** A screen's own markup, with the parts that both screens have.
 * @param {string} name @param {AbortSignal} signal */
export async function drawScreen(name, signal) {
  const [markup, house, about] = await Promise.all(
    [name, 'house', 'about'].map((file) => loadMarkup(`lab/${file}.html`, signal)));
  fill(main, markup, about);
  byId('house').append(house);
}

export const formValues = () =>
  new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form())]));

/** @param {HTMLInputElement} control @param {string} value */
function offerRareRules(control, value) {
  const label = /** @type {HTMLElement} */ (control.parentElement);
  let text;
  try {
    text = `As at the table: ${describeRareRules(readRareRules(value)).join('; ')}`;
  } catch (error) {
    text = /** @type {Error} */ (error).message;
  }
  control.value = value;
  label.hidden = false;
  label.lastElementChild?.replaceChildren(text);
}

/** What is not given keeps its default. A fold that holds anything else is opened.
 * @param {URLSearchParams} values */
export function fillForm(values) {
  for (const [name, value] of values) {
    const control = /** @type {HTMLInputElement} */ (form().elements.namedItem(name));
    if (!control || (control.type !== 'checkbox' && control.value === value)) continue;
    // A table that was opened from a terminal can have rules that are not in the lists.
    const isUnlisted = control instanceof HTMLSelectElement && ['odds', 'pays'].includes(name) &&
      ![...control.options].some((option) => option.value === value);
    if (isUnlisted) control.append(new Option(value));
    if (name === 'rare') offerRareRules(control, value);
    if (control.type === 'checkbox') control.checked = true;
    else control.value = value;
    control.closest?.('details')?.setAttribute('open', '');
  }
}

/** Brings an answer into view as it arrives, since it is below the form. */
export function followAnswers() {
  const report = byId('report');
  report.addEventListener('answered', () => {
    report.focus({ preventScroll: true });
    report.scrollIntoView();
  });
}

/** @param {string} id */
export const readMoney = (id) => readField(id, readAmount);

/** One with at most two decimals, as an amount has. @param {string} id */
export const readNumber = (id) => readField(id, (typed) => {
  try {
    return readAmount(typed) / 100;
  } catch {
    throw Error(`“${typed}” is not a number such as 4 or 2.5`);
  }
});

/** @param {string} id */
const readList = (id) => field(id).value.split(',').map(Number);

export const readHouse = () => ({
  minimum: readMoney('minimum'), maximum: readMoney('maximum'), chip: readMoney('chip'),
  odds: readList('odds'), field: readList('pays'), crapless: field('crapless').checked,
  commission_on_wins: field('commission').checked,
  ...field('rare').checked && readRareRules(field('rare').value),
});

export const readTerms = () =>
  ({ bankroll: readMoney('bankroll'), goal: readMoney('goal'), house: readHouse() });

/** @param {Message} house */
export const oddsOf = ({ odds }) => (`${odds}` === '0' ? 'no odds' : `${odds.join('-')}x odds`);

/** Only what is out of the ordinary. @param {Message} house */
export function describeHouse({ minimum, maximum, chip, odds, field: pays, ...rules }) {
  const unusual = [
    minimum && `a ${money(minimum)} minimum`,
    maximum && `a ${money(maximum)} maximum`,
    chip > 1 && `${money(chip)} chips`,
    `${odds}` !== '3,4,5' && oddsOf({ odds }),
    pays.length > 2 ? `a field that pays ${pays.join(', ')} from 2 to 12`
      : `${pays}` !== '2,2' && `a field that pays ${pays[0]} to 1 on 2 and ${pays[1]} to 1 on 12`,
    rules.commission_on_wins && 'commission on wins only',
    rules.crapless && 'crapless rules',
  ].filter(Boolean);
  const rare = describeRareRules(rules).join('; ');
  return [unusual.length && `The table has ${listed(unusual)}.`, rare && `House rules: ${rare}.`]
    .filter(Boolean).join(' ');
}

/** As in “of 4 hours from $500, stopping at $700”. What a sweep varies is left out.
 * @param {Message} request */
export function describeEvening({ bankroll, goal, rolls, hours, pace, shooters, vary = {} }) {
  const length = (hours && `${counted(hours, 'hour')} (${counted(pace, 'roll')} an hour)`) ||
    (shooters && counted(shooters, 'shooter')) || (rolls && counted(rolls, 'roll'));
  return [
    length && !vary.rolls && ` of ${length}`,
    !vary.bankroll && ` from ${money(bankroll)}`,
    goal && !vary.goal && `, stopping at a goal of ${money(goal)}`,
  ].filter(Boolean).join('');
}
