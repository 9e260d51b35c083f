// A seated player's controls: the chips, the taps on the layout, and the line that says what they
// have done or might do.
import { preference } from '../play/storage.js';
import { button, byId, fill, h, speak } from '../view/dom.js';
import { guard } from '../view/presses.js';
import { capitalised, clockTime } from '../view/wording.js';
import { result } from './board.js';
import { gainOf } from './game.js';
import { Guide } from './guide.js';
import { chip, colourOf, DENOMINATIONS } from './layout.js';
import { isOff, parts, stakeOn } from './payouts.js';
import { closeSheet, showBets, showCashier, showSpot } from './sheets.js';
import { Stakes } from './stakes.js';
import { betName, money } from './wording.js';

const CHIPS_IN_RACK = 4;
/** A second press on a spot within this time is part of the first. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_ROLL_MS = 600;
const LONG_PRESS_MS = 450;

/** @typedef {object} Seat What the dock needs of the table.
 * @property {import('./slip.js').Slip} slip
 * @property {import('./coach.js').Coach} coach
 * @property {() => boolean} skip Ends any animation, and says if there was one.
 * @property {() => void} redraw */

/** @typedef {{game: Craps, me: number, holding: Holding, mayBet: boolean, isAlone: boolean,
 *   msLeft?: number}} Moment */

/** Stays in the keyboard's order, so that the focus survives a roll.
 * @param {string} id @param {unknown} usable */
const offer = (id, usable) => (byId(id).ariaDisabled = String(!usable));

export class Dock {
  /** What was last said, until the next roll. @type {Child[]} */
  #said = [];
  #isRefusal = false;
  /** The next tap on a spot only asks about it. */
  #isAsking = false;
  /** The bets that last came down, as they were made. @type {Stake[]} */
  #cameDown = [];
  #guide = new Guide();
  /** @type {{control?: Element | null, at: number}} */
  #lastTap = { at: 0 };
  #rolledAt = -Infinity;
  #chip;
  #seat;
  #layout;
  #facts;
  #now;

