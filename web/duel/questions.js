// The controls for each thing that a player is asked. A button says what it takes from the balance,
// and whether that is all of it.
import { anteDue, costs } from '../check/bluff.js';
import { dollars, MONEY_MAX, readAmount } from '../money.js';
import { preference } from '../play/storage.js';
import { keyed, question } from '../view/controls.js';
import { amount, button, byId, fill, h, row, submitting } from '../view/dom.js';
import { capitalised, nameAt } from '../view/wording.js';
import { actionName } from './narration.js';

const USUAL_BANKROLL = 10000;
const USUAL_WAGER = 500;

/** @param {number} cents @param {number} left What the player has. */
const cost = (cents, left) =>
  h('span', 'cost', amount(cents), cents > 0 && cents === left && h('b', 'all-in', 'All in'));

/** @param {number} cents @returns {[string, number]} */
const chip = (cents) => [dollars(cents).replace('.00', ''), cents];

/**
 * @param {object} how
 * @param {string} how.verb
 * @param {number | undefined} how.usual
 * @param {[string, number][]} how.chips
 * @param {(typed: string) => number} how.read Throws if it will not do.
 * @param {(cents: number) => Child} how.describe
 * @param {(cents: number) => void} how.submit
 */
function askAmount({ verb, usual, chips, read, describe, submit }) {
  const confirm = h('button', 'primary');
  const error = h('p', { id: 'error', role: 'alert' });
  const relabel = () => {
    fill(error);
    try {
      fill(confirm, `${verb} `, describe(read(input.value)));
    } catch {
      fill(confirm, verb); // pressing it says what is wrong
    }
  };
  const input = h('input', {
    id: 'amount', value: usual === undefined ? '' : dollars(usual), placeholder: 'Amount',
    inputMode: 'decimal', autocomplete: 'off', ariaLabel: 'Amount', oninput: relabel,
    onfocus: () => input.select(),
  });
  relabel();
  byId('controls').onsubmit = submitting(() => {
    try {
      submit(read(input.value));
    } catch (refusal) {
      input.focus();
      input.select();
      throw refusal;
    }
  });
  const choose = (/** @type {number} */ cents) => {
    input.value = dollars(cents);
    relabel();
  };
  return [
    h('div', 'row chips', chips.map(([label, cents]) => button(label, () => choose(cents)))),
    error,
    row(input, confirm),
  ];
}

/** @type {GameKind<Duel>['questions']} */
export const QUESTIONS = {
  bring(game, me, answer) {
    const { ante = 0, seats: { [3 - me]: { brought } } } = game;
    const plenty = Math.min(Math.max(USUAL_BANKROLL, ante * 50), MONEY_MAX);
    const unit = Math.max(ante, 100);
    const chips = [20, 50, 100, 500].map((antes) => antes * unit).filter((cents) => cents < 1e7);
    return [
      question('How much play money do you bring?',
        ante > 0 && `Each round starts with an ante of ${dollars(ante)}`),
      ...askAmount({
        verb: 'Bring',
        usual: brought > ante ? brought : plenty,
        chips: chips.map(chip),
        read(typed) {
          const cents = readAmount(typed);
          if (!cents) throw Error('With nothing, the game would end at once');
          if (cents <= ante) throw Error(`Bring more than the ante of ${dollars(ante)}`);
          return cents;
        },
        describe: (cents) => h('span', 'cost', amount(cents)),
        submit: (cents) => answer({ cents }),
      }),
    ];
  },

  wager(game, me, answer) {
    const left = game.seats[me].balance - game.seats[me].staked;
    const usual = Number(preference('wager') ?? USUAL_WAGER);
    const chips = [0, 100, 500, 2500].filter((cents) => cents < left).map(chip);
    return [
      question(`Your wager on the ${game.roll < 2 ? 'first' : 'second'} die`),
      ...askAmount({
        verb: 'Wager',
        usual: usual < left ? usual : undefined,
        chips: [...chips, ['All in', left]],
        read(typed) {
          const cents = readAmount(typed, Infinity);
          if (cents > left) throw Error(`You have only ${dollars(left)} on the table`);
          return cents;
        },
        describe: (cents) => cost(cents, left),
        submit(cents) {
          if (cents < left) preference('wager', String(cents));
          answer({ cents });
        },
      }),
    ];
  },

  act(game, me, answer) {
    const open = costs(game);
    const toCall = open.call;
    const left = game.seats[me].balance - game.seats[me].staked;
    const buttons = ['fold', 'call', 'raise'].map((action) => {
      const name = actionName(action, toCall);
      return keyed(action[0].toUpperCase(), {
        className: action === 'call' ? 'primary' : '',
        disabled: !(action in open),
        onclick: () => answer({ action }),
      }, `${capitalised(name)} `, open[action] > 0 && cost(open[action], left));
    });
    const detail = toCall ? `${dollars(toCall)} to stay in`
      : `${nameAt(game, 3 - me)} cannot see your dice`;
    return [question('Your move', detail), row(buttons)];
  },

  vote(game, me, answer) {
    const next = button('Next round ', () => answer({ continue: true }), 'primary');
    if (game.ante) {
      const price = cost(anteDue(game), game.seats[me].balance);
      price.firstChild?.after(' ante ');
      next.append(price);
    }
    return [
      question('Another round?'),
      row(button('Stop here', () => answer({ continue: false })), next),
    ];
  },
};
