// The figures of an answer. The server's report says which there are, and what each is called.
import { dollars, gain, grouped } from '../money.js';
import { h } from '../view/dom.js';
import { percent, table } from '../view/report.js';
import { axis } from './charts.js';
import { chance, counted, money, signed } from './wording.js';

const RARE = 1e-9;

/** @param {number} cents */
const amount = (cents) => dollars(Math.round(cents));

/** @param {number} share */
const tickShare = (share) => `${Number((100 * share).toFixed(4))}%`;

/** How each kind is written: in full, as a margin, and on an axis with ticks no finer than this.
 * @type {Record<string, {value: (n: number) => string, margin: (n: number) => string,
 *   tick: (n: number) => string, finest: number}>} */
const KINDS = {
  result: { value: (n) => gain(Math.round(n)), margin: amount, tick: signed, finest: 1 },
  money: { value: amount, margin: amount, tick: money, finest: 1 },
  share: { value: (n) => chance(n, 2), margin: (n) => chance(n, 2), tick: tickShare, finest: 1e-5 },
  edge: { value: (n) => percent(n, 2), margin: (n) => chance(n, 2), tick: tickShare, finest: 1e-5 },
  rolls: { value: (n) => counted(n, 'roll'), margin: grouped, tick: grouped, finest: 1 },
};

/** @param {Message} figure @param {Message} answer @returns {number | undefined} */
export function valueOf({ path, kind }, answer) {
  const [name, key] = path.split('.');
  const value = key ? answer[name]?.[key] : answer[name];
  if (typeof value !== 'number') return undefined;
  return kind === 'result' ? value - answer.bankroll : value;
}

/** @param {Message} figure @param {Message} answer */
export function written(figure, answer) {
  const value = valueOf(figure, answer);
  return value === undefined ? '–' : KINDS[figure.kind].value(value);
}

/** With its 95% interval, if it was sampled. @param {Message} figure @param {Message} answer */
export function withMargin(figure, answer) {
  const margin = answer.margins?.[figure.path];
  const text = h('span', '', written(figure, answer));
  return margin ? [text, h('small', '', `± ${KINDS[figure.kind].margin(margin)}`)] : [text];
}

/** @param {Message} figure @param {number[]} values */
export function figureAxis({ label, kind }, values) {
  const { tick, finest } = KINDS[kind];
  const isAll = kind === 'share' && values.every((value) => value > 1 - finest);
  return axis(isAll ? [0, 1] : values, label, tick, { finest });
}

/** @param {Message[]} figures @param {Message[]} answers */
export function sideBySide(figures, answers) {
  const shown = figures.filter((figure) => answers.some((answer) => {
    const value = valueOf(figure, answer);
    return value !== undefined && (!figure.is_rare || value >= RARE);
  }));
  const node = table(['', ...answers.map(({ name }) => name)],
    shown.map((figure) => [figure.label, ...answers.map((each) => withMargin(figure, each))]));
  [...node.tBodies[0].rows].forEach(({ classList }, i) => {
    classList.toggle('group', Boolean(shown[i].starts_group));
    classList.toggle('detail', Boolean(shown[i].is_detail));
  });
  return h('div', { className: 'scrolls', tabIndex: 0 }, node);
}
