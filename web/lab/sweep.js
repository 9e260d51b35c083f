// Trying a range of values for one or two names, and the chart of what comes out.
import { field, h } from '../view/dom.js';
import { card, Fault, table } from '../view/report.js';
import { capitalised } from '../view/wording.js';
import { axis, plot, series } from './charts.js';
import { figureAxis, valueOf, written } from './figures.js';
import { readNumber } from './form.js';
import { rankedFigure, variedValue, verdict, warnings } from './verdict.js';
import { counted } from './wording.js';

/** The first name runs along the chart, and the second gives it a line for each value. */
const RANGES = [{ suffix: '', usual: 10, most: 100 }, { suffix: '2', usual: 4, most: 8 }];
const TERMS = ['bankroll', 'goal', 'rolls'];
const MOST_DOTS = 25;

/** Lists what can be varied, and enables the ranges in use. @param {string[]} texts */
export function offerNames(texts) {
  const own = texts.flatMap((text) => [...text.matchAll(/^\s*([a-z]\w*)\s+starts\s+at\b/gim)])
    .map(([, name]) => name.toLowerCase());
  for (const { suffix } of RANGES) {
    const chooser = field(`vary${suffix}`);
    const chosen = chooser.value;
    const names = [...new Set([...own, ...TERMS, chosen])].filter(Boolean);
    chooser.replaceChildren(new Option('Nothing', ''),
      ...names.map((name) => new Option(name, name, false, name === chosen)));
    for (const id of ['from', 'to', 'step']) {
      /** @type {HTMLElement} */ (field(id + suffix).parentElement).hidden = !chosen;
    }
  }
}

/** @param {(typeof RANGES)[number]} range */
function readValues({ suffix, usual, most }) {
  const [from = 0, to = 0, given] = ['from', 'to', 'step'].map((id) => {
    const value = readNumber(id + suffix);
    return value && Math.round(100 * value);
  });
  if (to <= from) throw new Fault(field(`to${suffix}`), 'To must be above From.');
  if (given === 0) throw new Fault(field(`step${suffix}`), 'Step must be above 0.');
  const rough = Math.max((to - from) / usual, from % 100 || to % 100 ? 1 : 100);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = given ?? power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const count = Math.floor((to - from) / step) + 1;
  if (count > most) {
    throw new Fault(field(`step${suffix}`),
      `That is ${counted(count, 'value')}, and the chart has room for ${most}. Raise Step.`);
  }
  const values = Array.from({ length: count }, (_, i) => from + i * step);
  return [...new Set(given ? values : [...values, to])].map((value) => value / 100);
}

/** @returns {Record<string, number[]> | undefined} */
export function readSweep() {
  const [first, second] = RANGES.map(({ suffix }) => field(`vary${suffix}`).value);
  if (first && first === second) {
    throw new Fault(field('vary2'), `${capitalised(first)} is varied twice. Choose another name.`);
  }
  if (first && second) return { [first]: readValues(RANGES[0]), [second]: readValues(RANGES[1]) };
  if (first) return { [first]: readValues(RANGES[0]) };
  return second ? { [second]: readValues({ ...RANGES[0], suffix: '2' }) } : undefined;
}

/** @param {Message} request @param {Message} report @param {(figure: string) => void} rankAgain
 * @param {Child} sharing */
export function drawSweep(request, report, rankAgain, sharing) {
  const /** @type {Message[]} */ answers = report.strategies;
  const /** @type {Message[]} */ strategies = request.strategies;
  /** @type {[string, number[]][]} */
  const [[along, values], second] = Object.entries(request.vary);
  const figure = rankedFigure(report);
  const betting = answers.filter((answer) => !answer.never_bets);
  const x = axis(values, capitalised(along), (value) => variedValue(along, value),
    { finest: values.every(Number.isInteger) ? 1 : 0.01, isTight: true });

  /** @param {string} heading @param {{name: string, has: (answer: Message) => boolean}[]} lines */
  function chart(heading, lines) {
    const y = figureAxis(figure, betting.map((answer) => valueOf(figure, answer) ?? 0));
    const rows = values.map((value) => lines.map(({ has }) =>
      betting.find((answer) => has(answer) && answer.varied[along] === value)));
    const marks = lines.map(({ name }, i) => ({
      name, kind: series(i), isDotted: values.length <= MOST_DOTS,
      points: rows.flatMap(({ [i]: answer }) =>
        (answer ? [[answer.varied[along], valueOf(figure, answer) ?? 0]] : [])),
    })).filter(({ points }) => points.length);
    const cell = (/** @type {Message | undefined} */ answer) => (answer
      ? h(answer === betting[0] ? 'mark' : 'span', '', written(figure, answer)) : 'never bets');
    return card(heading, plot(x, y, marks, `${figure.label} by ${along}. The table below has it.`),
      h('div', { className: 'scrolls', tabIndex: 0 },
        table([capitalised(along), ...lines.map(({ name }) => name)],
          rows.map((row, i) => [variedValue(along, values[i]), ...row.map(cell)]))));
  }

  const charts = !betting.length ? [] : second
    ? strategies.map(({ name }) => chart(name, second[1].map((value) => ({
      name: `${second[0]} ${variedValue(second[0], value)}`,
      has: (answer) => answer.name === name && answer.varied[second[0]] === value,
    }))))
    : [chart(`${figure.label}, by ${along}`,
      strategies.map(({ name }) => ({ name, has: (answer) => answer.name === name })))];
  return [verdict(request, report, rankAgain, sharing),
    h('div', 'columns', charts), warnings(strategies, answers)];
}
