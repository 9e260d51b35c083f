// An audit by one of the players, who also knows what they sent, and what they saw before they were
// interrupted. tests/cases/records holds it to common/duel/audit/witness.c.
import { audit } from './audit.js';
import { canonical, readEvent } from './events.js';
import { draw, hash } from './fair.js';
import {
  ANSWERS, asks, due, isMove, isOpening, newGame, opensCommitments, rulesOf,
} from './game.js';

const SEEN = 'not the ones that were seen before';

export class Witness {
  /** Each event makes a new one, so an old one can still be drawn. */
  game = newGame();
  /** "share", "key" or "answer", if by the last event the server says that it never got one that
   * was sent, and a lost connection would explain that. */
  doubt = '';
  #digest = '';
  #earlierDigest = '';
  #repeatDue = false;

  /** @param {number} seat 0 for a watcher. @param {Testimony} testimony */
  constructor(seat, acceptsScripted = false, testimony = { seq: 0, digest: '' }) {
    this.seat = seat;
    this.acceptsScripted = acceptsScripted;
    this.testimony = testimony;
  }

  /** What the player has yet to answer. */
  get asked() {
    const { leaving, move, opened } = this.testimony;
    return leaving || move || opened ? '' : asks(this.game, this.seat);
  }

  /** Whether events that were seen before have yet to be shown again. */
  get isOwedEvents() {
    return this.#repeatDue || this.game.seq < this.testimony.seq;
  }

  /** The request that no event has borne out yet. Sending it again is safe. */
  get unconfirmed() {
    const { game, testimony: { move, opened, secret = '' } } = this;
    if (move || !opened || !isOpening(game.asking) || this.isOwedEvents) return move;
    return { ...this.#place(), ...rulesOf(game).open(game, secret) };
  }

  /** Answers what is asked, in the testimony: save that, then send `unconfirmed`.
   * @param {Message} decision The request's cents, action or continue. */
  answer(decision, secret = draw()) {
    const { asked: type, testimony } = this;
    if (isOpening(type)) {
      testimony.opened = true;
      return;
    }
    const move = (testimony.move = { type, ...this.#place(), ...decision });
    if (type === 'wager' || type === 'ante') {
      testimony.secret = secret;
      Object.assign(move, { commit: hash(type === 'ante' ? hash(hash(secret)) : secret) });
    }
  }

  /** Extends the testimony to all that has been seen. */
  vouch() {
    if (this.game.seq < this.testimony.seq) return;
    Object.assign(this.testimony, { seq: this.game.seq, digest: this.#digest });
  }

  /** One that expects every event again, and holds them to what this one has seen. */
  rewound() {
    this.vouch();
    return new Witness(this.seat, this.acceptsScripted, this.testimony);
  }

  /** Expects the last event once more, which shows that the server still has it. Gives the seq
   * after which to ask. */
  expectRepeat() {
    this.#repeatDue = this.game.seq > 0;
    return Math.max(this.game.seq - 1, 0);
  }

  /** Gives the event if it is news, or throws what is wrong with it.
   * @param {Message} message @param {Timing} timing */
  take(message, timing = {}) {
    const { seq } = message;
    this.doubt = '';
    const event = readEvent(message);
    const extend = (/** @type {string} */ digest) => hash(digest + (event ? canonical(event) : ''));
    if (this.#repeatDue) {
      this.#repeatDue = false;
      if (seq === this.game.seq && extend(this.#earlierDigest) === this.#digest) return;
      throw Error(`its events are ${SEEN} the connection was lost`);
    }
    const game = structuredClone(this.game);
    if (seq !== ++game.seq) throw Error(`event ${seq} came where event ${game.seq} belongs`);
    // The protocol does not say whether a vote to stop is followed by a "left".
    const counts = event && !(event.type === 'left' && event.reason === 'left' &&
      game.phase === 'voting' && game.seats[event.seat].gone === 'left');
    if (counts) {
      audit(game, event);
      if (event.scripted && !this.acceptsScripted) {
        throw Error('the dice were scripted, not rolled');
      }
      if (seq > this.testimony.seq) this.#checkOwnPart(event, timing);
    }
    const digest = extend(this.#digest);
    if (seq < this.testimony.seq && game.over) {
      throw Error('the game now ends before events that were seen before');
    }
    if (seq === this.testimony.seq && digest !== this.testimony.digest) {
      throw Error(`the commitments or wagers are ${SEEN}`);
    }
    [this.game, this.#earlierDigest, this.#digest] = [game, this.#digest, digest];
    return counts ? event : undefined;
  }

  get #opening() {
    return this.game.asking === 'show' ? 'key' : 'share';
  }

  #place() {
    const { round, roll, prompt: { step } } = this.game;
    return { round: round || undefined, roll: roll || undefined, step };
  }

  /** An audit takes whoever forfeits not to have opened their commitment. The player knows better.
   * @param {Message} event */
  #deniesOpening(event) {
    if (!event.forfeit || event.winner === this.seat || !this.testimony.opened) return false;
    const game = structuredClone(this.game);
    game.seats[this.seat].opened = true;
    game.seats[3 - this.seat].opened = !!event.winner;
    const next = due(game);
    return !next || canonical(next) !== canonical(event);
  }

  /** @param {Message} event @param {Timing} timing */
  #checkOwnPart(event, timing) {
    const { testimony, seat } = this;
    if (this.#deniesOpening(event)) {
      if (timing.acknowledged || this.game.seats[seat].gone !== 'timeout') {
        throw Error(`the server called a forfeit although you had sent your ${this.#opening}`);
      }
      this.doubt = this.#opening;
    }
    if (opensCommitments(event) || event.type === 'settled') testimony.opened = false;
    if (!isMove(event) || event.type === 'seated' || event.seat !== seat) return;
    if (this.game.seats[seat].gone) return;
    if (event.type === 'left') return this.#checkDeparture(event, timing);
    const { type, ...sent } = testimony.move ?? {};
    if (type !== ANSWERS[event.type] || canonical({ ...event, ...sent }) !== canonical(event)) {
      const what = { wagered: 'wager or commitment', anted: 'commitment' }[String(event.type)];
      throw Error(`the server recorded a ${what ?? 'move'} that you did not make`);
    }
    testimony.move = undefined;
  }

  /** @param {Message} event @param {Timing} timing */
  #checkDeparture({ reason }, { wasAway, awayTooLong, answeredLate, hadTimeLeft, acknowledged }) {
    const { leaving, move, opened } = this.testimony;
    if (leaving) return;
    if (reason === 'left') throw Error('the server says that you left, but you did not');
    if (wasAway && awayTooLong) return;
    if (this.asked) {
      if (hadTimeLeft) throw Error('the server timed you out before your time was up');
      return;
    }
    const mayBeLost = move || (opened && !acknowledged);
    if (hadTimeLeft || !mayBeLost) {
      throw Error('the server says that you ran out of time, but you had answered');
    }
    if (!move || !answeredLate) this.doubt = move ? 'answer' : this.#opening;
  }
}
