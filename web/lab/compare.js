// The screen that compares strategies: what it asks the server, and the link that asks it again.
import { Link } from '../play/link.js';
import { button, byId, field, h } from '../view/dom.js';
import {
  Fault, inTheFormsWords, readCount, readDigits, readField, runOnSubmit,
} from '../view/report.js';
import { copyButton, publicUrl } from '../view/sharing.js';
import { drawComparison, drawReplays } from './answer.js';
import { Editor } from './editor.js';
import {
  drawScreen, fillForm, followAnswers, form, formValues, readHouse, readNumber, readTerms,
} from './form.js';
import { pickStrategy, readyStrategies } from './library.js';
import { loadDraft, loadSystems, saveDraft, saveSystem } from './storage.js';
import { drawSweep, offerNames, readSweep } from './sweep.js';

const USUAL_ROLLS = 200;
const USUAL_PACE = 100;
const REQUEST_MAX_BYTES = 1e6;
const LINKED_LOG_MAX = 2000;

/** The server's advice names the terminal's flags. @type {[RegExp, string][]} */
const REMEDIES = [
  [/add --totals/, 'tick “Totals only”'],
  [/add --columns ([\d,]*\d)/, 'put $1 in “Columns”'],
  [/add --columns/, 'fill in “Columns”'],
  [/Sample it instead, without --exact/, 'Choose “Sampled” instead'],
];

/** @param {string} message */
const forThePage = (message) =>
  REMEDIES.reduce((text, [flag, control]) => text.replace(flag, control), message);

/** @type {Editor[]} */
let editors = [];

function readStrategies() {
  if (!editors.length) throw Error('Add a strategy first.');
  const names = new Set();
  return editors.map((editor) => {
    const [name, text] = [editor.name.value.trim(), editor.text.value];
    if (!name) throw new Fault(editor.name, 'Please give this strategy a name.');
    if (names.has(name)) throw new Fault(editor.name, `Two strategies are named “${name}”.`);
    names.add(name);
    return { name, text };
  });
}

/** Leads a refusal about a text or the log to its place. @param {Message} error */
function locate(error) {
  if (error instanceof Error) return error;
  const message = forThePage(error.message);
  for (const editor of editors) {
    const name = editor.name.value.trim();
    const [, line, mistake] = /^:(\d+):\d+: (.*)/s.exec(message.slice(name.length)) ?? [];
    if (!line || !message.startsWith(name)) continue;
    editor.goTo(Number(line));
    return new Fault(editor.text, `${name}, line ${line}: ${mistake}`);
  }
  if (!message.startsWith('log: ')) return { message };
  return new Fault(field('log'), `Your rolls: ${message.slice('log: '.length)}.`);
}

/** @param {boolean} hasGoal Which alone can end an evening. */
function readLength(hasGoal) {
  const unit = field('unit').value;
  const length = unit === 'hours' ? readNumber('lasts') : readCount('lasts');
  if (length === undefined) return hasGoal ? {} : { rolls: USUAL_ROLLS };
  if (unit !== 'hours') return { [unit]: length };
  return { hours: length, pace: readCount('pace') ?? USUAL_PACE };
}

/** Judges the same evenings by another figure. @param {string} figure @param {string} [seed] */
function rankAgain(figure, seed) {
  field('rank').value = figure;
  if (seed) field('seed').value = seed;
  form().requestSubmit();
}

/** @param {Link} link @param {boolean} exact @param {AbortSignal} signal */
async function compare(link, exact, signal) {
  const strategies = readStrategies();
  const terms = readTerms();
  const vary = readSweep();
  const hasGoal = Boolean(terms.goal || vary?.goal);
  const evening = { type: 'strategy', ...terms, ...readLength(hasGoal) };
  const dice = exact ? { exact }
    : { trials: readCount('trials'), seed: readField('seed', readDigits) };
  const chosen = field('rank').value;
  const isPossible = chosen && (hasGoal || !['leaves', 'reached'].includes(chosen));
  const rank = isPossible ? chosen : hasGoal ? 'leaves' : 'mean';
  const request = { ...evening, ...dice, strategies, rank_by: rank, vary, fan: !vary || undefined };
  const report = await link.ask(request);
  const { seed } = report;
  const judge = (/** @type {string} */ figure) => rankAgain(figure, seed);
  const sharing = share(seed);
  return vary ? drawSweep(request, report, judge, sharing)
    : drawComparison(request, report, judge, sharing, { evening, signal });
}

/** @param {string} typed */
function readColumns(typed) {
  if (!/^\d+((\s*[,;]\s*|\s+|\s+and\s+)\d+)?$/.test(typed)) {
    throw Error('Please enter the two that hold the dice, such as 2,3, or the one with both');
  }
  return typed.split(/\D+/).map(Number);
}

/** @param {Link} link @param {AbortSignal} signal */
async function replayLog(link, signal) {
  const strategies = readStrategies();
  const request = {
    type: 'strategy', ...readTerms(), log: readField('log', () => field('log').value),
    log_totals: field('totals').checked || undefined,
    log_columns: readField('columns', readColumns),
  };
  if (new Blob([JSON.stringify({ ...request, strategies })]).size > REQUEST_MAX_BYTES) {
    throw new Fault(field('log'), 'Your rolls are over the limit of 1 MB. Paste a part of them.');
  }
  const answers = [];
  for (const strategy of strategies) {
    // Past the last roll, there is only how it came out.
    const { replay, reading } = await link.ask({ ...request, strategies: [strategy], after: 1e15 });
    answers.push({ ...replay, ...strategy, reading: reading && forThePage(reading) });
  }
  return drawReplays(request, answers, share(''), signal);
}

