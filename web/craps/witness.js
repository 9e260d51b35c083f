// Holds a craps table to the rules and to what one seat has sent it, and gives that seat's share
// of each roll.
import { draw, hash } from '../check/fair.js';
import { after, doubtOf, essence, isClosing, loaded, noGame, require, spelled } from './game.js';
import { withChanges } from './payouts.js';

/** @implements {Witness<Craps>} */
export class CrapsWitness {
  game = noGame();
  /** Nothing here is doubtful for longer than a roll: see `warning`. */
  doubt = '';
  /** What an honest server could have done at the last event, and a dishonest one would. */
  warning = '';
  #last = '';
  #snapshot = 0;
  /** A return may be answered from a snapshot, earlier or later than the last event. */
  #returning = true;

  /** @param {number} seat @param {CrapsTestimony} testimony */
  constructor(seat, acceptsScripted = false, testimony = { seq: 0, digest: '' }) {
    this.seat = seat;
    this.acceptsScripted = acceptsScripted;
    this.testimony = testimony;
  }

  get isOwedEvents() {
    return this.game.seq < this.testimony.seq || (this.#returning && this.game.seq > 0);
  }

  /** A share is given only for a list of commitments that has the seat's own in it. */
  get asked() {
    const { game: { phase, round, asked, commits }, seat } = this;
    const { secret = '', secretRoll = 0, opened, leaving } = this.testimony;
    if (leaving || this.isOwedEvents) return '';
    if (phase === 'commit' && asked.includes(seat) && secretRoll < round) return phase;
    const isListed = secretRoll === round && commits[seat - 1] === hash(secret);
    return phase === 'reveal' && isListed && !opened ? phase : '';
  }

  get unconfirmed() {
    return this.testimony.move;
  }

  answer() {
    const { testimony, asked: type, game: { round: roll } } = this;
    if (type === 'commit') {
      const secret = draw();
      const move = { type, roll, commit: hash(secret) };
      Object.assign(testimony, { secret, secretRoll: roll, opened: false, move });
    } else {
      Object.assign(testimony, { opened: true, move: { type, roll, share: testimony.secret } });
    }
  }

  /** Notes a request before it is saved and sent. @param {Message} request */
  intend({ type, roll, cents, bets }) {
    const { testimony, game: { house, seats } } = this;
    if (type === 'bring') testimony.brings = Math.max(cents, testimony.brings ?? 0);
    if (type === 'ready') testimony.readyRoll = roll;
    if (type !== 'bet') return;
    testimony.wanted = { roll, felt: spelled(withChanges(house, seats[this.seat].bets, bets)) };
  }

  /** Whether the felt is as the last `bet` asked. */
  get hasWantedFelt() {
    return this.testimony.wanted?.felt === spelled(this.game.seats[this.seat].bets);
  }

  vouch() {
    const { game, testimony } = this;
    if (game.seq <= testimony.seq) return;
    Object.assign(testimony,
      { seq: game.seq, digest: hash(essence(game)), snapshot: this.#snapshot });
  }

  rewound() {
    this.vouch();
    return new CrapsWitness(this.seat, this.acceptsScripted, this.testimony);
  }

  /** The last event again shows that the server still has it. */
  expectRepeat() {
    this.vouch();
    this.#returning = true;
    return (this.game.seq || this.testimony.snapshot || 1) - 1;
  }

  /** Gives the event unless it is a repeat, or throws what is wrong with it.
   * @param {Message} event @param {Timing} timing */
  take(event, timing = { wasAway: true }) {
    const { game: before, testimony } = this;
    const [text, returning] = [JSON.stringify(event), this.#returning];
    this.warning = '';
    this.#returning = false;
    if (returning && event.seq === before.seq) {
      return void require(text === this.#last, 'the game is not as you saw it before');
    }
    let game;
    try {
      game = returning && event.seq !== before.seq + 1 || !before.seq ? this.#takeUp(event)
        : after(before, event);
    } catch (error) {
      throw error instanceof TypeError ? Error(`its "${event.type}" event is malformed`) : error;
    }
    require(!game.scripted || this.acceptsScripted, 'the dice were scripted, not rolled');
    require(game.seq !== testimony.seq || hash(essence(game)) === testimony.digest,
      'the game is not as you saw it before');
    if (this.seat && game.seq > testimony.seq) this.#checkOwnPart(event, timing);
    if (event.type === 'snapshot') this.#snapshot = event.seq;
    this.game = game;
    this.#last = text;
    return event;
  }

  /** @param {Message} snapshot */
  #takeUp(snapshot) {
    const { game: before, testimony } = this;
    require(snapshot.type === 'snapshot', 'the events do not start with a snapshot');
    const game = loaded(noGame(), snapshot);
    require(!before.seq || JSON.stringify(game.house) === JSON.stringify(before.house),
      'the house rules have changed');
    if (this.seat && testimony.seq && game.seq > testimony.seq) {
      require(game.round >= (testimony.secretRoll ?? 0) && game.round >= before.round,
        'the game is not as you saw it before');
      this.warning = 'You were away too long to be shown every roll. The review checks them all.';
      Object.assign(testimony, { move: undefined, opened: false });
    }
    return game;
  }

  /** @param {Message} event Before it is applied. @param {Timing} timing */
  #checkOwnPart(event, { wasAway, acknowledged }) {
    const { testimony, seat } = this;
    const { type, ask, roll } = event;
    const hasSecret = testimony.secretRoll === roll;
    if (ask === 'commit') {
      const { wanted } = testimony;
      require(!wanted?.accepted || wanted.roll !== roll || testimony.leaving || this.hasWantedFelt,
        'it accepted your bet, and then closed the bets without it');
    } else if (ask === 'reveal' && hasSecret) {
      const listed = event.commits[seat - 1];
      require(!listed || listed === hash(testimony.secret ?? ''),
        'it lists a commitment of yours that you did not make');
      require(listed || !acknowledged || testimony.leaving,
        'it accepted your commitment, and then left it out');
      testimony.move = undefined;
    } else if (type === 'no_roll' || type === 'rolled') {
      this.#checkEnding(event, hasSecret, hasSecret && !!acknowledged, !wasAway);
    } else if (event.seat === seat && !wasAway) {
      require(this.#wasSent(event), `it shows a "${type}" move of yours that you did not make`);
    }
  }

  /** @param {Message} event @param {boolean} hasSecret @param {boolean} acknowledged
   * @param {boolean} wasThere */
  #checkEnding(event, hasSecret, acknowledged, wasThere) {
    const { type, seats } = event;
    const { testimony, seat } = this;
    // Until the player's first bet, any that the seat has are those of whoever had it before.
    const doubt = testimony.wanted && doubtOf(this.game, event, seat);
    if (doubt) testimony[doubt] = (testimony[doubt] ?? 0) + 1;
    if (type === 'no_roll' && hasSecret && testimony.opened) {
      const isBlamed = seats.includes(seat);
      require(!isBlamed || !acknowledged,
        'it accepted your share, and then said that you kept it back');
      this.warning = isBlamed ? 'You sent your share, but the server says that it never came. ' +
        'It may have seen the roll, and voided it.'
        : 'The roll was voided after you sent your share. The server may have seen it first.';
    } else if (doubt === 'withoutShare') {
      const cause = hasSecret ? 'The server says that your commitment came late'
        : 'This roll was made without your share';
      if (wasThere) this.warning = `${cause}, so you cannot be sure that it was fair.`;
    }
    Object.assign(testimony, { move: undefined, opened: false });
  }

  /** @param {Message} event About the witness's own seat. */
  #wasSent({ type, roll, cents, bets }) {
    const { game, testimony: { brings = 0, readyRoll, wanted, leaving } } = this;
    if (leaving || game.seats[this.seat].gone || !game.seats[this.seat].taken) return true;
    if (type === 'brought') return !!game.shooters || cents <= brings;
    if (type === 'readied') return roll === readyRoll;
    if (type !== 'staked' || isClosing(game)) return true;
    return wanted?.roll === roll && wanted?.felt === spelled(bets);
  }
}
