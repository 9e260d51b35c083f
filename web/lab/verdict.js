// What an answer comes to, in plain words, and what the strategies' texts were warned of.
import { grouped } from '../money.js';
import { h } from '../view/dom.js';
import { card, inTheFormsWords } from '../view/report.js';
import { listed } from '../view/wording.js';
import { withMargin, written } from './figures.js';
import { describeEvening, describeHouse } from './form.js';
import { chance, counted, money } from './wording.js';

const MOST_RANKED = 20;
const MOST_RANKED_OF_A_SWEEP = 5;
const MOST_NAMED = 3;

/** @param {Message} report @returns {Message} */
export const rankedFigure = ({ figures, ranked_by: name }) =>
  figures.find((/** @type {Message} */ figure) => figure.rank_by === name);

/** @param {string} name @param {number} value */
export const variedValue = (name, value) =>
  (name === 'bankroll' || name === 'goal' ? money(100 * value) : grouped(value));

/** @param {Message} answer */
function nameOf({ name, varied = {} }) {
  const values = Object.entries(varied).map(([key, value]) => `${key} ${variedValue(key, value)}`);
  return values.length ? `${name} (${values.join(', ')})` : name;
}

/** No table that the form can describe favours the player, so a gain can only be luck.
 * @param {Message} answer */
function sumUp(answer) {
  const change = Math.round(answer.mean - answer.bankroll);
  const margin = answer.margins?.mean;
  const average = change > 0 ? `It averaged ${money(change)} up on these dice, but that is luck`
    : change === 0 ? 'On average it breaks even'
      : `On average it loses ${money(-change)} an evening` +
        (margin ? `, give or take ${money(margin)}` : '');
  const { ahead, ruined, leaves_with_goal: leaves } = answer;
  const good = leaves === undefined ? `ends ahead on ${chance(ahead)}`
    : `leaves with the goal on ${chance(leaves)}`;
  return `It ${good} of evenings, and cannot afford its next bet on ` +
    `${ruined ? chance(ruined) : 'none'}. ${average}.`;
}

/** A headline and the sentence under it.
 * @param {Message[]} ranked @param {Message} figure @returns {string[]} */
function judge(ranked, figure) {
  const [best] = ranked;
  if (!best) return ['No bet is ever made', 'There is nothing to rank.'];
  if (ranked.length === 1) return [nameOf(best), sumUp(best)];
  const level = ranked.filter((each) => each === best || each.within_noise_of_best);
  if (level.length === 1) {
    const most = figure.less_is_better ? 'lowest' : 'best';
    return [`Of these, ${nameOf(best)} has the ${most} ${figure.words}`, sumUp(best)];
  }
  const who = level.length > MOST_NAMED || best.varied ? `The best ${grouped(level.length)}`
    : listed(level.map(nameOf));
  if (level.every((each) => written(figure, each) === written(figure, best))) {
    return ['A tie', `${who} have the same ${figure.words}.`];
  }
  return ['Too close to call', `${who} differ in ${figure.words} by no more than luck ` +
    'would explain. More evenings, or “Exact”, could settle it.'];
}

/** Those that are level share a place.
 * @param {{name: string, isLevel: boolean, isRanked: boolean, figure: Child,
 *   detail?: string}[]} places */
export function ranking(places) {
  let rank = 0;
  return h('ol', 'ranking', places.map(({ name, isLevel, isRanked, figure, detail }, i) => {
    if (!isLevel) rank = i + 1;
    const isShared = isLevel || places[i + 1]?.isLevel;
    return h('li', isRanked && rank === 1 ? 'first' : '',
      h('b', '', isRanked ? `${isShared ? '=' : ''}${rank}` : '–'),
      h('span', '', name), h('span', 'figure', figure), !!detail && h('small', '', detail));
  }));
}

/** @param {Message} request @param {Message} report */
function restate(request, { seed, strategies: answers }) {
  const { rolls, hours, shooters, vary } = request;
  const isEndless = !(rolls || hours || shooters || vary?.rolls);
  const evening = describeEvening(request) + (isEndless ? ', however long that takes' : '');
  const question = request.exact ? `Worked out exactly, for an evening${evening}.`
    : `${counted(request.trials, 'evening')}${evening}` +
      `${answers.length > 1 ? ', on the same dice' : ''}, from seed ${seed}.`;
  return [question, describeHouse(request.house),
    !request.exact && '“±” is the 95% interval: how far a figure may be from the truth.']
    .filter(Boolean).join(' ');
}