/** Puts the question in the address, and offers its link. @param {string} [seed] */
function share(seed) {
  const values = formValues();
  if (seed) values.set('seed', seed);
  if (values.get('way') !== 'log') values.delete('log');
  if ((values.get('log') ?? '').length > LINKED_LOG_MAX) {
    return h('small', '', 'This log is too long for a link.');
  }
  history.replaceState({}, '', `#lab/${values}`);
  return copyButton(`${publicUrl}#lab/${values}`);
}

/** @param {URLSearchParams} values */
const strategiesIn = (values) =>
  values.getAll('name').map((name, i) => [name, values.getAll('text')[i] ?? '']);

/** @param {string} wanted @param {string[]} taken */
function freeName(wanted, taken) {
  let name = wanted;
  for (let n = 2; taken.includes(name); n++) name = `${wanted} ${n}`;
  return name;
}

/** A link is about to take the draft's place. What was only there joins the player's systems.
 * @param {string[]} elsewhere Texts that are not at risk. */
function rescueDraft(elsewhere) {
  for (const [name, text] of strategiesIn(loadDraft('compare'))) {
    const systems = loadSystems();
    if (!text.trim() || [...elsewhere, ...systems.values()].includes(text)) continue;
    saveSystem(freeName(name.trim() || 'mine', [...systems.keys()]), text);
  }
}

/** Keeps a connection for the editors' questions, which it takes one at a time.
 * @param {AbortSignal} signal */
function explainer(signal) {
  /** @type {Link | undefined} */
  let kept;
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  const ask = async (/** @type {Message} */ request) => {
    if (!kept) (kept = new Link(signal)).ended.then(() => (kept = undefined));
    const link = kept;
    await link.welcome;
    return link.ask({ type: 'explain', house: readHouse(), ...request })
      .catch(({ message }) => Promise.reject(inTheFormsWords(message)));
  };
  return (/** @type {Message} */ request) => {
    const reply = last.then(() => ask(request));
    last = reply.catch(() => {});
    return reply;
  };
}

function showWhatApplies() {
  form().dataset.way = form().way.value;
  const usual = field('goal').value.trim() ? 'No limit' : `${USUAL_ROLLS}`;
  field('lasts').required = field('unit').value !== 'rolls';
  field('lasts').placeholder = field('lasts').required ? '' : usual;
  offerNames(editors.map(({ text }) => text.value));
}

/** @param {AbortSignal} signal @param {string} query The form, from a link.
 * @param {boolean} runs At once. */
export async function showComparison(signal, query, runs) {
  const ready = await readyStrategies(signal);
  await drawScreen('compare', signal);
  const draft = loadDraft('compare');
  const given = query ? new URLSearchParams(query) : draft;
  if (!given.has('log')) given.set('log', draft.get('log') ?? '');
  if (given.has('rolls')) given.set('lasts', given.get('rolls') ?? ''); // in links of 1.1

  editors = [];
  const explain = explainer(signal);
  const changed = () => form().dispatchEvent(new Event('input'));
  const add = (/** @type {string} */ wanted, /** @type {string} */ text) => {
    const name = freeName(wanted, editors.map((each) => each.name.value));
    const editor = new Editor(name, text, explain, () => {
      const undo = h('p', 'removed', `Removed ${editor.name.value}.`, button('Undo', () => {
        undo.replaceWith(editor.node);
        editors = [...byId('editors').children].flatMap((node) =>
          [editor, ...editors].filter((each) => each.node === node));
        changed();
      }, 'chip'));
      editor.node.replaceWith(undo);
      editors = editors.filter((each) => each !== editor);
      changed();
    });
    editors.push(editor);
    byId('editors').append(editor.node);
    return editor;
  };
  byId('add').onclick = () => pickStrategy(ready, (name, text) => {
    const editor = add(name, text);
    if (!text) editor.text.focus();
    editor.node.scrollIntoView({ block: 'center' });
    changed();
  });

  const strategies = given.has('way') || given.has('name') ? strategiesIn(given)
    : ['pass-line', 'martingale'].map((name) => [name, ready.get(name) ?? '']);
  ['name', 'text'].forEach((key) => given.delete(key));
  strategies.forEach(([name, text]) => add(name, text));
  showWhatApplies();
  fillForm(given);
  showWhatApplies();

  let isDraft = !query;
  const keep = () => {
    if (!isDraft) rescueDraft([...ready.values(), ...strategies.map(([, text]) => text)]);
    isDraft = true;
    byId('unkept').hidden = saveDraft('compare', formValues());
    if (location.hash !== '#lab/compare') history.replaceState({}, '', '#lab/compare');
  };
  form().addEventListener('input', ({ target }) => {
    showWhatApplies();
    keep();
    const { id, parentElement } = /** @type {HTMLElement} */ (target);
    const isHouseRule = id === 'minimum' || id === 'maximum' || parentElement?.closest('#house');
    if (isHouseRule) editors.forEach((editor) => editor.checkSoon());
  }, true);
  followAnswers();
  runOnSubmit(signal, async (link) => {
    // A read-back that came later would push the answer out of view.
    await Promise.all(editors.map(({ checked }) => checked));
    const way = form().way.value;
    if (field('log').value.length > LINKED_LOG_MAX) keep();
    return (way === 'log' ? replayLog(link, signal) : compare(link, way === 'exact', signal))
      .catch((error) => Promise.reject(locate(error)));
  });
  if (runs) form().requestSubmit();
}
