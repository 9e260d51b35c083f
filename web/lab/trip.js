// The laboratory's first screen: what to play, with this much money and time, at this table.
import { byId, field, fill, h, linkButton, row } from '../view/dom.js';
import { card, readCount, runOnSubmit, table } from '../view/report.js';
import { copyButton, publicUrl } from '../view/sharing.js';
import { fanChart } from './charts.js';
import {
  describeEvening, describeHouse, drawScreen, fillForm, followAnswers, form, formValues, oddsOf,
  readMoney, readNumber, readTerms,
} from './form.js';
import { loadDraft, saveDraft } from './storage.js';
import { chance, counted, money } from './wording.js';

/** @param {number} minutes */
function duration(minutes) {
  const whole = Math.max(1, Math.round(minutes));
  return whole < 60 ? `${whole} min`
    : `${Math.floor(whole / 60)} h${whole % 60 ? ` ${whole % 60} min` : ''}`;
}

/** Ways on with this system and the same evening: to a table with a coach, and to the editor.
 * @param {Message} way @param {Message} terms */
function waysOn({ name, text, exact, never_bets: neverBets }, { hours, house }, kind = '') {
  const values = formValues();
  const evening = {
    name, text, way: exact ? 'exact' : 'sampled', lasts: `${hours}`, unit: 'hours',
    maximum: money(house.maximum), chip: money(house.chip),
  };
  values.delete('hours');
  for (const [key, value] of Object.entries(evening)) values.set(key, value);
  return row(!neverBets && linkButton('Practise it', `#practise/${values}`, kind),
    linkButton('Open it', `#lab/compare/${values}`));
}

/** @param {Message} way @param {Message} terms */
function facts(way, { goal }) {
  if (way.never_bets) return h('p', 'soft', 'It cannot bet with this bankroll at this table.');
  // A sampled cost is too rough for cents.
  const cost = (/** @type {number} */ cents) =>
    money(way.exact && cents < 1000 ? cents : 100 * Math.round(cents / 100));
  const pairs = [
    goal ? [chance(way.leaves_with_goal), `leave with ${money(goal)}`]
      : [chance(way.ahead), 'leave ahead'],
    [chance(way.ruined), 'go broke'],
    [duration(way.minutes), 'typical length'],
    [cost(Math.abs(way.cost)), `average ${way.cost < 0 ? 'gain' : 'loss'} after wins` +
      (way.cost_per_hour ? `, or ${cost(Math.abs(way.cost_per_hour))} an hour` : '')],
  ];
  return h('dl', 'facts', pairs.map(([figure, meaning]) =>
    h('div', '', h('dt', '', figure), h('dd', '', meaning))));
}

/** The bets as a table to carry, where they depend on the money in hand.
 * @param {Message} way */
function pocketTable({ card_rows: rows }) {
  if (!rows) return undefined;
  return h('details', '', h('summary', '', 'As a table to carry'),
    h('div', 'scrolls', table(['You have', 'Bet', 'Odds 4/10', 'Odds 5/9', 'Odds 6/8'],
      rows.map((/** @type {Message} */ { wealth, bet, odds }) =>
        [wealth, bet, ...odds].map(money)))));
}

/** The catch comes before the bets, where it cannot be missed.
 * @param {string} heading @param {Message} way @param {Message} terms @param {...Child} catches */
const recommendation = (heading, way, terms, ...catches) => card(heading, facts(way, terms),
  ...catches,
  h('section', 'felt bets', h('h3', '', 'What to bet'),
    h('ul', '', way.card.map((/** @type {string} */ line) => h('li', '', line))),
    h('p', '', terms.goal && `Stop as soon as you have ${money(terms.goal)}. `,
      way.card_rows && 'Odds are a second bet, added to the first once the point is set.'),
    pocketTable(way)),
  way.fan && fanChart(way, [way], terms), waysOn(way, terms, 'primary'));

/** @param {Message} way @param {Message} terms */
function forTheGoal(way, terms) {
  const { ceiling, leaves_with_goal: leaves, minutes } = way;
  const shownGap = (Math.round(1000 * ceiling) - Math.round(1000 * leaves)) / 1000;
  return recommendation(`Your best chance of ${money(terms.goal)}`, way, terms,
    h('p', '', `Win or lose, it is typically over in ${duration(minutes)}. `,
      ceiling !== null && `Its chance is ${chance(shownGap)} under the ` +
        `${chance(ceiling)} that no system can beat.`));
}

