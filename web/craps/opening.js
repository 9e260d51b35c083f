// The ways to open a craps table: from the lobby, with or without terms of one's own, and from the
// laboratory, to practise a system.
import { draw } from '../check/fair.js';
import { readAmount } from '../money.js';
import { guests, newGuest, preference } from '../play/storage.js';
import { byId, dialog, fill, go, loadMarkup, main, openDialog } from '../view/dom.js';
import { guard } from '../view/presses.js';

const USUAL = { minimum: '$5', maximum: '$5,000', chip: '$1', bankroll: '$500' };
const LABELS = { minimum: 'Minimum', maximum: 'Maximum', chip: 'Smallest chip', bankroll: 'Money' };
const BET_LIMIT = 1e9;

/** The fields are named as the laboratory's are. @param {URLSearchParams} form */
function readTerms(form) {
  const cents = (/** @type {keyof USUAL} */ name) => {
    try {
      const amount = readAmount(form.get(name) || USUAL[name], BET_LIMIT);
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
  };
  if (house.maximum < house.minimum) throw Error('The maximum is less than the minimum');
  const shooters = Number(form.get('shooters')) || undefined;
  return { house, bankroll: cents('bankroll'), shooters };
}

/** @param {URLSearchParams} form @param {Partial<Guest>} wish */
async function open(form, wish, replace = false) {
  const guest = newGuest({
    table: draw().slice(0, 16), rules: 'craps', craps: readTerms(form), wantsSeat: true, ...wish,
  });
  await guests.update(guest.id, () => guest);
  go(`t/${guest.table}`, { guestId: guest.id }, replace);
}

/** @param {string} way The lobby's button. @param {string} name @param {AbortSignal} signal */
export async function openCraps(way, name, signal) {
  preference('name', name);
  const wish = { name, invites: way === 'friends', isAlone: way === 'alone' };
  if (way !== 'terms') return open(new URLSearchParams(), wish);
  if (!document.getElementById('terms')) main.append(await loadMarkup('craps/terms.html', signal));
  const form = /** @type {HTMLFormElement} */ (byId('terms').firstElementChild);
  form.oninput = () => fill(byId('terms-error'));
  byId('terms-close').onclick = () => dialog('terms').close();
  form.onsubmit = (event) => {
    event.preventDefault();
    guard(form);
    open(new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)])), { name })
      .catch(({ message }) => fill(byId('terms-error'), message));
  };
  openDialog('terms');
}

/** @param {string} query The laboratory's form, with one system in it. */
export function practise(query) {
  const form = new URLSearchParams(query);
  const practises = { name: form.get('name') || 'Your system', text: form.get('text') ?? '' };
  return open(form, { name: preference('name') ?? '', practises, isAlone: true }, true);
}
