// What a tap means in money: stakes that pay evenly, and the changes behind each shortcut.
// The limits and moments are those that the server has listed.
import { capitalised } from '../view/wording.js';
import { isOff, parts, points, stakeOn } from './payouts.js';
import { betName, money } from './wording.js';

const ROLLS_AN_HOUR = 100;
const MOST_DESCRIBED = 4;

/** Asks what each bet is at a house. @param {{ask(request: Message): Promise<Message>}} link
 * @param {Message} house @returns {Promise<Map<string, BetFacts>>} */
export async function askFacts(link, house) {
  const { bets } = await link.ask({ type: 'odds', house, layout: true });
  return new Map(bets.map((/** @type {BetFacts} */ facts) => [facts.bet, facts]));
}

/** One player's choices on a felt as it now stands. */
export class Stakes {
  /** @param {Map<string, BetFacts>} facts @param {Craps} game @param {Stake[]} bets */
  constructor(facts, game, bets) {
    this.facts = facts;
    this.game = game;
    this.bets = bets;
  }

  /** Odds that have no point yet are described by those on 6. @param {string} bet */
  about(bet) {
    return /** @type {BetFacts} */ (this.facts.get(bet) ?? this.facts.get(`${bet} on 6`));
  }

  /** A line bet that has travelled is still the bet that was made. @param {string} bet */
  asMade(bet) {
    const { kind } = parts(bet);
    const isPut = kind === 'come' && !this.cents(bet);
    return this.about(this.facts.has(kind) && !isPut ? kind : bet);
  }

  /** @param {string} bet */
  cents(bet) {
    return stakeOn(this.bets, bet)?.cents ?? 0;
  }

  /** @param {string} bet */
  isOpen(bet) {
    const { point, shooterHasRolled, totalsSinceSeven } = this.game.markers;
    return {
      always: true, point_off: !point, point_on: point > 0, new_shooter: !shooterHasRolled,
      after_seven: !totalsSinceSeven.length, behind_flat: this.most(bet) > 0,
    }[this.facts.get(bet)?.moment ?? ''] ?? false;
  }

  /** @param {string} bet */
  whyClosed(bet) {
    const { kind } = parts(bet);
    if (this.about(bet).odds_limit === 0) return 'This house allows no odds.';
    if (this.cents(bet) && this.facts.has(`odds ${bet}`)) {
      return `Your ${betName(kind)} bet has its number, and cannot be raised. Add odds to it.`;
    }
    if (kind.startsWith('odds')) {
      const flat = betName(kind.replace('odds ', ''));
      const [number] = parts(bet).on;
      return number ? `Odds go behind a ${flat} bet, and you have none on the ${number}.`
        : `Odds go behind a ${flat} bet, once it has a point.`;
    }
    const name = kind === 'come' && bet !== kind ? 'put' : betName(kind);
    const instead = { 'pass': 'Come', 'come': 'The pass line' }[kind];
    return `The ${name} bet is made ${this.asMade(bet).when}.` +
      (instead && name !== 'put' ? ` ${instead} is the same bet, and is open now.` : '');
  }

  /** @param {string} bet */
  most(bet) {
    const { maximum, odds_limit: limit, unit } = this.about(bet);
    const flat = this.cents(bet.replace('odds ', ''));
    const most = Math.min(maximum, limit === undefined ? maximum : Math.floor(flat * limit / 100));
    return most - most % unit || most;
  }

  /** The nearest stake that pays evenly and is within the limits, keeping any call.
   * @param {string} bet @param {number} wanted @returns {Stake} */
  snap(bet, wanted, least = 1) {
    const { unit, minimum } = this.about(bet);
    const units = Math.max(Math.round(wanted / unit), Math.ceil(Math.max(minimum, least) / unit));
    return this.set(bet, Math.min(units * unit, this.most(bet)));
  }

  /** @param {string} bet @param {number} cents @returns {Stake} */
  set(bet, cents) {
    return { bet, cents, working: stakeOn(this.bets, bet)?.working };
  }

  /** @param {string} bet @param {number} more */
  add(bet, more) {
    const old = this.cents(bet);
    const raised = this.snap(bet, old + more, old + 1);
    return raised.cents > old && this.isOpen(bet) ? [raised] : [];
  }

