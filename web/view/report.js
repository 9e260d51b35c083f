// What the craps report and the laboratory share: a form that asks for a simulation, says which of
// its fields is at fault, and never leaves an answer standing under another question.
import { Link } from '../play/link.js';
import { byId, field, fill, h } from './dom.js';

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Control */

/** @param {number} share */
export const percent = (share, places = 3) => `${(100 * share).toFixed(places)}%`;

/** @param {Child[]} head @param {Child[][]} rows */
export const table = (head, rows) => h('table', '',
  h('thead', '', h('tr', '', head.map((title) => h(title ? 'th' : 'td', '', title)))),
  h('tbody', '', rows.map(([name, ...cells]) =>
    h('tr', '', h('th', '', name), cells.map((cell) => h('td', '', cell))))));

/** @param {Child} heading @param {...Child} children */
export const card = (heading, ...children) =>
  h('section', 'card', h('h2', '', heading), ...children);

/** An error that is mended in one control. */
export class Fault extends Error {
  /** @param {Control | undefined} control @param {string} message */
  constructor(control, message) {
    super(message);
    this.control = control;
  }
}

/** The words of its label, less any options or hints in it. @param {Control} control */
const labelOf = (control) => [...control.labels?.[0].childNodes ?? []]
  .filter((node) => node instanceof Text).map((node) => node.data).join('').trim();

/** The digits of 1000, 1,000 or 1e3. @param {string} typed */
export function readDigits(typed) {
  const [, digits, power = 0] = /^(\d+|\d{1,3}(?:[,_' ]\d{3})+)(?:e(\d\d?))?$/i.exec(typed) ?? [];
  if (!digits) throw Error(`“${typed}” is not a whole number`);
  return digits.replace(/\D/g, '') + '0'.repeat(Number(power));
}

/** Reads a field, and names it in any complaint. Nothing if it is blank, and may be.
 * @template T @param {string} id @param {(typed: string) => T} read */
export function readField(id, read) {
  const control = field(id);
  const typed = control.value.trim();
  if (!typed && control.required) throw new Fault(control, `Please fill in ${labelOf(control)}.`);
  try {
    return typed ? read(typed) : undefined;
  } catch (error) {
    throw new Fault(control, `${labelOf(control)}: ${/** @type {Error} */ (error).message}.`);
  }
}

/** A number too long for JSON is sent as one that is merely over every limit. @param {string} id */
export const readCount = (id) =>
  readField(id, (typed) => Math.min(Number(readDigits(typed)), Number.MAX_SAFE_INTEGER));

/** The server puts the fields at fault in quotes, with their limits. A control stands for the field
 * that is its id, and for those in its data-fields. @param {string} refusal */
export function inTheFormsWords(refusal) {
  const controls = [...byId('form').querySelectorAll('input')];
  /** @type {Control | undefined} */
  let first;
  const message = refusal.replace(/"(\w+)"/g, (quoted, name) => {
    const control = controls.find(({ id, dataset }) =>
      id === name || dataset.fields?.split(' ').includes(name));
    first ??= control;
    return control ? labelOf(control) : quoted;
  });
  return new Fault(first, message.replace(/[^.?]$/, '$&.'));
}

/** @param {Message} error The server's, or the page's own. */
function complain(error) {
  const { control, message } = error instanceof Error ? /** @type {Fault} */ (error)
    : inTheFormsWords(error.message);
  fill(byId('error'), message);
  if (!control) return;
  control.closest('details')?.setAttribute('open', '');
  control.ariaInvalid = 'true';
  control.focus({ preventScroll: true });
  if (control instanceof HTMLInputElement) control.select();
  control.scrollIntoView({ block: 'center' });
}

/** Has the form run `work` on a connection of its own, with progress and a way to cancel.
 * @param {AbortSignal} signal @param {(link: Link) => Promise<Child[]>} work Gives the answer. */
export function runOnSubmit(signal, work) {
  const [form, report, running] = ['form', 'report', 'running'].map(byId);
  const progress = field('progress');
  /** @type {Link | undefined} */
  let current;
  const stop = () => {
    current?.close(); // which stops its simulation
    current = undefined;
    running.hidden = true;
    form.ariaBusy = 'false';
  };
  const forgive = () => {
    fill(byId('error'));
    form.querySelectorAll('[aria-invalid]').forEach((control) => (control.ariaInvalid = null));
  };
  byId('cancel').onclick = stop;
  form.addEventListener('input', () => {
    stop();
    forgive();
    if (!report.firstChild || report.classList.contains('stale')) return;
    report.classList.add('stale');
    report.prepend(h('p', 'notice', 'You have changed the question since this answer.'));
  }, true);
  form.onsubmit = async (event) => {
    event.preventDefault();
    stop();
    forgive();
    fill(report);
    report.classList.remove('stale');
    form.ariaBusy = 'true';
    const link = (current = new Link(signal));
    link.onmessage = ({ done, total }) => {
      Object.assign(progress, { value: done / total || 0 });
      running.hidden = false;
    };
    try {
      await link.welcome;
      const answer = await work(link);
      stop();
      fill(report, ...answer);
      report.dispatchEvent(new Event('answered'));
    } catch (error) {
      if (link !== current || signal.aborted) return;
      stop();
      complain(/** @type {Message} */ (error));
    }
  };
}
