// A guest at a table, and their part in the game on show there: a seat, or a watcher's place. It
// has every event checked, and saves each move before sending it.
import { offering, sameTerms, termsOf } from '../games.js';
import { listed, nameAt, personName } from '../view/wording.js';
import { fetchEvents, LOST } from './link.js';
import { guests, newSeat, seats } from './storage.js';
import { Clocks } from './timeouts.js';

const UNSEEN_TERMS = "the table's rules or ante are not the ones that you asked for";

/** @template {PlayedKind<any>} [Kind=PlayedKind] */
export class Player {
  /** @type {'away' | 'entering' | 'live'} */
  state = 'away';
  /** Why play has stopped: an error of the protocol, "cheat", "replaced", "left", "vacant" or
   * "other_game". @type {Message | undefined} */
  stopped;
  /** @type {import('./link.js').Link | undefined} */
  link;
  /** The last notice `table` on this connection. @type {Room | undefined} */
  room;
  clocks = new Clocks({});
  awaySince = 0;
  /** An attempt to reach the server has failed since the player was last there. */
  outage = false;
  /** Why the player was not there, if the game timed them out meanwhile.
   * @type {'' | 'outage' | 'elsewhere'} */
  timedOutAway = '';
  /** So it says, at the return now under way. */
  serverLostMoves = false;
  /** @type {Message[]} */
  events = [];
  /** @type {Terms[]} */
  #proposed = [];
  #questionSeq = 0;
  /** The last move that the server said it had. */
  #acknowledged = '';
  #guestSaved = Promise.resolve(true);
  #stop = new AbortController();
  signal = this.#stop.signal;
  #listener;

  /** @param {Kind} kind @param {Guest} guest @param {SavedSeat} saved Of their last game.
   * @param {PlayerListener} listener */
  constructor(kind, guest, saved, listener) {
    this.kind = kind;
    this.guest = guest;
    this.saved = saved;
    this.witness = kind.createWitness(saved.seat ?? 0, saved.scripted, saved.testimony);
    this.#listener = listener;
  }

  /** Whether leaving now would end a game. */
  get isPlaying() {
    const { testimony, game } = this.witness;
    return !!this.saved.opponent && !this.saved.events && !game.over && !testimony.leaving;
  }

  /** The table's, and any that have been proposed. */
  get termsSeen() {
    return [this.room ?? [], this.room?.proposal ?? [], this.#proposed].flat();
  }

  /** A game's events need not be sent from its first. */
  get #lastSeq() {
    return this.events.at(-1)?.seq ?? 0;
  }

  get turnEnds() {
    const [seq, ends] = this.saved.turn ?? [];
    return seq === this.#questionSeq && this.clocks.turn ? ends : Infinity;
  }

  /** @param {Message} decision */
  answer(decision) {
    const { witness, saved } = this;
    const { asked, testimony, game } = witness;
    if (!asked || this.stopped) return;
    witness.answer(decision);
    this.kind.keepSecret(saved, game, asked, testimony.secret);
    this.clocks.answeredAt = Date.now();
    this.#saveAndSend();
    this.#listener.changed();
  }

  /** @param {Message} request */
  ask(request) {
    return this.state !== 'away' && this.link ? this.link.ask(request) : Promise.reject(LOST);
  }

  /** Is ready for the next game, under the table's terms or these. @param {Terms} [terms] */
  agree(terms) {
    this.#proposed = terms ? [terms] : [];
    return this.ask({ type: 'rematch', ...terms && { ...termsOf(terms), rules: [terms.rules] } });
  }

  /** Gives up the seat or the place in the queue, and stays to watch. */
  async stand() {
    if (this.state !== 'live') throw LOST;
    await this.#quitGame();
    await this.ask({ type: 'stand' });
  }