  /** @param {Seat} seat @param {import('./layout.js').Layout} layout
   * @param {Map<string, BetFacts>} facts @param {Moment} now @param {AbortSignal} signal */
  constructor(seat, layout, facts, now, signal) {
    this.#seat = seat;
    this.#layout = layout;
    this.#facts = facts;
    this.#now = now;
    const { minimum, chip: least } = now.game.house;
    const usual = DENOMINATIONS.indexOf(colourOf(Math.max(minimum || 500, least)));
    const first = Math.max(0, Math.min(usual - 1, DENOMINATIONS.length - CHIPS_IN_RACK));
    const rack = DENOMINATIONS.slice(first, first + CHIPS_IN_RACK);
    this.#chip = rack.find((each) => `${each}` === preference('chip')) ?? DENOMINATIONS[usual];
    fill(byId('chips'), rack.map((cents, i) => h('label', '', h('input', {
      type: 'radio', name: 'chip', checked: cents === this.#chip, ariaLabel: money(cents),
      ariaKeyShortcuts: `${i + 1}`, onchange: () => this.#pick(cents),
    }), chip(cents))));
    byId('ask').onclick = (event) => this.#isEcho(event) || this.#ask(!this.#isAsking);
    byId('cash').onclick = () => this.#bring();
    byId('undo').onclick = (event) => this.#isEcho(event) || this.#undo();
    byId('same').onclick = () => this.#same();
    byId('bets').onclick = () => this.#whenOpen(() =>
      showBets(() => this.stakes, this.#now.me, this.#chip, (changes) => this.#bet(changes)));
    byId('roll').onclick = (event) => this.#roll(event.timeStamp);
    this.#listenToSpots();
    addEventListener('keydown', (event) => this.#press(event), { signal });
  }

  get stakes() {
    return new Stakes(this.#facts, this.#now.game, this.#now.holding.bets);
  }

  /** The changes that the coach asks for. */
  get advice() {
    const { game, holding: { bets }, mayBet } = this.#now;
    const { advice, name } = this.#seat.coach;
    if (!name || !mayBet || advice?.roll !== game.round || advice.fault) return [];
    return this.stakes.changesTo(this.#seat.coach.followed(bets)).filter((change) => {
      const old = stakeOn(bets, change.bet);
      const off = (/** @type {Stake} */ stake) => isOff(game.house, game.markers.point, stake);
      return old?.cents !== change.cents || off(old) !== off(change);
    });
  }

  /** @param {Throw} last */
  noteRoll(last) {
    const { me } = this.#now;
    const { results = [], bets = [] } = last.settlements[me] ?? {};
    const down = results.filter(({ bet, price }) =>
      price && (parts(bet).kind !== 'place' || !stakeOn(bets, bet)))
      .map(({ bet, cents }) => ({ bet: bet.replace(/ on \d+/, ''), cents }));
    if (down.length) this.#cameDown = [...new Map(down.map((each) => [each.bet, each])).values()];
    this.#said = [];
    document.getElementById('own-bets')?.closest('dialog')?.close(); // it is out of date
    this.#guide.noteRoll(last, me);
  }

  /** @param {string} text @param {Child} [way] */
  say(text, isRefusal = false, way = false) {
    speak(text);
    this.#tell([h('span', '', text), way], isRefusal);
  }

  hush() {
    this.#tell([]);
  }

  /** @param {Child[]} said */
  #tell(said, isRefusal = false) {
    [this.#said, this.#isRefusal] = [said, isRefusal];
    this.#seat.redraw();
  }

  /** @param {Message} refusal */
  refused({ code, message }) {
    closeSheet();
    const mayBring = code === 'insufficient_funds' && !this.#now.game.shooters;
    this.say(message, true, mayBring && button('Bring more', () => this.#bring()));
  }

  /** @param {Moment} now */
  draw(now) {
    this.#now = now;
    const { game, me, holding, mayBet, isAlone, msLeft } = now;
    const { slip, coach } = this.#seat;
    const waits = mayBet && slip.isReady;
    const gain = gainOf(game.seats[me]);
    fill(byId('cash'), h('b', '', money(holding.cash)),
      gain ? result(gain) : h('span', 'even', 'your cash'));
    fill(byId('roll'), isAlone ? 'Roll' : waits ? 'Waiting' : 'Ready',
      !isAlone && msLeft !== undefined && h('small', '', clockTime(msLeft)));
    fill(byId('same'), coach.name ? 'Follow' : 'Same');
    byId('same').classList.toggle('advised', this.advice.length > 0);
    byId('ask').ariaPressed = String(this.#isAsking);
    offer('roll', mayBet && !waits);
    offer('undo', mayBet && slip.undoes);
    offer('same', mayBet && (coach.name ? this.advice : this.stakes.again(this.#cameDown)).length);
    offer('bets', mayBet);
    if (game.phase !== 'unbegun') this.#drawHint(isAlone ? 'Roll' : 'Ready');
  }

  /** @param {string} roll */
  #drawHint(roll) {
    const { game: { markers: { point } }, holding: { bets } } = this.#now;
    const coached = !!this.#seat.coach.name;
    const { text, target } =
      coached ? { text: '', target: '' } : this.#guide.step(point, bets, roll);
    const skip = () => {
      this.#guide.stop();
      this.#seat.redraw();
    };
    const hint = byId('hint');
    const kind = this.#said.length ? (this.#isRefusal ? 'refusal' : '')
      : text || coached ? 'guide' : '';
    const said = this.#said.length ? this.#said
      : [h('span', '', text || this.#usualHint()), !!target && button('Skip', skip)];
    const key = said.map((each) => (each instanceof Node ? each.textContent : '')).join();
    if (key !== hint.dataset.key) {
      fill(hint, ...said);
      if (!this.#said.length && (text || this.advice.length)) speak(text || this.#usualHint());
    }
    hint.dataset.key = key;
    hint.className = kind;
    byId('roll').classList.toggle('beckons', target === 'roll');
    // A line bet that wins comes down, which is easy to miss.
    const cameDown = !point && !coached && this.stakes.again(this.#cameDown)
      .some(({ bet }) => bet === 'pass');
    this.#layout.spotOf('pass', 0)?.classList.toggle('beckons', target === 'pass' || cameDown);
  }

  #usualHint() {
    const { game: { markers: { point }, round }, holding: { bets } } = this.#now;
    const { name, advice } = this.#seat.coach;
    if (name && advice?.roll === round) {
      const { advice: changes } = this;
      return advice.fault ? `The coach cannot go on: ${advice.fault}`
        : `Coach, for ${name}: ${changes.length ? this.stakes.describe(changes)
          : advice.stopped ? 'it would stop here' : 'your bets are right. Roll the dice'}.`;
    }
    if (name) return `${name}…`;
    if (!bets.some(({ bet }) => /^(dont-)?pass/.test(bet))) {
      return point ? `The point is ${point}. The line is shut until it ends, but Come is open.`
        : 'You have no line bet. Tap the pass line before this roll sets a point.';
    }
    if (!point) return 'This is a come-out roll: it decides the line, or sets a point.';
    const odds = `odds pass on ${point}`;
    return this.stakes.isOpen(odds) && !stakeOn(bets, odds)
      ? `The point is ${point}. Odds behind your pass line bet are the one fair bet here.`
      : `The point is ${point}. The shooter rolls until a ${point} or a 7.`;
  }

  /** @param {number} cents */
  #pick(cents) {
    this.#chip = cents;
    preference('chip', `${cents}`);
    if (this.#isAsking) this.#ask(false);
  }

  /** @param {boolean} isAsking */
  #ask(isAsking) {
    this.#isAsking = isAsking;
    this.#said = [];
    if (isAsking) this.say('Tap any spot to see what it does, pays and costs. No bet is made.');
    else this.#seat.redraw();
  }

  /** What is on show during a roll is out of date, so a press then only hurries it.
   * @param {() => void} act */
  #whenOpen(act) {
    if (this.#seat.skip()) return;
    if (this.#now.mayBet) act();
    else this.say('No bets can be made just now.', true);
  }

  /** @param {Stake[]} changes */
  #bet(changes, isUndo = false) {
    if (!changes.length) return;
    this.#whenOpen(() => {
      const [{ bet, cents }] = changes;
      const { stakes } = this;
      const isRaise = !isUndo && changes.length === 1 && cents > stakes.cents(bet);
      const text = isRaise ? stakes.quote(changes[0])
        : `${capitalised((isUndo ? 'undone: ' : '') + stakes.describe(changes))}.`;
      const hasNextStep = this.#seat.coach.name || (this.#guide.isOn && bet === 'pass');
      this.#seat.slip.change(changes, isUndo);
      speak(text);
      this.#tell(hasNextStep ? [] : [h('span', '', text), isRaise && this.#more(bet)]);
    });
  }

  /** @param {string} bet */
  #more(bet) {
    return button('More', () => this.#explain(bet));
  }

  /** @param {string} bet */
  #explain(bet) {
    const { me, mayBet } = this.#now;
    this.#ask(false);
    showSpot(this.stakes, bet, me, mayBet ? (changes) => this.#bet(changes) : undefined);
  }

  /** @param {string} bet */
  #tap(bet) {
    const { stakes } = this;
    const changes = stakes.add(bet, this.#chip);
    if (changes.length) return this.#bet(changes);
    this.say(stakes.isOpen(bet)
      ? `${money(stakes.cents(bet))} is the most that ${betName(bet)} can take.`
      : stakes.whyClosed(bet), true, this.#more(bet));
  }

  /** Whether a press is the second half of a double tap. One by a key has no `detail`.
   * @param {MouseEvent} event */
  #isEcho({ target, detail, timeStamp: at }) {
    const control = /** @type {Element} */ (target).closest('button');
    const last = this.#lastTap;
    if (detail && control === last.control && at - last.at < DOUBLE_TAP_MS) return true;
    this.#lastTap = { control, at };
    return false;
  }

  #listenToSpots() {
    const { node } = this.#layout;
    const spotAt = (/** @type {Event} */ { target }) =>
      /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest('.spot'));
    let [holding, wasHeld] = [0, false];
    const hold = (/** @type {Event} */ event) => {
      const bet = spotAt(event)?.dataset.bet;
      if (!bet || wasHeld) return;
      wasHeld = true;
      this.#explain(bet);
      guard(document.body); // the finger has yet to lift
    };
    // iOS sends no contextmenu for a long press.
    node.onpointerdown = (event) => {
      wasHeld = false;
      if (event.pointerType === 'touch') holding = setTimeout(() => hold(event), LONG_PRESS_MS);
    };
    node.onpointerup = node.onpointercancel = node.onpointerleave = () => clearTimeout(holding);
    node.oncontextmenu = (event) => {
      event.preventDefault();
      hold(event);
    };
    node.onclick = (event) => {
      const bet = spotAt(event)?.dataset.bet;
      if (!bet || (wasHeld && event.detail) || this.#isEcho(event)) return;
      if (this.#isAsking) this.#explain(bet);
      else this.#whenOpen(() => this.#tap(bet));
    };
  }

  /** @param {KeyboardEvent} event */
  #press({ key, target, ctrlKey, metaKey, altKey, repeat }) {
    const element = /** @type {HTMLElement} */ (target);
    if (ctrlKey || metaKey || altKey || repeat || byId('playing').hidden) return;
    if (document.querySelector('dialog[open]') || element.id === 'text') return;
    const { bet } = element.dataset;
    const stake = bet && stakeOn(this.#now.holding.bets, bet);
    if (bet && key === '?') return this.#explain(bet);
    if (stake && (key === 'Delete' || key === 'Backspace')) {
      return this.#bet([{ bet: stake.bet, cents: 0 }]);
    }
    const control = byId('playing').querySelector(
      `[aria-keyshortcuts~="${CSS.escape(key.toUpperCase())}"]`);
    if (control instanceof HTMLElement) control.click();
  }

  #undo() {
    const { undoes } = this.#seat.slip;
    if (undoes) this.#bet(this.stakes.changesTo(undoes), true);
  }

  #same() {
    const { stakes } = this;
    const { coach } = this.#seat;
    if (!coach.name) return this.#bet(stakes.again(this.#cameDown));
    if (this.advice.length) this.#bet(stakes.changesTo(coach.followed(stakes.bets)));
  }

  #bring() {
    const { game: { shooters, bankroll, seats }, me } = this.#now;
    if (shooters) return this.say('In a match, nobody brings more money.');
    showCashier(bankroll, (cents) => {
      this.#said = [];
      if (cents) this.#seat.slip.ask({ type: 'bring', cents: seats[me].brought + cents });
    });
  }

  /** @param {number} at */
  #roll(at) {
    const { slip, skip, redraw } = this.#seat;
    if (at - this.#rolledAt < DOUBLE_ROLL_MS || skip() || !this.#now.mayBet || slip.isReady) return;
    this.#rolledAt = at;
    this.#said = [];
    slip.ready();
    redraw();
  }
}
