// What a roll does to a seat's bets: the checker's copy of common/craps/table.

/** A gain for every so much staked; 'stays' and 'travels' decide nothing.
 * @typedef {[gain: number, per: number] | 'stays' | 'travels'} Decision */
/** @typedef {{house: Message, markers: Markers, dice: number[], total: number, on: number[]}}
 *   Case `on` has the numbers in the bet's name. */

const /** @type {Decision} */ LOSES = [-1, 1];
const SMALL = [2, 3, 4, 5, 6];
const TALL = [8, 9, 10, 11, 12];
const HORN = ['two', 'three', 'eleven', 'twelve'];

/** By the ways to roll the number. @type {Record<number, Decision>} */
const PLACE = { 1: [11, 2], 2: [11, 4], 3: [9, 5], 4: [7, 5], 5: [7, 6] };
/** @type {Record<number, Decision>} */
const PLACE_TO_LOSE = { 3: [5, 11], 4: [5, 8], 5: [4, 5] };
/** What each pays, and on which totals. @type {Record<string, number[]>} */
const ONE_ROLL = {
  'any-seven': [4, 7], 'any-craps': [7, 2, 3, 12],
  'two': [30, 2], 'three': [15, 3], 'eleven': [15, 11], 'twelve': [30, 12],
};

/** @param {number} total */
const ways = (total) => 6 - Math.abs(7 - total);

/** @param {number} pays @returns {Decision} */
const paysOrLoses = (pays) => (pays > 0 ? [pays, 1] : LOSES);

/** @param {Case} now @param {Decision} onNumber @param {Decision} onSeven @returns {Decision} */
const race = ({ total, on }, onNumber, onSeven) =>
  (total === on[0] ? onNumber : total === 7 ? onSeven : 'stays');

/** The totals that can be a point. @param {Message} house */
export const points = ({ crapless }) => [...SMALL, ...TALL].filter((n) => crapless || ways(n) > 2);

/** "odds come on 5" is of the kind "odds come", and on 5. @param {string} bet */
export function parts(bet) {
  const on = bet.match(/\b\d+\b/g)?.map(Number) ?? [];
  return { kind: bet.replace(/( on)? \d+\b/g, ''), on };
}

/** @param {Case} now @returns {Decision} */
function line(now) {
  if (now.on.length) return race(now, [1, 1], LOSES);
  if (points(now.house).includes(now.total)) return 'travels';
  return paysOrLoses(Number(now.total === 7 || now.total === 11));
}

/** @param {Case} now @returns {Decision} */
function dontLine(now) {
  const opposite = line(now);
  if (!now.on.length && now.total === 12) return [0, 1];
  return typeof opposite === 'string' ? opposite : [-opposite[0], 1];
}

/** @param {Case} now */
const taken = (now) => race(now, [6, ways(now.on[0])], LOSES);

/** @param {Case} now */
const laid = (now) => race(now, LOSES, [ways(now.on[0]), 6]);

/** @param {string} kind @param {number} total */
function oneRoll(kind, total) {
  const [pays, ...totals] = ONE_ROLL[kind];
  return totals.includes(total) ? pays : -1;
}

/** A stake shared among one-roll bets. The one that it is on takes a second part.
 * @param {string[]} kinds @returns {(now: Case) => Decision} */
const shared = (kinds) => ({ total, on }) => {
  const all = [...kinds, ...kinds.filter((kind) => oneRoll(kind, on[0]) > 0)];
  const gain = all.reduce((sum, kind) => sum + oneRoll(kind, total), 0);
  return gain < 0 ? LOSES : [gain, all.length];
};

/** @param {number} index In the house's list. @param {number[]} totals
 * @returns {(now: Case) => Decision} */
const bonus = (index, totals) => ({ house, markers, total }) => {
  if (total === 7) return LOSES;
  const complete = totals.every((each) => [total, ...markers.totalsSinceSeven].includes(each));
  return complete ? [house.small_tall_all[index], 1] : 'stays';
};

/** @param {Case} now @returns {Decision} */
function fire({ house, markers: { point, pointsMade }, total }) {
  const made = new Set(total === point ? [...pointsMade, point] : pointsMade).size;
  return point && (total === 7 || made === 6) ? paysOrLoses(house.fire[made - 1]) : 'stays';
}

/** @type {Record<string, (now: Case) => Decision>} */
const KINDS = {
  'pass': line,
  'come': line,
  'dont-pass': dontLine,
  'dont-come': dontLine,
  'odds pass': taken,
  'odds come': taken,
  'odds dont-pass': laid,
  'odds dont-come': laid,
  'buy': taken,
  'lay': laid,
  'place': (now) => race(now, PLACE[ways(now.on[0])], LOSES),
  'place to lose': (now) => race(now, LOSES, PLACE_TO_LOSE[ways(now.on[0])]),
  'big': (now) => race(now, [1, 1], LOSES),
  'hard': (now) =>
    race(now, now.dice[0] === now.dice[1] ? [ways(now.total) === 5 ? 9 : 7, 1] : LOSES, LOSES),
  'field': ({ house, total }) => paysOrLoses(house.field[total - 2]),
  ...Object.fromEntries(Object.keys(ONE_ROLL).map((kind) => [kind, shared([kind])])),
  'horn': shared(HORN),
  'horn high': shared(HORN),
  'world': shared([...HORN, 'any-seven']),
  'c-and-e': shared(['any-craps', 'eleven']),
  'hi-lo': shared(['two', 'twelve']),
  'hop': ({ house, dice, on }) =>
    (`${[...dice].sort()}` === `${on}` ? [house.hop[Number(on[0] === on[1])], 1] : LOSES),
  'hop the 7s': ({ house, total }) => (total === 7 ? [house.hop[0] - 2, 3] : LOSES),
  fire,
  'small': bonus(0, SMALL),
  'tall': bonus(1, TALL),
  'all': bonus(2, [...SMALL, ...TALL]),
};

