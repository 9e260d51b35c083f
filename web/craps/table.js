// A live craps table. Events are checked as they come; only a roll waits, for its dice to land.
import { stayConnected } from '../play/arrival.js';
import { sleep } from '../play/link.js';
import { Player } from '../play/player.js';
import { newSeat } from '../play/storage.js';
import { bellButton, callBack } from '../view/bell.js';
import {
  button, byId, fill, go, keepAddress, loadMarkup, main, openDialog, speak,
} from '../view/dom.js';
import { guard } from '../view/presses.js';
import { explainStop } from '../view/trouble.js';
import { listed, nameAt } from '../view/wording.js';
import { Between } from './between.js';
import { Board } from './board.js';
import { Coach } from './coach.js';
import { Company } from './company.js';
import { craps } from './craps.js';
import { Dock } from './dock.js';
import { fetchEnding } from './evening.js';
import { isClosing, people, presentSeats } from './game.js';
import { calm } from './layout.js';
import { netOf } from './payouts.js';
import { showSpot } from './sheets.js';
import { Slip } from './slip.js';
import { askFacts, Stakes } from './stakes.js';
import { describeHouse, learnUsual } from './terms.js';
import { call, signed, workings } from './wording.js';

const TUMBLE_MS = 650;
/** A result stays this long if the next roll is waiting already. */
const RESULT_MS = 900;
/** Further behind than this, rolls are shown at once. */
const MOST_ROLLS_PACED = 6;
/** From the first player who is ready, to the roll. */
const BETTING_MS = 20000;
const OUTAGE_NOTED_MS = 500;
const RETRY_MS = 1000;

/** @typedef {{event: Message, game: Craps, isLive: boolean, warning: string}} Step */

/** @implements {PlayerListener} */
class Table {
  /** As far as it has been shown. @type {Craps} */
  #game;
  /** @type {Step[]} */
  #steps = [];
  #timer = 0;
  /** The roll whose dice are in the air. @type {Step | undefined} */
  #thrown;
  #firstReadyAt = 0;
  /** About the last roll. */
  #warning = '';
  /** About rolls that were never sent, until the player has seen another. */
  #gapWarning = '';
  /** They follow the house rules, which the first event gives.
   * @type {{facts: Map<string, BetFacts>, board: Board, dock?: Dock} | undefined} */
  #felt;
  #isFurnishing = false;
  #hasAskedToBring = false;
  /** @type {Promise<void> | undefined} */
  #ending;
  #ofThisGame = new AbortController();
  #player;
  #slip;
  #coach;
  #company;
  #between;
  #signal;

  /** @param {Guest} guest @param {SavedSeat} saved @param {AbortSignal} signal */
  constructor(guest, saved, signal) {
    const player = (this.#player = new Player(craps, guest, saved, this));
    this.#signal = signal;
    this.#game = this.#latest;
    this.#slip = this.#newSlip();
    this.#coach = new Coach(player, () => this.changed());
    this.#company = new Company(player, {
      ask: (request) => this.#slip.ask(request),
      practise: (system) => {
        this.#coach.begin(system, this.#latest);
        this.#felt?.dock?.hush();
        this.changed();
      },
    }, signal);
    this.#between = new Between(player, () => this.#company.invite());
    fill(byId('tools'), bellButton(), this.#company.opener,
      button('Leave', () => (player.isPlaying ? openDialog('leaving') : player.leave()), 'quiet'));
    byId('go').onclick = () => player.leave();
    const tick = () => (this.#firstReadyAt || player.awaySince) && this.#draw();
    const ticking = setInterval(tick, 250);
    // The seat is held for whoever only looks at another screen.
    signal.addEventListener('abort', () => {
      clearInterval(ticking);
      this.#ofThisGame.abort();
      fill(byId('tools'));
      if (!player.stopped) player.save();
      player.halt('elsewhere');
    });
    keepAddress(guest);
    stayConnected(player);
  }

