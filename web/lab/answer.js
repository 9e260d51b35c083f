// The answer to a comparison: the verdict, the figures side by side, and each strategy's pictures.
import { dollars, gain } from '../money.js';
import { h } from '../view/dom.js';
import { card, table } from '../view/report.js';
import { listed } from '../view/wording.js';
import { fanChart, histogram } from './charts.js';
import { eveningViewer, sampleEvenings } from './evening.js';
import { sideBySide } from './figures.js';
import { describeEvening, describeHouse } from './form.js';
import { ranking, verdict, warnings } from './verdict.js';
import { money } from './wording.js';

/** How the first stands to each other one. On the same dice, that is known better than either mean.
 * @param {Message[]} answers */
function differences([{ name, differences: others, never_bets: neverBets }]) {
  return neverBets ? [] : others.map((/** @type {Message} */ { from, mean, margin }) =>
    h('small', '', Math.round(mean) === 0 ? `${name} averages the same as ${from}.`
      : `${name} averages ${money(Math.abs(mean))}${margin ? ` ± ${money(margin)}` : ''} ` +
        `${mean < 0 ? 'less' : 'more'} than ${from}.`));
}

/** @param {Message} request @param {Message} report @param {(figure: string) => void} rankAgain
 * @param {Child} sharing
 * @param {{evening: Message, signal: AbortSignal}} replays The request, less what no replay takes.
 */
export function drawComparison(request, report, rankAgain, sharing, { evening, signal }) {
  const /** @type {Message[]} */ answers = report.strategies;
  const betting = answers.filter((answer) => !answer.never_bets);
  const summary = verdict(request, report, rankAgain, sharing);
  if (report.remark && !betting.length) return [summary];
  const pictures = betting.map((answer) => card(answer.name,
    h('h3', '', 'How the evening goes'), fanChart(answer, betting, request),
    h('h3', '', 'What you leave with'), histogram(answer, betting),
    sampleEvenings({
      ...evening, strategies: [request.strategies[answer.strategy]], seed: report.seed ?? '1',
    }, signal)));
  return [
    summary, warnings(request.strategies, answers),
    h('div', 'columns', pictures),
    card('Side by side', sideBySide(report.figures, answers), differences(answers),
      h('small', '', 'Ruin is having too little for the next bet, which may not be nothing.')),
  ];
}

/** @param {Message} request With a log. @param {Message[]} answers How each came out.
 * @param {Child} sharing @param {AbortSignal} signal */
export function drawReplays(request, answers, sharing, signal) {
  const { bankroll, house } = request;
  const ranked = answers.filter(({ wagered }) => wagered > 0).sort((a, b) => b.wealth - a.wealth);
  const all = [...ranked, ...answers.filter((answer) => !ranked.includes(answer))];
  const best = ranked.filter(({ wealth }) => wealth === ranked[0].wealth);
  const names = listed(best.map(({ name }) => name));
  const headline = !ranked.length ? 'No bet is decided on these rolls'
    : ranked.length === 1 ? `${names} ends with ${money(best[0].wealth)}`
      : best.length === 1 ? `${names} does best on your rolls` : `A tie between ${names}`;
  const summary = card(headline,
    h('p', '', 'One log is one run of luck. “Sampled” says what to expect of other evenings.'),
    ranking(all.map(({ name, wealth, wagered }, i) => ({
      name, isRanked: wagered > 0, isLevel: wagered > 0 && wealth === all[i - 1]?.wealth,
      figure: wagered > 0 ? gain(wealth - bankroll) : 'no bet is decided',
    }))),
    h('small', 'terms', `Your log: ${answers[0].reading ?? 'read as pairs of faces'}. ` +
      `Played${describeEvening(request)}. ${describeHouse(house)}`), sharing);
  summary.classList.add('verdict');
  return [
    summary, warnings(answers, answers),
    h('div', 'columns', ranked.map(({ name, text }) =>
      card(name, eveningViewer({ ...request, strategies: [{ name, text }] }, signal)))),
    card('Side by side', h('div', 'scrolls', table(['', ...all.map(({ name }) => name)], [
      ['Result', ...all.map(({ wealth }) => gain(wealth - bankroll))],
      ['Ends with', ...all.map(({ wealth }) => dollars(wealth))],
      ['Wagered', ...all.map(({ wagered }) => dollars(wagered))],
    ]))),
  ];
}
