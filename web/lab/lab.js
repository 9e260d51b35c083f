// The laboratory's form: what it asks the server, and the link that asks the same again.
import { readAmount } from '../money.js';
import { byId, field, fill, loadMarkup, main } from '../view/dom.js';
import { copyButton, publicUrl } from '../view/sharing.js';
import { readCount, readDigits, readField, runOnSubmit } from '../view/report.js';
import { drawComparison, drawReplays } from './answer.js';
import { addEditor, markLines, markMistake, readStrategies, readyStrategies } from './editor.js';

const SAMPLE_EVENINGS = 6;
const REQUEST_MAX_BYTES = 1e6;

/** @typedef {import('../play/link.js').Link} Link */

const form = () => /** @type {HTMLFormElement} */ (byId('form'));

/** @param {string} id */
const readMoney = (id) => readField(id, readAmount);

/** @param {string} id */
const readList = (id) => field(id).value.split(',').map(Number);

function readTerms() {
  const house = {
    minimum: readMoney('minimum'), maximum: readMoney('maximum'), chip: readMoney('chip'),
    odds: readList('odds'), field: readList('pays'), crapless: field('crapless').checked,
    commission_on_wins: field('commission').checked,
  };
  return { type: 'strategy', house, bankroll: readMoney('bankroll'), goal: readMoney('goal') };
}

/** Sampled or exact. Gives the seed. @param {Link} link @param {boolean} exact */
async function compare(link, exact) {
  const terms = { ...readTerms(), rolls: readCount('rolls') };
  const strategies = readStrategies();
  const how = exact ? { exact }
    : { trials: readCount('trials'), seed: readField('seed', readDigits) };
  const { seed = '1', strategies: answers } = await link.ask({ ...terms, ...how, strategies });
  const evenings = [];
  for (const strategy of strategies) {
    const replays = [];
    for (let trial = 1; trial <= SAMPLE_EVENINGS; trial++) {
      replays.push((await link.ask({ ...terms, strategies: [strategy], seed, trial })).replay);
    }
    evenings.push(replays);
  }
  drawComparison(answers, evenings);
  return { answers, seed };
}

/** @param {Link} link */
async function replayLog(link) {
  const request = { ...readTerms(), log: field('log').value };
  if (new Blob([JSON.stringify(request)]).size > REQUEST_MAX_BYTES) {
    throw Error('That log is over 1 MB. “dice strategy --dice FILE” takes longer ones.');
  }
  const answers = [];
  for (const strategy of readStrategies()) {
    const ask = (after = 0) => link.ask({ ...request, strategies: [strategy], after });
    const { replay, reading } = await ask();
    const { wealth, wagered, warnings } = replay.more ? (await ask(1e15)).replay : replay;
    answers.push({ name: strategy.name, replay, reading, wealth, wagered, warnings });
  }
  drawReplays(answers, request.bankroll ?? 0);
  return { answers, seed: '' };
}

/** @param {Link} link */
async function run(link) {
  const asked = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form())]));
  const way = asked.get('way');
  const { answers, seed } = await (way === 'log' ? replayLog(link) : compare(link, way === 'exact'))
    .catch((error) => {
      markMistake(error.message);
      throw error;
    });
  answers.forEach((/** @type {Message} */ { name, warnings }) => markLines(name, warnings));
  asked.set('seed', seed);
  if (way !== 'log') asked.delete('log');
  history.replaceState({}, '', `#lab/${asked}`);
  byId('report').firstElementChild?.append(copyButton(`${publicUrl}#lab/${asked}`));
  byId('report').focus({ preventScroll: true });
  byId('report').scrollIntoView();
}

/** @param {AbortSignal} signal @param {string} query From a link. */
export async function showLab(signal, query) {
  const ready = await readyStrategies();
  signal.throwIfAborted();
  fill(main, await loadMarkup('lab/lab.html', signal));
  const given = new URLSearchParams(query);
  for (const [name, value] of given) {
    const control = /** @type {HTMLInputElement} */ (form().elements.namedItem(name));
    if (control?.type === 'checkbox') control.checked = true;
    else if (control) control.value = value;
  }
  const chooser = field('ready');
  chooser.append(...[...ready.keys()].map((name) => new Option(name)));
  const add = (/** @type {string} */ name, text = ready.get(name) ?? '') =>
    addEditor(name, text, signal);
  byId('add').onclick = () => add(chooser.value);
  if (query) given.getAll('name').forEach((name, i) => add(name, given.getAll('text')[i]));
  else ['pass-line', 'martingale'].forEach((name) => add(name));

  const showWay = () => {
    form().dataset.way = form().way.value;
    field('rolls').placeholder = field('goal').value.trim() ? 'No limit' : '200';
  };
  form().oninput = showWay;
  showWay();
  runOnSubmit(signal, run);
  if (query) byId('run').click();
}