/** 5% of the lesser of the stake and the win, to the nearest dollar. @param {Stake} stake */
function commission({ bet, cents }) {
  const { kind, on } = parts(bet);
  if (kind !== 'buy' && kind !== 'lay') return 0;
  const base = kind === 'buy' ? cents : Math.floor(cents * ways(on[0]) / 6);
  return 100 * Math.max(1, Math.floor((base + 1000) / 2000));
}

/** @param {Stake[]} bets */
export const costOf = (bets) =>
  bets.reduce((sum, stake) => sum + stake.cents + (stake.commission ?? 0), 0);

/** @param {Holding} holding */
export const wealth = ({ cash, bets }) => cash + costOf(bets);

/** @param {Stake[]} bets @param {string} bet */
export const stakeOn = (bets, bet) => bets.find((each) => each.bet === bet);

/** Whether the next roll leaves a bet alone.
 * @param {Message} house @param {number} point @param {Stake} stake */
export const isOff = (house, point, { bet, working }) =>
  !(working ?? (point > 0 || !house.off.includes(parts(bet).kind)));

/** The felt after a `bet` request. Odds come down with a flat bet that shrinks.
 * @param {Message} house @param {Stake[]} bets @param {Stake[]} changes */
export function withChanges(house, bets, changes) {
  return changes.reduce((felt, { bet, cents, working }) => {
    const shrinks = cents < (stakeOn(felt, bet)?.cents ?? 0);
    const rest = felt.filter((old) => old.bet !== bet && !(shrinks && old.bet === `odds ${bet}`));
    const fee = house.commission_on_wins ? 0 : commission({ bet, cents });
    return cents ? [...rest, { bet, cents, working, commission: fee || undefined }] : rest;
  }, bets);
}

/** @param {Message} house @param {Markers} markers @param {number} total @returns {Markers} */
export function markersAfter(house, { point, pointsMade, totalsSinceSeven }, total) {
  const and = (/** @type {number[]} */ set) => [...new Set([...set, total])].sort((a, b) => a - b);
  const sevenOut = point > 0 && total === 7;
  const sets = !point && points(house).includes(total);
  return {
    point: sets ? total : sevenOut || total === point ? 0 : point,
    pointsMade: sevenOut ? [] : total === point ? and(pointsMade) : pointsMade,
    totalsSinceSeven: total === 7 ? [] : and(totalsSinceSeven),
    shooterHasRolled: !sevenOut,
  };
}

/** @param {Message} house @param {Stake} stake @param {number[]} price */
function gainAt(house, stake, [gain, per]) {
  const win = Math.floor(stake.cents * gain / per);
  const fee = house.commission_on_wins ? commission(stake) : 0;
  return (win > 0 ? Math.max(0, win - win % house.chip - fee) : win) - (stake.commission ?? 0);
}

/** @param {Message} house @param {Markers} markers Before the roll. @param {Holding} holding
 * @param {number[]} dice @returns {Settlement} */
export function settle(house, markers, holding, dice) {
  const total = dice[0] + dice[1];
  const /** @type {Stake[]} */ bets = [];
  const /** @type {Result[]} */ results = [];
  for (const stake of holding.bets) {
    const { kind, on } = parts(stake.bet);
    const price = KINDS[kind]({ house, markers, dice, total, on });
    const decided = { ...stake, working: undefined, gain: 0 };
    if (price === 'stays') {
      bets.push(stake);
    } else if (price === 'travels') {
      bets.push({ ...stake, bet: `${kind} on ${total}` });
      results.push({ ...decided, result: 'travelled' });
    } else if (isOff(house, markers.point, stake)) {
      const isOdds = kind.startsWith('odds');
      if (!isOdds) bets.push(stake);
      results.push({ ...decided, result: isOdds ? 'handed_back' : 'off' });
    } else {
      const result = price[0] > 0 ? 'won' : price[0] < 0 ? 'lost' : 'pushed';
      if (result === 'won' && kind === 'place') bets.push(stake);
      results.push({ ...decided, result, price, gain: gainAt(house, stake, price) });
    }
  }
  return { results, bets, cash: wealth(holding) + netOf(results) - costOf(bets) };
}

/** @param {Result[]} results */
export const netOf = (results) => results.reduce((sum, { gain }) => sum + gain, 0);