  async leave(code = 'left', message = '') {
    const { isPlaying } = this;
    await this.#quitGame();
    try {
      await this.ask({ type: 'leave' });
      const last = isPlaying ? await fetchEvents(this, this.saved.game, this.#lastSeq) : [];
      for (const event of last) if (event.seq > this.#lastSeq) this.#take(event);
    } catch {
      // Out of reach, the seat's clock ends the game instead.
    }
    await this.#keepRecord();
    this.halt(code, message);
  }

  /** Resolves once it is on disk, to false if another tab is this guest now.
   * @param {Partial<Guest>} change */
  saveGuest(change = {}) {
    const copy = { ...Object.assign(this.guest, change, { seen: Date.now() }) };
    return (this.#guestSaved = this.#keep(guests, copy));
  }

  /** Likewise for the seat. There is nothing to keep of a game that has not begun. */
  async save() {
    if (!this.saved.opponent && !this.saved.charge) return true;
    this.witness.vouch();
    const copy = structuredClone({ ...this.saved, testimony: this.witness.testimony });
    return await this.#keep(seats, copy) && this.#guestSaved;
  }

  /** Takes up the game that the server says is on show, whose events follow from the first.
   * @param {Message} place @param {Terms[]} [seen] What a new seat may be played under. */
  enter(place, seen) {
    const { table, game, seat, token } = place;
    const { guest, saved: last } = this;
    const isSame = last.seat && game === last.game && (seat ?? last.seat) === last.seat;
    const loaded = offering(guest).load;
    const terms = termsOf(place);
    this.saveGuest({ table, ...terms, wantsSeat: false, seatId: isSame ? last.id : undefined });
    if (offering(terms).load !== loaded) {
      this.#guestSaved.then(() => this.halt('other_game'));
      if (this.link) this.link.onmessage = () => {};
    } else if (isSame) {
      this.witness = this.witness.rewound();
    } else {
      const { id: guestId, name, bot, owner } = guest;
      const { scripted } = last;
      this.saved =
        newSeat({ guestId, owner, table, name, bot, ...terms, game, seat, token, scripted });
      this.witness = this.kind.createWitness(seat ?? 0, scripted);
      this.events = [];
      this.timedOutAway = '';
      this.#listener.entered();
      if (seat && seen && !seen.some((each) => sameTerms(each, terms))) this.accuse(UNSEEN_TERMS);
    }
  }

  goLive() {
    if (this.stopped) return;
    const { testimony, game, seat, unconfirmed } = this.witness;
    this.state = 'live';
    this.awaySince = 0;
    this.outage = false;
    this.serverLostMoves = false;
    this.clocks.heardAt = this.link?.heardAt ?? 0;
    if (testimony.leaving && !game.over && !game.seats[seat]?.gone) this.stand().catch(() => {});
    else if (unconfirmed) this.#saveAndSend();
    this.#answerUnasked();
    this.#listener.changed();
  }

  goAway() {
    if (this.stopped) return;
    this.state = 'away';
    this.awaySince ||= Date.now();
    this.#listener.changed();
  }

  /** @param {Message} message */
  receive(message) {
    const { type, seq, ms_left: left } = message;
    if (this.state === 'live') this.clocks.heardAt = this.link?.heardAt ?? 0;
    if (seq) return this.#take(message);
    if (type === 'replaced') return this.halt(type);
    if (type === 'rematched') {
      return this.isPlaying && this.kind.isUnderWay(this.witness.game)
        ? this.accuse('another game was begun in the middle of this one')
        : this.enter(message, this.room && this.termsSeen);
    }
    if (type === 'warning') this.saved.turn = [this.#questionSeq, Date.now() + left];
    if (type === 'table') this.#takeRoom(/** @type {Room} */ (message));
    this.#listener.notice(message);
  }

  /** @param {string} charge @param {Message} [evidence] */
  accuse(charge, evidence) {
    const { round } = this.witness.game;
    if (this.serverLostMoves) return this.halt('damaged');
    if (evidence) this.events.push(evidence);
    this.link?.ask({ type: 'leave' }).catch(() => {});
    this.saved.charge = (round ? `in round ${round}, ` : '') + charge;
    this.#keepRecord();
    this.halt('cheat');
  }

  /** @param {string} code */
  halt(code, message = '') {
    if (this.stopped) return;
    this.stopped = { code, message };
    this.state = 'away';
    this.#stop.abort();
    this.#listener.changed();
  }

  /** @template {{id: string, owner?: string}} Row
   * @param {import('./storage.js').Shelf<Row>} shelf @param {Row} row */
  async #keep(shelf, row) {
    const kept = await shelf.update(row.id, (old = row) => old.owner === row.owner && row);
    if (!kept) this.halt('replaced');
    return !!kept;
  }

  async #quitGame() {
    const { seat, game, testimony } = this.witness;
    if (!seat || game.over) return;
    testimony.leaving = true;
    await this.#keepRecord();
  }

  /** @param {Room} room */
  #takeRoom(room) {
    this.room = room;
    const { people, you } = room;
    // No clock runs until the players have been there together.
    if (!this.witness.game.round && people.some(({ seat, present }) => seat && !present)) {
      this.saved.turn = undefined;
    }
    const company = listed(people.flatMap((person, i) =>
      i !== you && (person.name || person.seat) ? personName(room, i) : []));
    if (company !== this.guest.company) this.saveGuest({ company });
    this.#answerUnasked();
  }

  #answerUnasked() {
    const { asked, game, seat } = this.witness;
    if (this.state !== 'live' || !asked) return;
    const decision = this.kind.unaskedAnswer(game, seat, asked, this.room?.last_round);
    if (decision) this.answer(decision);
  }

