// A seat at a game, or a watcher's place. It has every event checked, and saves each move before
// sending it.
import { sameTerms } from '../games.js';
import { nameAt, listed } from '../view/wording.js';
import { fetchEvents, LOST } from './link.js';
import { newSeat, seats } from './storage.js';
import { Clocks } from './timeouts.js';

export class Player {
  /** @type {'away' | 'entering' | 'live'} */
  state = 'away';
  /** Why play has stopped: an error of the protocol, "cheat", "replaced" or "left".
   * @type {Message | undefined} */
  stopped;
  /** @type {import('./link.js').Link | undefined} */
  link;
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
  #questionSeq = 0;
  /** The last move that the server said it had. */
  #acknowledged = '';
  #stop = new AbortController();
  signal = this.#stop.signal;
  #listener;

  /** @param {GameKind} kind @param {SavedSeat} saved @param {PlayerListener} listener */
  constructor(kind, saved, listener) {
    this.kind = kind;
    this.saved = saved;
    this.watches = !saved.owner;
    this.witness = kind.createWitness(saved.seat ?? 0, saved.scripted, saved.testimony);
    this.#listener = listener;
  }

  /** Games won, this one included once it is over. */
  get score() {
    const { won = 0, score: [mine, theirs] } = this.saved;
    return [mine + Number(won > 0), theirs + Number(won < 0)];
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
    return this.state === 'live' && this.link ? this.link.ask(request) : Promise.reject(LOST);
  }

  async leave(code = 'left', message = '') {
    this.witness.testimony.leaving = true;
    await this.#keepRecord();
    try {
      await this.ask({ type: 'leave' });
      const last = await fetchEvents(this, this.saved.game, this.events.length);
      for (const event of last) if (event.seq > this.events.length) this.#take(event);
    } catch {
      // Out of reach, the seat's clock ends the game instead.
    }
    await this.#keepRecord();
    this.halt(code, message);
  }

  /** Resolves once all is on disk, to false if another tab has the seat now. */
  async save() {
    if (this.watches) return true;
    this.witness.vouch();
    const copy = structuredClone({ ...this.saved, testimony: this.witness.testimony });
    const kept = await seats.update(copy.id, (old = copy) => old.owner === copy.owner && copy);
    if (!kept) this.halt('replaced');
    return !!kept;
  }

  seatForRematch() {
    const { table, name, bot, owner, scripted, chat, rules, ante } = this.saved;
    return newSeat({ table, name, bot, owner, scripted, chat, rules, ante, score: this.score });
  }

  /** Begins a game. @param {Message} place */
  sit({ table, game, seat, token }) {
    Object.assign(this.saved, { table, game, seat, token });
    this.witness = this.kind.createWitness(seat ?? 0, this.saved.scripted);
    this.events = [];
    this.timedOutAway = '';
    this.save();
    this.#listener.seated();
  }

  goLive() {
    this.state = 'live';
    this.awaySince = 0;
    this.outage = false;
    this.serverLostMoves = false;
    this.clocks.heardAt = this.link?.heardAt ?? 0;
    if (this.witness.unconfirmed) this.#saveAndSend();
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
    if (type === 'warning') this.saved.turn = [this.#questionSeq, Date.now() + left];
    if (type !== 'rematched' || !this.witness.game.over) return this.#listener.notice(message);
    this.saved = { ...this.seatForRematch(), rematch: true };
    this.sit(message);
  }

  /** @param {string} charge @param {Message} [evidence] */
  accuse(charge, evidence) {
    const { game: { round, seq }, testimony } = this.witness;
    // A watcher asks by the table's name, which another game may honestly have by now.
    if (this.watches && seq < testimony.seq) return this.halt('not_found');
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

  #answerUnasked() {
    const { asked, game, seat } = this.witness;
    const decision = this.state === 'live' && asked && this.kind.unaskedAnswer(game, seat, asked);
    if (decision) this.answer(decision);
  }

  async #saveAndSend() {
    const request = this.witness.unconfirmed;
    if (!await this.save() || !request) return;
    this.ask(request).then(() => {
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
    let event;
    try {
      event = witness.take(message, { ...clocks.timing(live), acknowledged });
    } catch (error) {
      return this.accuse(/** @type {Error} */ (error).message, message);
    }
    if (message.seq <= this.events.length) return;
    this.events.push(message);
    if (!event) return;
    const { game, seat } = witness;
    saved.doubt ||= witness.doubt;
    if (game.seq === 1 && (seat === 1 || (seat && saved.rematch)) && !sameTerms(game, saved)) {
      return this.accuse("the table's rules or ante are not the ones that you asked for");
    }
    const filled = !hadBegun && kind.hasBegun(game);
    if (filled && seat) {
      const others = Object.keys(game.seats).map(Number)
        .filter((other) => other !== seat && game.seats[other].taken);
      const opponent = listed(others.map((other) => nameAt(game, other)));
      Object.assign(saved, { opponent, rules: game.rules, ante: game.ante });
    }
    if (kind.startsClock(event)) {
      clocks.noteQuestion(live);
      this.#questionSeq = game.seq;
      if (live) saved.turn = [game.seq, Date.now() + (clocks.turn ?? 0)];
      if (live || filled) this.save();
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
