// The fields of each event, and what they may hold.
import { MONEY_MAX } from '../money.js';
import { RULE_SETS } from './game.js';

/** @typedef {(value: any) => boolean} Test */

/** @type {(min: number, max?: number) => Test} */
const whole = (min, max = 2 ** 53) => (value) =>
  Number.isInteger(value) && value >= min && value <= max;
/** @type {(...choices: unknown[]) => Test} */
const oneOf = (...choices) => (value) => choices.includes(value);
/** @type {(test: Test) => Test} */
const pair = (test) => (value) => Array.isArray(value) && value.length === 2 && value.every(test);
/** @type {(test: Test) => Test} */
const maybe = (test) => (value) => value === undefined || value === null || test(value);
/** @type {Test} */
const hex = (value) => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);

const [seat, roll, round, face] = [whole(1, 2), whole(1, 2), whole(1), whole(1, 6)];
const cents = whole(0, 2 * MONEY_MAX);
const balances = pair(cents);
const shares = pair(maybe(hex));
const flag = oneOf(true, false);
const action = oneOf('fold', 'call', 'raise');

/** @type {Record<string, Record<string, Test>>} */
const SHAPES = {
  seated: {
    seat, name: maybe((name) => typeof name === 'string' && [...name].length <= 32),
    rules: maybe(oneOf(...Object.keys(RULE_SETS))), ante: maybe(whole(1, 1e8)),
  },
  brought: { seat, cents },
  round_started: { round, balances },
  prompt: {
    ask: oneOf('wager', 'reveal', 'vote', 'ante', 'act', 'show'), round, roll: maybe(roll),
    commit: maybe(hex),
  },
  wagered: { seat, round, roll, cents, commit: maybe(hex) },
  rolled: { round, roll, dice: pair(face), secret: hex, shares, scripted: maybe(flag) },
  anted: { seat, round, cents, commit: hex },
  dealt: { round, roll, shares },
  acted: { seat, round, roll, step: whole(1), action, cents },
  shown: { round, keys: shares, dice: pair(pair(face)) },
  settled: {
    round, totals: maybe(pair(whole(0, 12))), winner: maybe(seat), cents, balances,
    forfeit: maybe(flag),
  },
  voted: { seat, round, continue: flag },
  left: { seat, reason: oneOf('left', 'timeout') },
  game_over: { reason: oneOf('left', 'timeout', 'broke'), seat, balances },
};

/** @type {Record<string, Test>} */
const ACT_PROMPT = {
  ...SHAPES.prompt, seat, step: whole(1), to_call: cents,
  actions: (list) => Array.isArray(list) && list.every(action),
};

/** @param {Message} event */
const shapeOf = ({ type, ask }) => type === 'prompt' && ask === 'act' ? ACT_PROMPT : SHAPES[type];

/** Gives only the fields that the event's type has, or nothing if that is unknown.
 * @param {Message} message @returns {Message | undefined} */
export function readEvent(message) {
  const { type } = message;
  const shape = Object.hasOwn(SHAPES, type) ? shapeOf(message) : undefined;
  return shape && Object.entries(shape).reduce((event, [name, test]) => {
    if (!test(message[name])) throw Error(`the "${name}" of a "${type}" event is not valid`);
    return { ...event, [name]: message[name] ?? undefined };
  }, { type });
}

/** Saved digests were made with these in place of the names. @type {Record<string, boolean>} */
const RULES_IN_DIGESTS = { classic: false, bluff: true };

/** The same text for two events that say the same. @param {Message} event */
export function canonical(event) {
  const names = Object.keys(shapeOf(event));
  const value = (/** @type {string} */ name) =>
    name === 'actions' ? [...new Set(event[name])].sort()
    : ((name === 'rules' ? RULES_IN_DIGESTS[event.rules] : undefined) ?? event[name]) || 0;
  return JSON.stringify([event.type, ...names.map(value)]);
}