/** What this share of trips end with, or less. @param {Message} way @param {number} share */
function wealthAt({ distribution }, share) {
  let below = 0;
  return distribution.find((/** @type {number[]} */ [, part]) => (below += part) >= share)[0];
}

/** @param {Message} way @param {Message} terms */
function forTheTime(way, terms) {
  const { bankroll, goal } = terms;
  const hours = counted(terms.hours, 'hour');
  const between = 1 - way.ruined - (goal ? way.leaves_with_goal : way.ahead);
  const heading = way.lasts ? 'Less risk of losing it all' : 'To last as long as you can';
  return recommendation(heading, way, terms,
    !way.lasts && h('p', 'notice', `${money(bankroll)} is too little to count on ${hours} at ` +
      `this table. To last on 19 trips in 20, bring ${money(way.bankroll_to_last)}.`),
    between > 1e-4 && h('p', '', `On the other ${chance(between)} of trips you leave with some ` +
      `money, but ${goal ? `less than ${money(goal)}` : 'not ahead'}: typically ` +
      `${money(wealthAt(way, way.ruined + between / 2))}.`));
}

/** @param {Message[]} ways @param {Message} terms */
const familiar = (ways, terms) => card('Systems that you may know', h('ul', 'familiar', ways.map(
  (way) => h('li', '', h('h3', '', way.name), facts(way, terms), waysOn(way, terms)))));

/** @param {Message} report */
function drawTrip({ terms, recommendations, favours_player: favoursPlayer }) {
  const all = (/** @type {string} */ purpose) =>
    recommendations.filter((/** @type {Message} */ way) => way.for === purpose);
  const link = `#lab/trip/${formValues()}`;
  history.replaceState({}, '', link);
  return [
    h('p', 'honestly', `${money(terms.bankroll)} at a ${money(terms.house.minimum)} table with ` +
      `${oddsOf(terms.house)}, for ${counted(terms.hours, 'hour')}. `,
    favoursPlayer ? 'Here some bet favours you.'
      : 'Every system loses on average: you choose only how the luck is spread.'),
    h('div', 'columns', all('goal').map((/** @type {Message} */ way) => forTheGoal(way, terms)),
      all('time').map((/** @type {Message} */ way) => forTheTime(way, terms))),
    all('familiar').length > 0 && familiar(all('familiar'), terms),
    h('section', 'card verdict',
      h('small', 'terms', `For a trip${describeEvening(terms)}. ${describeHouse(terms.house)}`),
      copyButton(publicUrl + link)),
  ];
}

/** Says the question back, since a goal may be taken for the gain. */
function showQuestion() {
  try {
    const [bankroll = 0, goal] = ['bankroll', 'goal'].map(readMoney);
    fill(byId('question'), goal === undefined ? 'With no goal, the aim is to leave ahead.'
      : goal > bankroll ? `Leave with ${money(goal)}, which is ${money(goal - bankroll)} up. ` +
        'That can be quick: to fill the hours, give no goal.'
        : `A goal counts your bankroll: to win ${money(goal)}, enter ${money(bankroll + goal)}.`);
  } catch {
    // A half-typed amount leaves the last sentence standing.
  }
}

/** @param {AbortSignal} signal @param {string} query The form, from a link. */
export async function showTrip(signal, query) {
  await drawScreen('trip', signal);
  field('chip').placeholder = '$1';
  field('chip').parentElement?.before(byId('most'));
  fillForm(query ? new URLSearchParams(query) : loadDraft('trip'));
  showQuestion();
  form().addEventListener('input', () => {
    showQuestion();
    saveDraft('trip', formValues());
    if (location.hash !== '#lab') history.replaceState({}, '', '#lab');
  }, true);
  followAnswers();
  runOnSubmit(signal, async (link) => {
    const terms = { ...readTerms(), hours: readNumber('hours'), pace: readCount('pace') };
    // With a goal, trips end at two extremes, which percentiles only blur.
    return drawTrip(await link.ask({ type: 'trip', ...terms, fan: !terms.goal }));
  });
  if (query) form().requestSubmit();
}
