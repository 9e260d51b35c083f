// A table: the game on show, the people and their talk. Events are checked as they come, and shown
// at a pace that can be followed.
import { draw } from '../check/fair.js';
import { offering, termsName } from '../games.js';
import { stayConnected } from '../play/arrival.js';
import { Player } from '../play/player.js';
import { guests, markOpen, newSeat, seats } from '../play/storage.js';
import { bellButton, callBack } from './bell.js';
import { Chat } from './chat.js';
import { drawCompany, showPeople } from './company.js';
import { listenForKeys, showPanel, statusPanel } from './controls.js';
import {
  button, byId, die, fill, go, h, keepAddress, loadMarkup, loadStyles, main, openDialog, screen,
  showDialog, speak,
} from './dom.js';
import { Felt, MOVES_LISTED } from './felt.js';
import { Seating } from './seating.js';
import { connectionNote, explainStop } from './trouble.js';
import { clockTime, personName } from './wording.js';

const LOW_CLOCK_S = 30;
/** A result stays this long though the next game has begun, unless the player moves on. */
const RESULT_MS = 2500;
const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {string} table @param {string} [heading] */
const invitation = async (table, heading) =>
  (await import('./sharing.js')).invitation(table, heading);

/** @implements {PlayerListener} */
class Table {
  // As far as they have been shown:
  #game;
  #saved;
  /** @type {Room | undefined} */
  #room;
  #resultStaysUntil = 0;

  /** What is yet to be shown. Each step gives how long the next must wait.
   * @type {(() => number | void)[]} */
  #steps = [];
  #timer = 0;
  /** Until when each seat is held, or 0 if it need not be. @type {Record<number, number>} */
  #heldUntil = {};
  /** Set while the finished game is being replayed. @type {(() => void) | undefined} */
  #endReplay;
  #player;
  #felt;
  #chat;
  #seating;
  #signal;

