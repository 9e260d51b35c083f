// The name and rules with which to sit down, as the lobby and a table's link both ask for them.
import { draw } from '../check/fair.js';
import { readAmount } from '../money.js';
import { newSeat, preference, update } from '../play/storage.js';
import { byId, field, go } from './dom.js';

const ANTE_MAX = 1e8;

const radios = () => /** @type {HTMLFormElement} */ (byId('form')).rules;

export function askChoices(rules = preference('rules')) {
  field('name').value = preference('name') ?? '';
  radios().value = rules;
  byId('rules').onchange = () => offerRules(true);
  offerRules(true);
}

/** @param {boolean} offered */
export function offerRules(offered) {
  byId('rules').hidden = !offered;
  byId('ante-row').hidden = !offered || radios().value !== 'bluff';
}

/** Saves what is asked for, and goes to claim it. @param {Partial<SavedSeat>} wish */
export async function sitDown(wish, replace = false) {
  const name = field('name').value.trim();
  const rules = wish.rules ?? radios().value;
  const ante = byId('ante-row').hidden ? wish.ante : readAmount(field('ante').value, ANTE_MAX);
  if (ante === 0) throw Error('The ante is at least $0.01');
  preference('name', name);
  preference('rules', rules);
  // A name that cannot be guessed, and that tells the rules to a friend who arrives first.
  const table = wish.bot || wish.anyTable ? '' : `${rules}-${draw().slice(0, 14)}`;
  const saved = newSeat({ table, name, rules, ante, ...wish });
  await update(saved.id, () => saved);
  go(saved.table && `t/${saved.table}`, { savedId: saved.id }, replace);
}
