// The name and rules with which to sit down, as the lobby and a table's link both ask for them.
import { draw } from '../check/fair.js';
import { GAMES } from '../games.js';
import { readAmount } from '../money.js';
import { newSeat, preference, seats } from '../play/storage.js';
import { byId, field, fill, go } from './dom.js';

const ANTE_MAX = 1e8;

const radios = () => /** @type {HTMLFormElement} */ (byId('form')).rules;

export function askChoices(rules = preference('rules')) {
  field('name').value = preference('name') ?? '';
  radios().value = rules;
  byId('form').oninput = () => fill(byId('error'));
  byId('rules').onchange = () => offerRules(true);
  offerRules(true);
}

/** @param {boolean} offered */
export function offerRules(offered) {
  byId('rules').hidden = !offered;
  byId('ante-row').hidden = !offered || !GAMES[radios().value].hasAnte;
}

function readAnte() {
  try {
    const ante = readAmount(field('ante').value, ANTE_MAX);
    if (!ante) throw Error('The least is $0.01');
    return ante;
  } catch (error) {
    field('ante').focus();
    field('ante').select();
    throw Error(`Ante: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/** Saves what is asked for, and goes to claim it. @param {Partial<SavedSeat>} wish */
export async function sitDown(wish, replace = false) {
  const name = field('name').value.trim();
  const rules = wish.rules ?? radios().value;
  const ante = byId('ante-row').hidden ? wish.ante : readAnte();
  preference('name', name);
  preference('rules', rules);
  // A name that cannot be guessed, and that tells the rules to a friend who arrives first.
  const table = wish.bot || wish.anyTable ? '' : `${rules}-${draw().slice(0, 14)}`;
  const saved = newSeat({ table, name, rules, ante, ...wish });
  await seats.update(saved.id, () => saved);
  go(saved.table && `t/${saved.table}`, { savedId: saved.id }, replace);
}
