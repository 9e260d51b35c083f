// The ways to open a craps table: from the lobby, with or without terms of one's own, and from the
// laboratory, to practise a system.
import { draw } from '../check/fair.js';
import { readAmount } from '../money.js';
import { Link } from '../play/link.js';
import { guests, newGuest, preference } from '../play/storage.js';
import { byId, dialog, fill, go, loadMarkup, main, openDialog } from '../view/dom.js';
import { guard } from '../view/presses.js';
import { readRareRules } from './rare.js';
import { askTerms, learnUsual } from './terms.js';
import { money } from './wording.js';

const LABELS = { minimum: 'Minimum', maximum: 'Maximum', chip: 'Smallest chip', bankroll: 'Money' };
const BET_LIMIT = 1e9;

/** The fields are named as the laboratory's are, and an empty one is left to the server.
 * @param {URLSearchParams} form */
function readTerms(form) {
  const cents = (/** @type {keyof LABELS} */ name) => {
    if (!form.get(name)) return undefined;
    try {
      const amount = readAmount(form.get(name) ?? '', BET_LIMIT);
      if (!amount && name !== 'minimum') throw Error('The least is $0.01');
      return amount;
    } catch (error) {
      throw Error(`${LABELS[name]}: ${/** @type {Error} */ (error).message}`, { cause: error });
    }
  };
  const list = (/** @type {string} */ name) => form.get(name)?.split(',').map(Number);
  const house = {
    minimum: cents('minimum'), maximum: cents('maximum'), chip: cents('chip'), odds: list('odds'),
    field: list('pays'), crapless: form.has('crapless'), commission_on_wins: form.has('commission'),
    ...readRareRules(form.get('rare')),
  };
  if ((house.maximum ?? Infinity) < (house.minimum ?? 0)) {
    throw Error('The maximum is less than the minimum');
  }
  const shooters = Number(form.get('shooters')) || undefined;
  return { house, bankroll: cents('bankroll'), shooters };
}

/** @param {AbortSignal} signal @param {(link: Link) => Promise<Message>} ask */
async function askServer(signal, ask) {
  const link = new Link(signal);
  try {
    await link.welcome;
    return await ask(link);
  } finally {
    link.close();
  }
}

/** @param {URLSearchParams} form @param {Partial<Guest>} wish @param {AbortSignal} signal */
async function open(form, wish, signal, replace = false) {
  const asked = readTerms(form);
  const terms = await askServer(signal, (link) => askTerms(link, asked));
  const guest = newGuest({ table: draw().slice(0, 16), ...terms, wantsSeat: true, ...wish });
  await guests.update(guest.id, () => guest);
  go(`t/${guest.table}`, { guestId: guest.id }, replace);
}

/** It starts with the usual amounts. @param {AbortSignal} signal */
async function addForm(signal) {
  const [markup, { house, bankroll }] =
    await Promise.all([loadMarkup('craps/terms.html', signal), askServer(signal, learnUsual)]);
  if (document.getElementById('terms')) return;
  main.append(markup);
  const form = /** @type {HTMLFormElement} */ (byId('terms').firstElementChild);
  form.bankroll.value = money(bankroll);
  form.minimum.value = money(house.minimum);
  form.maximum.value = money(house.maximum);
}

/** @param {string} way The lobby's button. @param {string} name @param {AbortSignal} signal */
export async function openCraps(way, name, signal) {
  preference('name', name);
  const wish = { name, invites: way === 'friends', isAlone: way === 'alone' };
  if (way !== 'terms') return open(new URLSearchParams(), wish, signal);
  if (!document.getElementById('terms')) await addForm(signal);
  const form = /** @type {HTMLFormElement} */ (byId('terms').firstElementChild);
  form.oninput = () => fill(byId('terms-error'));
  byId('terms-close').onclick = () => dialog('terms').close();
  form.onsubmit = (event) => {
    event.preventDefault();
    guard(form);
    const values = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
    open(values, { name }, signal)
      .catch(({ message }) => fill(byId('terms-error'), message));
  };
  openDialog('terms');
}

/** @param {string} query The laboratory's form, with one system in it.
 * @param {AbortSignal} signal */
export function practise(query, signal) {
  const form = new URLSearchParams(query);
  const practises = { name: form.get('name') || 'Your system', text: form.get('text') ?? '' };
  return open(form, { name: preference('name') ?? '', practises, isAlone: true }, signal, true);
}
