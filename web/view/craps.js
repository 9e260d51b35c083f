// The craps report: totals, analysis, and the first ten rounds.
import { grouped } from '../money.js';
import { byId, die, fill, h, loadMarkup, main } from './dom.js';
import { card, percent, readCount, readDigits, readField, runOnSubmit, table } from './report.js';

/** @param {number[][]} rolls @param {number} index */
function round(rolls, index) {
  const totals = rolls.map(([a, b]) => a + b);
  const [first] = totals;
  const won = rolls.length > 1 ? totals.at(-1) === first : first === 7 || first === 11;
  return h('div', 'round', h('small', '', `${index + 1}`),
    h('div', { className: 'throws', role: 'img', ariaLabel: `Rolls: ${totals.join(', ')}` },
      rolls.map((roll) => h('div', 'hand', roll.map(die)))),
    h('div', '', h('b', won ? 'good' : 'bad', won ? 'Win' : 'Loss'),
      h('small', '', rolls.length > 1 ? `point ${first}` : `on ${first}`)));
}

/** @param {Message} stats */
function comeOutRows({ come_out: totals }) {
  return totals.flatMap((/** @type {Message} */ { total, wins, losses }) =>
    [wins, losses].filter((share) => share.expected).map((share) => {
      const bar = h('i', `bar ${share === wins ? 'good' : 'bad'}`);
      bar.style.width = `${Math.min(share.observed * 20, 5)}rem`;
      return [`${total} ${share === wins ? 'win' : 'loss'}`, bar, grouped(share.count),
        percent(share.observed), percent(share.expected)];
    }));
}

/** @param {Message} report */
function drawReport({ wins, losses, rolls, seed, shown, stats }) {
  const { win_rate: rate, house_edge: edge, rolls_per_round: length } = stats;
  const inside = rate.low <= rate.expected && rate.expected <= rate.high;
  const exact = (/** @type {string} */ value, /** @type {Message} */ figure) =>
    [`${value} `, h('small', '', figure.exact)];
  const counts = [[wins, 'win', 'wins'], [losses, 'loss', 'losses'], [rolls, 'roll', 'rolls']];
  const totals = card('Totals', h('div', 'figures', counts.map(([count, one, many]) =>
    h('p', '', h('b', '', grouped(count)), count === 1 ? one : many))),
  h('small', '', `Seed ${seed}`));
  const analysis = card('Analysis', table(['', 'Observed', 'Exact'], [
    ['Win rate', percent(rate.observed), exact(percent(rate.expected), rate)],
    ['House edge', percent(edge.observed), exact(percent(edge.expected), edge)],
    ['Rolls per round', length.observed.toFixed(4), exact(length.expected.toFixed(4), length)],
  ]), h('small', '',
    `The win rate's 95% interval is ${percent(rate.low)} to ${percent(rate.high)}. The exact ` +
    `rate is ${inside ? 'inside it, as in 19' : 'outside it, as in 1'} of 20 fair runs.`));
  return [
    h('div', 'stack', totals, card('The first rounds', h('div', 'list', shown.map(round)))),
    h('div', 'stack', analysis, card('By the first roll',
      table(['Total', '', 'Rounds', 'Observed', 'Exact'], comeOutRows(stats))))];
}

/** @param {AbortSignal} signal */
export async function showCraps(signal) {
  fill(main, await loadMarkup('view/craps.html', signal));
  runOnSubmit(signal, async (link) => {
    const asked = { rounds: readCount('rounds'), seed: readField('seed', readDigits) };
    return drawReport(await link.ask({ type: 'craps', ...asked, show: 10, stats: true }));
  });
  byId('run').click();
}