  /** @param {GameKind} kind @param {Guest} guest @param {SavedSeat} saved
   * @param {AbortSignal} signal */
  constructor(kind, guest, saved, signal) {
    const player = (this.#player = new Player(kind, guest, saved, this));
    this.#signal = signal;
    this.#game = player.witness.game;
    this.#saved = saved;
    this.#felt = new Felt(kind);
    this.#seating = new Seating(player, () => this.#replay());
    this.#chat = new Chat(async (text) => {
      await this.#seating.giveName();
      await player.ask({ type: 'chat', text });
    });
    saved.chat?.forEach(([who, text]) => this.#chat.add(who, text));
    this.#offerTools();
    listenForKeys(signal);
    byId('controls').onclick = () => void (this.#resultStaysUntil = 0);
    const ticking = setInterval(() => this.#drawClocks(), 250);
    signal.addEventListener('abort', () => {
      clearInterval(ticking);
      fill(byId('tools'));
      if (!player.stopped) player.leave();
    });
    keepAddress(guest);
    this.changed();
    stayConnected(player);
  }

  entered() {
    const { witness: { game }, saved, state } = this.#player;
    if (state !== 'live') this.#steps = [];
    else this.#later(() => (document.hidden ? 0 : this.#resultStaysUntil - Date.now()));
    this.#later(() => {
      this.#game = game;
      this.#saved = saved;
      this.#endReplay = undefined;
      fill(byId('moves'));
    });
    this.#heldUntil = {};
    if (!this.#signal.aborted) keepAddress(this.#player.guest);
  }

  /** @param {Message} event @param {Game} game */
  event(event, game) {
    const { kind, saved, state } = this.#player;
    const scene = kind.scene(event, game, saved);
    this.#later(() => this.#show(scene, state === 'live'));
  }

  /** @param {Message} notice */
  notice(notice) {
    const { type, seat, connected, ms_left: left = Infinity } = notice;
    if (type === 'chat' || type === 'watcher_chat') {
      this.#chat.hear(notice, this.#game);
    } else if (type === 'table') {
      notice.endsAt = Date.now() + left;
      // In its turn, or the standings would tell a result before the dice had.
      this.#later(() => drawCompany((this.#room = /** @type {Room} */ (notice))));
    } else if (type === 'presence') {
      this.#heldUntil[seat] = connected ? 0 : Date.now() + left;
    } else if (type === 'warning' && seat === this.#me) {
      speak(`${Math.round(left / 1000)} seconds left`);
    }
  }

  changed() {
    const player = this.#player;
    if (this.#signal.aborted) return;
    if (player.stopped) return explainStop(player, this.#signal);
    if (player.state === 'away') this.#heldUntil = {};
    this.#drawWaiting();
    this.#drawClocks();
    const panel = this.#panel();
    callBack(panel.call ?? '', panel.title ?? panel.key);
    if (panel.key !== byId('controls').dataset.key) {
      this.#endReplay?.();
      this.#endReplay = undefined;
      fill(byId('record'));
    }
    showPanel(panel);
  }

  get #me() {
    return this.#saved.seat ?? 0;
  }

  #offerTools() {
    const player = this.#player;
    const { guest } = player;
    const invite = async () => guest.table &&
      showDialog('Invite friends', h('div', 'felt', await invitation(guest.table)));
    fill(byId('tools'), bellButton(), button('Invite', invite, 'quiet'),
      button('Leave', () => screen.objects() || go(''), 'quiet'));
    const stand = () => player.stand().catch(({ message }) => this.#chat.add('Not done:', message));
    screen.objects = () => {
      if (player.stopped || !player.isPlaying) return false;
      keepAddress(guest);
      byId('stand').hidden = !player.room?.lasting;
      openDialog('leaving');
      return true;
    };
    byId('go').onclick = () => player.leave();
    byId('stand').onclick = stand;
    byId('everyone').onclick = () =>
      this.#room && showPeople(this.#room, () => screen.objects() || stand());
  }

  /** @param {() => number | void} step */
  #later(step) {
    this.#steps.push(step);
    this.#advanceAfter(40); // what comes together is drawn once
  }

  /** @param {number} ms */
  #advanceAfter(ms) {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      while (this.#steps.length && !this.#timer && !this.#signal.aborted && !this.#player.stopped) {
        const pause = this.#steps.shift()?.() ?? 0;
        if (pause > 0) this.#advanceAfter(pause);
      }
      if (!this.#player.stopped) this.changed();
    }, ms);
  }

  /** @param {Scene} scene @param {boolean} fresh Whether it has only just happened. */
  #show(scene, fresh) {
    const { kind, witness: { game: latest } } = this.#player;
    const [me, behind] = [this.#me, this.#steps.length];
    this.#game = scene.game;
    if (behind > MOVES_LISTED) return;
    const recent = fresh && behind < 12;
    const paced = recent && !calm.matches && !document.hidden;
    if (behind < 12 || scene.game === latest) this.#felt.draw(scene, me, paced);
    const told = this.#felt.log(scene, me);
    if (recent && told) speak(`${told}.`);
    const ended = recent && scene.game.over && scene.game.round;
    if (ended) this.#resultStaysUntil = Date.now() + RESULT_MS;
    if (paced) return kind.pauseMs(scene, me, latest);
  }

  async #replay() {
    const { startReplay } = await import('./replay.js');
    this.#endReplay = startReplay(this.#felt, this.#player.saved, button('Done', () => {
      delete byId('controls').dataset.key;
      this.changed();
    }));
  }

  /** @returns {Panel} */
  #panel() {
    const player = this.#player;
    const { kind, witness: { asked, game: latest } } = player;
    const [game, me, saved] = [this.#game, this.#me, this.#saved];
    const plays = !!me && kind.hasBegun(game) && !game.over && !game.seats[me].gone;
    const between = this.#seating.panel(this.#room, game, plays);
    if (between) return between;
    if (!game.seq) return statusPanel('Connecting…');
    if (!kind.hasBegun(game)) return statusPanel('Waiting for a second player…');
    const stage = (/** @type {Game} */ { prompt, over }) => JSON.stringify([prompt, over]);
    // While catching up, a question may have been answered already, unless it was open before.
    const open = player.state !== 'entering' || asked === byId('controls').dataset.ask;
    const current = saved === player.saved && stage(game) === stage(latest);
    const ask = plays && current && open && kind.questions[asked];
    if (!ask) return statusPanel(kind.status(game, me));
    const answer = (/** @type {Message} */ decision) => {
      byId('felt').scrollIntoView({ block: 'nearest' });
      if (saved === player.saved) player.answer(decision);
    };
    const key = saved.game + stage(game);
    return { key, ask: asked, call: 'Your turn', make: () => ask(game, me, answer) };
  }

  /** Until a game begins, the felt has the link for one who is seated, and a welcome for others. */
  async #drawWaiting() {
    const { kind, guest } = this.#player;
    const [room, waiting] = [this.#room, byId('waiting')];
    const begun = kind.hasBegun(this.#game);
    byId('board').hidden = byId('verified').hidden = !begun;
    if (begun || !room) {
      delete waiting.dataset.key;
      return fill(waiting);
    }
    const host = room.people.findIndex((person) => person.seat);
    const invites = !!room.people[room.you ?? -1]?.seat;
    const heading = invites ? (guest.anyTable ? 'Waiting for a player' : 'Invite a friend')
      : host < 0 ? 'Nobody is playing' : `${personName(room, host)} is waiting for you`;
    fill(byId('heading'), termsName(room));
    const key = heading + termsName(room);
    if (waiting.dataset.key === key) return;
    waiting.dataset.key = key;
    const contents = invites ? await invitation(room.table, heading) : h('div', 'welcome',
      h('div', { className: 'hand', ariaHidden: 'true' }, die(6), die(3)),
      h('h2', '', heading), h('p', '', h('b', '', termsName(room), '. '), offering(room).hook));
    if (waiting.dataset.key === key) fill(waiting, contents);
  }

  #drawClocks() {
    const { kind, stopped, state, turnEnds } = this.#player;
    if (stopped) return;
    const [game, room] = [this.#game, this.#room];
    for (const seat of Object.keys(game.seats).map(Number)) {
      const held = this.#heldUntil[seat];
      const away = !game.over && !game.seats[seat].gone &&
        (held || room?.people.some((person) => person.seat === seat && !person.present));
      const ends = Math.min(kind.asks(game, seat) ? turnEnds : Infinity, held || Infinity);
      const left = ends - Date.now();
      const runs = state === 'live' && !game.over && left > 0 && left < Infinity;
      const clock = this.#felt.board.clock(seat);
      fill(clock, !!away && 'away ', runs && clockTime(left));
      clock.classList.toggle('low', runs && left <= LOW_CLOCK_S * 1000);
    }
    document.getElementById('deadline')?.replaceChildren(
      clockTime(Math.max((room?.endsAt ?? 0) - Date.now(), 0)));
    const note = connectionNote(this.#player);
    if (note !== byId('note').textContent) fill(byId('note'), note);
  }
}

/** Makes this tab the one that is the guest, and takes the seat at their last game with it.
 * @param {string} table @param {string} id @param {AbortSignal} signal */
export async function showTable(table, id, signal) {
  const owner = draw();
  const claim = (/** @type {any} */ old) => old && { ...old, owner };
  const guest = await guests.update(id, claim);
  const last = guest?.seatId ? await seats.update(guest.seatId, claim) : undefined;
  signal.throwIfAborted();
  if (!guest) return go(table && `t/${table}`, {}, true);
  markOpen(guest, signal);
  const saved = last && !last.charge ? last : newSeat({});
  const kind = await offering(guest).load();
  if ('showTable' in kind) return kind.showTable(guest, saved, signal);
  const [markup] =
    await Promise.all([loadMarkup('view/table.html', signal), loadStyles(kind.styles, signal)]);
  fill(main, markup);
  new Table(kind, guest, saved, signal);
}
