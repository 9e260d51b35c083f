// The rules and the ante, as they are chosen for a new table or changed at an old one.
import { GAMES, offering, RULES } from '../games.js';
import { dollars, readAmount } from '../money.js';
import { guests, preference } from '../play/storage.js';
import { byId, field, fill, go, h } from './dom.js';

const USUAL_ANTE = 100;
const ANTE_MAX = 1e8;

export class TermsFields {
  #radios = RULES.filter((rules) => GAMES[rules].seats === 2)
    .map((value) => h('input', { type: 'radio', name: 'rules', value }));
  #ante = h('input', { id: 'ante', inputMode: 'decimal', onfocus: () => this.#ante.select() });

  /** @param {Terms} terms What they start with. */
  constructor({ rules, ante = USUAL_ANTE }) {
    const anteRow = h('label', '', 'Ante', this.#ante);
    const onchange = () => (anteRow.hidden = !offering(this).hasAnte);
    this.nodes = [
      h('fieldset', { className: 'options', onchange }, h('legend', '', 'Rules'),
        this.#radios.map((radio) =>
          h('label', '', radio, h('b', '', GAMES[radio.value].title), GAMES[radio.value].hook))),
      anteRow,
    ];
    (this.#radios.find(({ value }) => value === rules) ?? this.#radios[0]).checked = true;
    this.#ante.value = dollars(ante);
    onchange();
  }

  get rules() {
    return this.#radios.find(({ checked }) => checked)?.value;
  }

  /** Throws if the ante will not do. @returns {Terms} */
  read() {
    const { rules } = this;
    if (!offering({ rules }).hasAnte) return { rules, ante: undefined };
    try {
      const ante = readAmount(this.#ante.value, ANTE_MAX);
      if (!ante) throw Error('The least is $0.01');
      return { rules, ante };
    } catch (error) {
      this.#ante.focus();
      this.#ante.select();
      throw Error(`Ante: ${/** @type {Error} */ (error).message}`, { cause: error });
    }
  }
}

/** Completes a form that opens a table, and has a name and a line for errors. */
export function askChoices() {
  const fields = new TermsFields({ rules: preference('rules') ?? undefined });
  byId('error').before(...fields.nodes);
  field('name').value = preference('name') ?? '';
  byId('form').oninput = () => fill(byId('error'));
  return fields;
}

/** Saves what is asked for, and goes to claim it. @param {Guest} guest @param {Terms} terms */
export async function openTable(guest, terms, replace = false) {
  const name = field('name').value.trim();
  preference('name', name);
  preference('rules', terms.rules);
  await guests.update(guest.id, () => ({ ...guest, ...terms, name, wantsSeat: true }));
  go(guest.table && `t/${guest.table}`, { guestId: guest.id }, replace);
}