/** @param {Message} report @param {(figure: string) => void} rankAgain */
function rankChooser(report, rankAgain) {
  const [answer] = report.strategies;
  const chooser = h('select', { onchange: () => rankAgain(chooser.value) }, report.figures
    .filter((/** @type {Message} */ figure) => figure.rank_by && written(figure, answer) !== '–')
    .map((/** @type {Message} */ { words, rank_by: name }) =>
      new Option(words, name, false, name === report.ranked_by)));
  return h('label', 'ranked-by', 'Ranked by', chooser);
}

/** @param {Message} request @param {Message} report @param {(figure: string) => void} rankAgain
 * @param {Child} sharing */
export function verdict(request, report, rankAgain, sharing) {
  const /** @type {Message[]} */ answers = report.strategies;
  const figure = rankedFigure(report);
  const ranked = answers.filter((answer) => !answer.never_bets);
  const [headline, sentence] = judge(ranked, figure);
  // A chain of near neighbours does not make its last link as good as the best.
  const firstBeaten = answers.findIndex((answer, i) => i > 0 && !answer.within_noise_of_best);
  const lastOfTheBest = (firstBeaten < 0 ? answers.length : firstBeaten) - 1;
  const places = answers.slice(0, request.vary ? MOST_RANKED_OF_A_SWEEP : MOST_RANKED)
    .map((answer, i) => ({
      name: nameOf(answer), isRanked: !answer.never_bets,
      isLevel: !answer.never_bets && (i <= lastOfTheBest ||
        (i > lastOfTheBest + 1 && answer.within_noise)) && i > 0,
      figure: answer.never_bets ? 'never bets' : withMargin(figure, answer),
      detail: answer.never_bets || !answer.ruined || figure.path === 'ruined' ? ''
        : `Runs out of money on ${chance(answer.ruined)}`,
    }));
  const hasLevel = places.some(({ isLevel }) => isLevel);
  const node = card(headline,
    report.remark && h('p', 'notice', inTheFormsWords(report.remark).message),
    h('p', '', sentence, ranked.length > 0 && ' No system wins in the long run.'),
    ranked.length > 0 && answers.length > 1 && rankChooser(report, rankAgain),
    answers.length > 1 && ranking(places),
    hasLevel && !request.exact && h('small', '', '“=” is within the noise of its neighbour.'),
    h('small', 'terms', restate(request, report)), sharing);
  node.classList.add('verdict');
  return node;
}

/** Each warning of one strategy once, with its lines and how often it arose.
 * @param {string} text @param {Message[]} answers One, or those of a sweep. */
function warningsOf(text, answers) {
  /** @type {Map<string, {warning: Message, lines: Set<number>, where: Set<Message>,
   *   share: number}>} */
  const found = new Map();
  for (const answer of answers) {
    for (const warning of answer.warnings) {
      // A bad evening leaves every line short of cash, and a sweep changes the amounts in messages.
      const isShortage = warning.reason === 'no_cash' && !warning.never_acted;
      if (isShortage && answers.length > 1) continue; // a sweep's figure for ruin says it
      const key = isShortage ? '' : `${warning.line} ${warning.reason} ${warning.never_acted}`;
      const seen = found.get(key) ?? { warning, lines: new Set(), where: new Set(), share: 0 };
      seen.lines.add(warning.line);
      seen.where.add(answer);
      if (warning.trials && answer.trials > 1) {
        seen.share = Math.max(seen.share, warning.trials / answer.trials);
      }
      found.set(key, seen);
    }
  }
  return [...found.values()].map(({ warning, lines, where, share }) => {
    const isSeveral = lines.size > 1;
    const place = isSeveral ? `Lines ${listed([...lines].sort((a, b) => a - b).map(String))}`
      : `Line ${warning.line}`;
    const what = warning.never_acted
      ? (warning.is_part ? `the part at column ${warning.column} ` : '') +
        `never ${warning.is_bet ? 'placed a bet' : 'did anything'}: ` +
        warning.message.replace(/^refused: /, '')
      : warning.reason === 'no_cash' ? 'the money ran short for this' : warning.message;
    const often = answers.length > 1 ? `, in ${where.size} of ${answers.length} combinations`
      : share ? `, in ${isSeveral ? 'up to ' : ''}${chance(share)} of evenings` : '';
    const words = text.split('\n')[warning.line - 1]?.split('#')[0].trim();
    return h('li', 'warning', !isSeveral && h('code', '', words),
      h('span', '', `${place}: ${what}${often}.`));
  });
}

/** @param {Message[]} strategies As asked. @param {Message[]} answers */
export function warnings(strategies, answers) {
  const parts = strategies.flatMap(({ name, text }) => {
    const items = warningsOf(text, answers.filter((answer) => answer.name === name));
    return items.length ? [h('h3', '', name), h('ul', 'remarks', items)] : [];
  });
  return parts.length > 0 && card('Warnings', parts);
}