  async #saveAndSend() {
    const request = this.witness.unconfirmed;
    const { game } = this.saved; // so that it cannot land in the next
    if (!await this.save() || !request || this.state !== 'live') return;
    this.ask({ ...request, game }).then(() => {
      this.#acknowledged = JSON.stringify(request);
    }, ({ code, message }) => {
      // It may have been sent twice, crossed with the game's end, or be due to be sent again.
      const harmless = ['out_of_turn', 'not_seated', 'lost'].includes(code);
      if (code === 'busy') this.leave(code, message);
      else if (!harmless) this.accuse(`it refused a legal move: ${message}`);
    });
  }

  /** @param {Message} message */
  #take(message) {
    if (this.stopped) return;
    const { kind, witness, saved, clocks } = this;
    const live = this.state === 'live';
    const hadBegun = kind.hasBegun(witness.game);
    const acknowledged = JSON.stringify(witness.unconfirmed) === this.#acknowledged;
    // Before the first round nothing is at stake, and the table may drop a game by itself.
    if (this.room?.lasting && !witness.game.round && message.type === 'left') {
      witness.testimony.leaving ||= message.seat === witness.seat;
    }
    let event;
    try {
      event = witness.take(message, { ...clocks.timing(live), acknowledged });
    } catch (error) {
      return this.accuse(/** @type {Error} */ (error).message, message);
    }
    if (message.seq <= this.#lastSeq) return;
    this.events.push(message);
    if (!event) return;
    const { game, seat } = witness;
    saved.doubt ||= witness.doubt;
    if (game.seq === 1 && seat && !sameTerms(game, saved)) return this.accuse(UNSEEN_TERMS);
    const begins = seat && !hadBegun && kind.hasBegun(game);
    if (begins) {
      const others = Object.keys(game.seats).map(Number)
        .filter((other) => other !== seat && game.seats[other].taken);
      saved.opponent = listed(others.map((other) => nameAt(game, other)));
      this.saveGuest({ seatId: saved.id });
    }
    if (kind.startsClock(event)) {
      clocks.noteQuestion(live);
      this.#questionSeq = game.seq;
      if (live) saved.turn = [game.seq, Date.now() + (clocks.turn ?? 0)];
      if (live || begins) this.save();
    }
    if (!live && event.seat === seat && event.reason === 'timeout') {
      this.timedOutAway = this.outage ? 'outage' : 'elsewhere';
    }
    if (game.over) this.#keepRecord();
    this.#listener.event(event, game);
    this.#answerUnasked();
  }

  #keepRecord() {
    const { game, seat } = this.witness;
    const whole = this.events.length >= (this.saved.events?.length ?? 0);
    const won = seat && this.kind.gain(game, seat);
    if (whole) Object.assign(this.saved, { events: this.events, won });
    return this.save();
  }
}
