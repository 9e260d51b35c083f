// Charts that need no hovering. Their marks stretch to fit, and their labels are ordinary text.
import { grouped } from '../money.js';
import { h } from '../view/dom.js';
import { percent } from '../view/report.js';
import { chance, counted, money } from './wording.js';

const MOST_TICKS = 5;
const COLOURS = 8;

/**
 * @typedef {{low: number, high: number, ticks: number[], format: (value: number) => string,
 *   title: string}} Axis
 * @typedef {{kind: string, points: number[][], name?: string, isDotted?: boolean}} Mark
 *   A line, or if its kind is a band, the outline of one. One with a name is in the key.
 */

/** Round ticks about some values. It reaches the tick beyond each end, unless it is tight.
 * @param {number[]} values @param {string} title @param {Axis['format']} format
 * @param {{finest: number, isTight?: boolean}} options @returns {Axis} */
export function axis(values, title, format, { finest, isTight }) {
  let low = values.reduce((a, b) => Math.min(a, b));
  let high = Math.max(values.reduce((a, b) => Math.max(a, b)), low + finest);
  const rough = Math.max((high - low) / (isTight ? MOST_TICKS : MOST_TICKS - 1), finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = isTight ? Math.ceil(low / step - 1e-9) : Math.floor(low / step + 1e-9);
  const last = isTight ? Math.floor(high / step + 1e-9) : Math.ceil(high / step - 1e-9);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  if (!isTight) [low, high] = [first * step, last * step];
  return { low, high, ticks, format, title };
}

/** @param {number[]} cents */
export const wealthAxis = (cents) => axis(cents, 'Your money', money, { finest: 100 });

/** @param {number} last */
export const rollsAxis = (last) => axis([0, last], 'Rolls', grouped, { finest: 1, isTight: true });

/** @param {string} tag @param {Record<string, string>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** How far along it is, from 0 to 1. @param {Axis} along @param {number} value */
const place = ({ low, high }, value) => (value - low) / (high - low);

/** @param {Axis} x @param {Axis} y @param {Mark[]} marks
 * @param {string} description For one who cannot see it. */
export function plot(x, y, marks, description) {
  const at = (/** @type {number[]} */ [across, up]) =>
    `${(1000 * place(x, across)).toFixed(1)} ${(1000 - 1000 * place(y, up)).toFixed(1)}`;
  const picture = svg('svg', { viewBox: '0 0 1000 1000', preserveAspectRatio: 'none' });
  const grid = y.ticks.map((tick) => `M${at([x.low, tick])}H1000`).join('') +
    x.ticks.map((tick) => `M${at([tick, y.low])}v20`).join('');
  picture.append(svg('path', { class: 'grid', d: grid }));
  for (const { kind, points, isDotted } of marks) {
    picture.append(svg('path', { class: kind, d: `M${points.map(at).join(' ')}` }));
    const dots = points.map((point) => `M${at(point)}h.01`).join('');
    if (isDotted) picture.append(svg('path', { class: `${kind} dots`, d: dots }));
  }
  const across = x.ticks.map((tick) => {
    const label = h('span', '', x.format(tick));
    label.style.left = percent(place(x, tick));
    label.style.translate = place(x, tick) > 0.93 ? '-80%' : '-50%';
    return label;
  });
  const key = marks.filter(({ name }) => name)
    .map(({ kind, name }) => h('li', '', h('i', kind), name));
  return h('figure', 'plot',
    h('div', { role: 'img', ariaLabel: description },
      h('small', 'up-title', y.title),
      h('div', 'up', y.ticks.map((tick) => h('span', '', y.format(tick)))), picture,
      h('div', 'across', across), h('small', 'across-title', x.title)),
    key.length > 0 && h('ul', 'key', key));
}

/** The class of one of several lines. @param {number} index */
export const series = (index) =>
  `line colour-${index % COLOURS}${index < COLOURS ? '' : ' dashed'}`;

/** The bankroll and any goal, as lines across a chart of wealth.
 * @param {Axis} x @param {Message} terms @returns {Mark[]} */
export function levels(x, { bankroll, goal }) {
  return [['bankroll', 'Bankroll', bankroll], ['goal', 'Goal', goal]]
    .filter(([, , cents]) => cents !== undefined)
    .map(([kind, name, cents]) =>
      ({ kind, name: `${name}, ${money(cents)}`, points: [[x.low, cents], [x.high, cents]] }));
}

/** Percentiles of wealth as the evening goes on.
 * @param {Message} answer @param {Message[]} all On one scale of money. @param {Message} terms */
export function fanChart({ fan: { evenings, rolls, percentiles } }, all, terms) {
  const { bankroll, goal = bankroll, hours, pace } = terms;
  const fans = all.map(({ fan }) => fan);
  const last = rolls.at(-1);
  const x = hours ? axis([0, last / pace], 'Hours', grouped, { finest: 0.01, isTight: true })
    : rollsAxis(last);
  const y = wealthAxis(
    [bankroll, goal, ...fans.flatMap((fan) => [...fan.percentiles[5], ...fan.percentiles[95]])]);
  /** @param {number} rank @returns {number[][]} */
  const line = (rank) => rolls.map((/** @type {number} */ roll, /** @type {number} */ i) =>
    [hours ? roll / pace : roll, percentiles[rank][i]]);
  const [worst, median, best] = [5, 50, 95].map((rank) => money(percentiles[rank].at(-1)));
  const chart = plot(x, y, [
    { kind: 'band outer', name: '9 in 10 evenings', points: [...line(95), ...line(5).reverse()] },
    { kind: 'band inner', name: 'The middle half', points: [...line(75), ...line(25).reverse()] },
    { kind: 'line median', name: 'The median', points: line(50) },
    ...levels(x, terms),
  ], `By roll ${grouped(last)}, 9 in 10 evenings have between ${worst} and ${best}. ` +
    `The median is ${median}.`);
  const length = hours ? Math.floor(hours * pace) : terms.rolls ?? Infinity;
  chart.append(h('figcaption', 'soft',
    `This chart has its own sample of ${counted(evenings, 'evening')}.`,
    last < length && ' It stops when 95% of them are over.'));
  return chart;
}

/** @param {Message} answer @returns {number[]} */
const shares = ({ histogram: { chances, counts }, trials }) =>
  chances ?? counts.map((/** @type {number} */ count) => count / trials);

/** Neighbouring ranges in which no strategy ends are one range.
 * @param {Message} answer @param {Message[]} all */
function ranges(answer, all) {
  const { histogram: { from, width }, bankroll } = answer;
  const everyones = all.map(shares);
  /** @type {{low: number, high: number, share: number, isEmpty: boolean}[]} */
  const rows = [];
  shares(answer).forEach((share, i) => {
    const low = from + i * width;
    const isEmpty = everyones.every((each) => !each[i]);
    const before = rows.at(-1);
    if (isEmpty && before?.isEmpty && low !== bankroll) before.high += width;
    else rows.push({ low, high: low + width, share, isEmpty });
  });
  return rows;
}

/** A bar for each range of final wealth, the richest on top as in the other charts.
 * @param {Message} answer @param {Message[]} all With the same ranges. */
export function histogram(answer, all) {
  const { bankroll, percentiles } = answer;
  const tallest = Math.max(...all.flatMap(shares));
  const rows = ranges(answer, all);
  if (rows.length === 1) return h('p', '', `Nearly always about ${money(percentiles[50])}.`);
  const start = h('li', 'start', h('small', '', `You started with ${money(bankroll)}`));
  const bars = rows.map(({ low, high, share }, i) => {
    const label = i === 0 ? `Under ${money(high)}` : i === rows.length - 1 ? `${money(low)} or more`
      : `${money(low)} to ${money(high)}`;
    const bar = h('i', low < bankroll ? 'bar bad' : 'bar good');
    bar.style.width = `calc((100% - 3rem) * ${share / tallest})`;
    return h('li', '', h('span', '', label),
      h('span', '', share > 0 && bar, share > 0 ? chance(share) : 'none'));
  });
  bars.splice(rows.filter(({ low }) => low < bankroll).length, 0, start);
  return h('ul', 'bars', bars.reverse());
}