  /** @param {string} bet */
  press(bet) {
    return this.cents(bet) ? this.add(bet, this.cents(bet)) : [];
  }

  takeDown(stakes = this.bets) {
    return stakes.filter(({ bet }) => !this.about(bet).contract)
      .map(({ bet }) => ({ bet, cents: 0 }));
  }

  /** @param {boolean} working */
  call(working, stakes = this.bets) {
    const { house, markers: { point } } = this.game;
    return stakes.filter((stake) => this.about(stake.bet).may_rest &&
      isOff(house, point, stake) === working).map(({ bet, cents }) =>
      // Once a point is on, "on" goes back to the custom, so the bet rests on the next come-out.
      ({ bet, cents, working: working && point ? undefined : working }));
  }

  maxOdds(stakes = this.bets) {
    return stakes.map(({ bet }) => `odds ${bet}`).filter((odds) => this.facts.has(odds))
      .flatMap((odds) => this.add(odds, this.most(odds)));
  }

  /** @param {number} each @param {boolean} isAcross Rather than inside. */
  place(each, isAcross) {
    return points(this.game.house).filter((n) => isAcross || Math.abs(n - 7) < 3)
      .flatMap((n) => this.add(`place ${n}`, each));
  }

  /** Makes again those that are not up, and can be made now. @param {Stake[]} earlier */
  again(earlier) {
    return earlier.filter(({ bet }) => !this.cents(bet) && this.isOpen(bet))
      .map(({ bet, cents }) => this.set(bet, Math.min(cents, this.most(bet))));
  }

  /** The changes that give another felt. Flat bets come before their odds.
   * @param {Stake[]} wanted */
  changesTo(wanted) {
    const cost = (/** @type {Stake} */ { bet, cents }) =>
      (bet.startsWith('odds') ? Infinity : cents - this.cents(bet));
    // Odds come down with a flat bet that is lowered, so they are always set again.
    const due = wanted.filter((stake) => stake.bet.startsWith('odds') || this.#differs(stake));
    return [...this.takeDown(this.bets.filter(({ bet }) => !stakeOn(wanted, bet))),
      ...due.map(({ bet, cents, working }) => ({ bet, cents, working }))
        .sort((a, b) => cost(a) - cost(b) || 0)];
  }

  /** @param {Stake} stake */
  #differs({ bet, cents, working }) {
    return cents !== this.cents(bet) || working !== stakeOn(this.bets, bet)?.working;
  }

  /** The line bets first. @param {Stake[]} stakes */
  inOrder(stakes) {
    return [...this.facts.keys()].flatMap((bet) => stakeOn(stakes, bet) ?? []);
  }

  /** @param {Stake[]} changes */
  describe(changes) {
    const real = changes.filter((change) => this.#differs(change));
    const words = this.inOrder(real).map(({ bet, cents, working }) =>
      `${betName(bet)} ${!cents ? 'down'
        : cents !== this.cents(bet) ? money(cents) : working === false ? 'off' : 'on'}`);
    const more = words.length - MOST_DESCRIBED;
    return more > 1 ? `${words.slice(0, MOST_DESCRIBED).join(', ')} and ${more} more`
      : words.join(', ');
  }

  /** What there is to know about a new stake, in two lines. @param {Stake} stake */
  quote(stake) {
    const { bet, cents } = stake;
    const { pays } = this.about(bet);
    const rests = isOff(this.game.house, this.game.markers.point, stake);
    const price = / on | for /.test(pays) ? '' : ` at ${pays}`;
    return `${capitalised(betName(bet))}: ${money(cents)}${price}. ` +
      (rests ? 'It is off for this roll.' : this.hourly(bet, cents));
  }

  /** What a bet costs if it is always kept up. @param {string} bet */
  hourly(bet, cents = this.cents(bet) || this.about(bet).minimum || 500) {
    const { percent, percent_per_roll: perRoll } = this.asMade(bet);
    if (!percent) return 'The house has no edge on it.';
    const cost = Math.round(cents * perRoll / 100 * ROLLS_AN_HOUR);
    return `Kept up, ${money(cents)} ${cost < 0 ? 'wins' : 'loses'} ${money(Math.abs(cost))} ` +
      'an hour on average.';
  }
}
