// Making and finding elements. Text only ever becomes text nodes, never markup.
import { dollars } from '../money.js';
import { HOME } from '../play/link.js';
import { guardAfterPress } from './presses.js';

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties Or just its class.
 * @param {...Child} children
 */
export function h(tag, properties = '', ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Where this version of the page's own files is. */
const FILES = new URL('..', import.meta.url);

export const main = document.getElementsByTagName('main')[0];

/** Puts a style sheet in force until the screen is left.
 * @param {string} path @param {AbortSignal} signal */
export async function loadStyles(path, signal) {
  signal.throwIfAborted();
  await new Promise((onload, reject) => {
    const onerror = () => reject(Error(`The server did not send ${path}.`));
    const sheet = h('link', { rel: 'stylesheet', href: `${FILES}${path}`, onload, onerror });
    signal.addEventListener('abort', () => sheet.remove());
    document.head.append(sheet);
  });
  signal.throwIfAborted();
}

/** One of the page's own files of markup, once the style sheets that it names are in force.
 * @param {string} path @param {AbortSignal} signal */
export async function loadMarkup(path, signal) {
  const response = await fetch(new URL(path, FILES), { signal });
  if (!response.ok) throw Error(`The server did not send ${path}.`);
  const markup = document.createRange().createContextualFragment(await response.text());
  await Promise.all([...markup.querySelectorAll('link')].map((sheet) => {
    sheet.remove();
    return loadStyles(sheet.getAttribute('href') ?? '', signal);
  }));
  signal.throwIfAborted();
  return markup;
}

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, className = '') =>
  h('button', { type: 'button', className, onclick }, label);

/** @param {string} label @param {string} href */
export const linkButton = (label, href, kind = '') =>
  h('a', { className: `button ${kind}`, href }, label);

/** @param {...Child} children */
export const row = (...children) => h('div', 'row', ...children);

/** Money that stays on one line, in smaller type if it is long. @param {number} cents */
export function amount(cents) {
  const element = h('span', 'amount', dollars(cents));
  element.style.setProperty('--length', String(dollars(cents).length));
  return element;
}

/** @param {number | string} face */
export function die(face) {
  const element = h('i', 'die');
  element.dataset.face = String(face);
  return element;
}

/** Runs a form's action, and shows what it throws. @param {(value: string) => unknown} action */
export const submitting = (action) => async (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  try {
    fill(byId('error'));
    await action(event.submitter?.getAttribute('value') ?? '');
  } catch (error) {
    document.getElementById('error')?.replaceChildren(/** @type {Error} */ (error).message);
  }
};

/** Tells a screen reader. @param {string} text */
export function speak(text) {
  const spoken = byId('spoken');
  spoken.append(h('span', '', `${text} `));
  if (spoken.childElementCount > 12) spoken.firstChild?.remove();
}

/** The screen that is open may object to being left, and give the user a choice. */
export const screen = { objects: () => false };

/** Goes to another screen. @param {string} path @param {Visit} [visit] */
export function go(path, visit, replace = false) {
  const inner = !replace || history.state?.inner;
  history[replace ? 'replaceState' : 'pushState']({ ...visit, inner }, '', new URL(path, HOME));
  dispatchEvent(new Event('navigated'));
}

/** Gives the tab the table's address, with the lobby behind it, so that Back stays on this page and
 * can be asked about. After a Back, puts the table in front again. @param {Guest} guest */
export function keepAddress({ id, table }) {
  const { inner, guestId } = history.state ?? {};
  if (guestId && !inner) history.replaceState({}, '', HOME);
  history[guestId && inner ? 'replaceState' : 'pushState'](
    { inner: true, guestId: id }, '', `${HOME}${table && `t/${table}`}`);
}

/** @param {string} id */
export function openDialog(id) {
  dialog(id).showModal();
  guardAfterPress();
}

/** A dialog that lasts until it is closed, or the screen is left. Gives its form.
 * @param {string} title @param {...Child} contents */
export function showDialog(title, ...contents) {
  const close = button('Close', () => box.close());
  const form = h('form', 'stack', h('div', 'spread', h('h2', '', title), close), ...contents);
  const box = h('dialog', { ariaLabel: title, onclose: () => box.remove() }, form);
  form.onsubmit = (event) => event.preventDefault();
  main.append(box);
  box.showModal();
  guardAfterPress();
  return form;
}

/** A screen that only explains.
 * @param {string} heading @param {string} text @param {...Child} ways */
export function explain(heading, text, ...ways) {
  fill(main, h('section', 'card narrow', h('h1', '', heading), h('p', 'soft', text), ...ways,
    linkButton('Back to the lobby', './')));
  speak(`${heading}. ${text}`);
}