  get #witness() {
    return /** @type {import('./witness.js').CrapsWitness} */ (this.#player.witness);
  }

  get #latest() {
    return this.#witness.game;
  }

  entered() {
    const player = this.#player;
    this.#ofThisGame.abort();
    this.#ofThisGame = new AbortController();
    this.#steps = [];
    this.#thrown = this.#felt = undefined;
    this.#hasAskedToBring = false;
    this.#game = this.#latest;
    this.#slip = this.#newSlip();
    this.#coach.advice = undefined;
    this.#company.clearRolls();
    if (!this.#signal.aborted) keepAddress(player.guest);
    // A seat that has fallen free comes with the moves of whoever had it, and a pong behind them.
    if (player.state !== 'live') return;
    player.state = 'entering';
    player.ask({ type: 'ping' }).then(() => player.goLive(), () => {});
  }

  /** @param {Message} event */
  event(event) {
    const { saved, state } = this.#player;
    const { game, seat, warning } = this.#witness;
    if (seat && (event.type === 'snapshot' || event.type === 'seated')) {
      const others = people(game).filter((other) => other !== seat);
      saved.from ??= game.seq;
      saved.ended ??= false; // until its whole record has been fetched
      saved.opponent = listed(others.map((other) => nameAt(game, other))) || saved.opponent ||
        'the house';
    }
    if (event.type === 'rolled') this.#coach.noteRoll(game);
    this.#noteClock();
    this.#steps.push({ event, game, isLive: state === 'live', warning });
    this.#advanceAfter(0);
  }

  /** @param {Message} notice */
  notice(notice) {
    if (notice.type.endsWith('chat')) this.#company.hear(notice, this.#latest);
    if (notice.type !== 'table') return;
    this.#noteClock();
    this.changed();
  }

  changed() {
    const player = this.#player;
    if (this.#signal.aborted) return;
    if (player.stopped) return void (this.#ending ??= this.#stopped());
    this.#hasAskedToBring &&= player.state === 'live';
    if (player.state === 'live' && this.#latest.seq) {
      if (!this.#felt) this.#furnish();
      else if (this.#witness.seat) this.#settleIn();
    }
    if (!player.stopped) this.#draw();
  }

  #noteClock() {
    const game = this.#latest;
    const runs = game.phase === 'bet' &&
      presentSeats(game, this.#player.room).some((seat) => game.seats[seat].ready);
    this.#firstReadyAt = runs ? this.#firstReadyAt || Date.now() : 0;
  }

  #newSlip() {
    return new Slip(this.#player, (refusal) => {
      if (this.#player.stopped) return;
      if (refusal) this.#felt?.dock?.refused(refusal);
      this.changed();
    });
  }

  async #stopped() {
    const { stopped, saved } = this.#player;
    // A seat that was given up while its player was away is not found.
    const hasEnded = stopped?.code === 'left' || stopped?.code === 'not_found';
    const evening = hasEnded && saved.arrived && await fetchEnding(saved, this.#signal);
    if (this.#signal.aborted) return;
    if (evening && evening.events) go(`#game/${saved.id}`, {}, true);
    else explainStop(this.#player, this.#signal);
  }

  async #furnish() {
    if (this.#isFurnishing) return;
    this.#isFurnishing = true;
    const [{ house }, { signal }] = [this.#latest, this.#ofThisGame];
    try {
      const [facts] = await Promise.all([askFacts(this.#player, house), learnUsual(this.#player)]);
      if (!signal.aborted) this.#lay(house, facts, signal);
    } catch (error) {
      const { code, message } = /** @type {Message} */ (error);
      if (code === 'lost' || code === 'busy') await sleep(RETRY_MS);
      else this.#player.halt(code, message);
    } finally {
      this.#isFurnishing = false;
    }
    this.changed();
  }

  /** @param {Message} house @param {Map<string, BetFacts>} facts @param {AbortSignal} signal */
  #lay(house, facts, signal) {
    const board = new Board(house, facts);
    const seat = {
      slip: this.#slip, coach: this.#coach, skip: () => this.#skip(), redraw: () => this.#draw(),
    };
    board.layout.node.onclick = ({ target }) => {
      const bet = /** @type {HTMLElement} */ (target).closest('button')?.dataset.bet;
      if (bet) showSpot(new Stakes(facts, this.#game, []), bet, 0);
    };
    board.stick.onclick = () => this.#skip() || this.#company.open('rolls');
    const dock = this.#witness.seat
      ? new Dock(seat, board.layout, facts, this.#moment(), signal) : undefined;
    this.#felt = { facts, board, dock };
    if (this.#game.last) dock?.noteRoll(this.#game.last);
    fill(byId('rail'), board.rail);
    fill(byId('cloth'), board.cloth);
    fill(byId('house-rules'), describeHouse(house));
  }

  /** Does what takes no decision: brings the usual money, and starts or consults the coach. */
  #settleIn() {
    const player = this.#player;
    const { guest, saved } = player;
    const { game, seat: me } = this.#witness;
    const { arrived, brought, taken, gone } = game.seats[me];
    if (!saved.arrived) {
      saved.arrived = arrived;
      player.save();
    }
    if (game.over || this.#witness.testimony.leaving) return;
    if (!taken || gone || arrived !== saved.arrived) return void player.leave();
    if (!brought && !game.shooters && !this.#hasAskedToBring) {
      this.#hasAskedToBring = true;
      this.#slip.ask({ type: 'bring', cents: game.bankroll });
    }
    if (guest.invites) {
      player.saveGuest({ invites: false });
      this.#company.invite();
    }
    if (game.phase !== 'bet' || !brought) return;
    if (guest.practises) {
      this.#coach.begin(guest.practises, game);
      player.saveGuest({ practises: undefined });
    }
    this.#coach.consult(game);
  }

  /** @param {number} ms */
  #advanceAfter(ms) {
    this.#timer ||= setTimeout(() => this.#advance(true), ms);
  }

  /** Shows at once what is yet to be shown. Says if a roll was. */
  #skip() {
    const wasRolling = !!this.#thrown || this.#steps.some(({ event }) => event.type === 'rolled');
    clearTimeout(this.#timer);
    this.#advance(false);
    return wasRolling;
  }

  /** @param {boolean} mayPause */
  #advance(mayPause) {
    this.#timer = 0;
    if (this.#player.stopped) return;
    const rollsWaiting = () => this.#steps.filter(({ event }) => event.type === 'rolled').length;
    const isPaced = mayPause && !calm.matches && !document.hidden && !!this.#felt &&
      rollsWaiting() <= MOST_ROLLS_PACED;
    if (this.#thrown) {
      this.#show(this.#thrown);
      this.#thrown = undefined;
      this.#draw(true);
      if (isPaced && rollsWaiting()) return this.#advanceAfter(RESULT_MS);
    }
    for (let step; (step = this.#steps.shift());) {
      if (step.event.type === 'rolled' && step.isLive && isPaced) {
        this.changed();
        this.#thrown = step;
        this.#felt?.board.throw(step.event.dice);
        return this.#advanceAfter(TUMBLE_MS);
      }
      this.#show(step);
    }
    this.changed();
  }

  /** @param {Step} step */
  #show({ event, game, isLive, warning }) {
    const { seat: me } = this.#witness;
    const { house, last } = (this.#game = game);
    const isMine = game.seats[me]?.arrived === (this.#player.saved.arrived ?? -1);
    let told = '';
    if (event.type === 'rolled' && last) {
      const results = isMine ? last.settlements[me]?.results ?? [] : [];
      const lines = isMine ? workings(last, me) : [];
      const net = results.some(({ price }) => price) ? netOf(results) : undefined;
      this.#company.logRoll(event.roll, last.dice, call(house, last), lines, net);
      this.#felt?.dock?.noteRoll(last);
      this.#warning = warning;
      if (isLive) this.#gapWarning = '';
      told = [call(house, last), ...lines, net ? `Net ${signed(net)}` : ''].join('. ');
    } else if (event.type === 'no_roll') {
      const names = listed(event.seats.map((/** @type {number} */ seat) => nameAt(game, seat)));
      told = `No roll: ${names ? `no share came from ${names}` : 'the server was restarted'}.`;
      this.#company.logRoll(event.roll, [], told, []);
      this.#warning = `${told} Your bets stand. ${warning}`;
    } else if (event.type === 'seated' && game.seats[event.seat].waits && isLive) {
      this.#felt?.dock?.say(`${nameAt(game, event.seat)} starts to bet after the next seven-out.`);
    } else if (event.seat !== me && (event.type === 'seated' || event.type === 'left')) {
      told = `${nameAt(game, event.seat)} ${event.type === 'left' ? 'leaves' : 'sits down'}.`;
    } else {
      this.#gapWarning ||= warning;
    }
    if (isLive && told) speak(told);
  }

  /** @returns {import('./dock.js').Moment} */
  #moment() {
    const [game, { seat: me, game: latest }, { state, room }] =
      [this.#game, this.#witness, this.#player];
    const isCurrent = game.round === latest.round;
    return {
      game, me, holding: isCurrent && me ? this.#slip.holding : game.seats[me] ?? { bets: [] },
      mayBet: state === 'live' && isCurrent && latest.phase === 'bet' && !isClosing(latest),
      isAlone: presentSeats(game, room).every((seat) => seat === me),
      msLeft: isCurrent && this.#firstReadyAt
        ? Math.max(0, this.#firstReadyAt + BETTING_MS - Date.now()) : undefined,
    };
  }

  #draw(hasJustLanded = false) {
    const { awaySince, room, saved, stopped } = this.#player;
    if (stopped) return;
    const isCutOff = awaySince && Date.now() - awaySince > OUTAGE_NOTED_MS;
    const note = isCutOff ? 'Lost the server. Reconnecting… Your bets stay up.'
      : this.#warning || this.#gapWarning;
    if (note !== byId('note').textContent) fill(byId('note'), note);
    if (!this.#felt || this.#thrown) return;
    const { facts, board, dock } = this.#felt;
    const now = this.#moment();
    const { game, me, holding: { bets }, mayBet, msLeft } = now;
    const plays = !!dock && game.phase !== 'unbegun' && !isClosing(game);
    const stakes = new Stakes(facts, game, bets);
    dock?.draw(now);
    board.draw({
      game, me, bets, advice: dock?.advice ?? [], isOpen: (bet) => stakes.isOpen(bet),
      results: (game.last?.seats[me]?.arrived === saved.arrived &&
        game.last?.settlements[me]?.results) || [],
    }, room, hasJustLanded);
    this.#company.draw(game, me, plays || game.phase === 'unbegun', this.#coach.name);
    if (byId('playing').hidden === plays) guard(byId(plays ? 'playing' : 'between'));
    byId('playing').hidden = !plays;
    byId('between').hidden = plays;
    if (!plays) this.#between.draw(game, me);
    const isAwaited = plays && mayBet && msLeft !== undefined && !this.#slip.isReady;
    callBack(isAwaited ? 'The dice wait for you'
      : this.#between.asksToAgree ? 'New rules proposed' : '', 'Craps');
  }
}

/** @param {Guest} guest @param {SavedSeat} saved @param {AbortSignal} signal */
export async function showTable(guest, saved, signal) {
  fill(main, await Promise.all(
    ['craps/table.html', 'craps/help.html'].map((path) => loadMarkup(path, signal))));
  // The same seat at the same game is another evening, once it has been left.
  const { events, testimony } = saved;
  const hasLeft = events && (testimony?.leaving || events.at(-1)?.type !== 'game_over');
  new Table(guest, hasLeft ? newSeat({ scripted: saved.scripted }) : saved, signal);
}
