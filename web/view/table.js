// A live table. Events are checked as they come, and shown at a pace that can be followed.
import { draw } from '../check/fair.js';
import { asks, newGame } from '../check/game.js';
import { stayConnected } from '../play/arrival.js';
import { HOME } from '../play/link.js';
import { Player } from '../play/player.js';
import { forget, newSeat, preference, update } from '../play/storage.js';
import { Board, MOVES_LISTED, sceneOf } from './board.js';
import { addChat, openChat, showBubble } from './chat.js';
import { drawControls } from './controls.js';
import { button, byId, dialog, field, fill, go, h, loadMarkup, main, speak } from './dom.js';
import { invitation } from './invitation.js';
import { connectionNote, explainStop } from './trouble.js';
import { nameAt } from './wording.js';

/** How long the next event waits for this one to be seen. @type {Record<string, number>} */
const PAUSE_MS = { rolled: 750, dealt: 650, shown: 900, acted: 450, settled: 1500 };
const LOW_CLOCK_S = 30;
const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** @implements {PlayerListener} */
class Table {
  #board = new Board();
  #game = newGame();
  /** Each with whether it has only just happened. @type {[Scene, boolean][]} */
  #queue = [];
  #timer = 0;
  /** @type {Company} */
  #company = { absent: {}, offers: {} };
  #signal;

  /** @param {SavedSeat} saved @param {AbortSignal} signal */
  constructor(saved, signal) {
    const player = (this.player = new Player(saved, this));
    this.#signal = signal;
    byId('felt').append(...this.#board.nodes, h('div', { id: 'waiting' }));
    const playing = () => player.saved.opponent && !player.witness.game.over;
    fill(byId('tools'), button('Chat', () => field('text').focus(), 'quiet small-only'),
      button('Leave', () => (playing() ? dialog('leaving').showModal() : go('')), 'quiet'));
    byId('go').onclick = () => player.leave();
    openChat((text) => player.ask({ type: 'chat', text }));
    saved.chat?.forEach(addChat);
    const ticking = setInterval(() => this.#drawClocks(), 250);
    signal.addEventListener('abort', () => {
      clearInterval(ticking);
      fill(byId('tools'));
      if (!player.saved.opponent && player.stopped?.code !== 'replaced') forget(player.saved.id);
      player.halt('left');
    });
    this.changed();
    stayConnected(player);
  }

  seated() {
    const { saved: { table, id }, watches } = this.player;
    history.replaceState(watches ? { watch: true } : { savedId: id }, '', `${HOME}t/${table}`);
    this.#queue = [];
    this.#game = newGame();
    this.#company = { absent: {}, offers: {} };
    fill(byId('moves'));
    fill(byId('waiting'));
  }

  /** @param {Message} event @param {Game} game */
  event(event, game) {
    this.#queue.push([sceneOf(event, game, this.player.saved), this.player.state === 'live']);
    this.#advanceAfter(40); // what comes together is drawn once
  }

  /** @param {Message} notice */
  notice({ type, seat, text, name, connected, ms_left: left = Infinity, count, names = [] }) {
    const { saved, witness } = this.player;
    if (type === 'chat' || type === 'watcher_chat') {
      const line = [seat ? nameAt(witness.game, seat) : `${name || 'Someone'} (watching)`, text];
      saved.chat = [...saved.chat?.slice(-50) ?? [], line];
      this.player.save();
      addChat(line);
      speak(line.join(' says '));
      if (seat) showBubble(this.#board.side(seat).node, text);
    } else if (type === 'watchers') {
      const who = names.length > 0 && `: ${names.join(', ')}`;
      fill(byId('watchers'), count > 0 && [`${count} watching`, who || '']);
    } else if (type === 'presence') {
      this.#company.absent[seat] = connected ? 0 : Date.now() + left;
      this.#company.offers[seat] &&= connected;
    } else if (type === 'warning' && seat === witness.seat) {
      speak(`${Math.round(left / 1000)} seconds left`);
    } else if (type === 'rematch') {
      this.#company.offers[seat] = true;
    }
    this.changed();
  }

  changed() {
    const { player } = this;
    const { state, saved } = player;
    if (this.#signal.aborted) return;
    if (player.stopped) return explainStop(player);
    if (state === 'away') this.#company = { absent: {}, offers: {} };
    const waiting = byId('waiting');
    const alone = !this.#game.seats[2].taken && !player.watches;
    const invites = state === 'live' && saved.seat === 1 && !saved.bot && !saved.opponent;
    if (!alone) fill(waiting);
    else if (invites && !waiting.firstChild) fill(waiting, invitation(saved));
    for (const node of this.#board.nodes) node.hidden = alone || !this.#game.seq;
    this.#drawClocks();
    drawControls(player, this.#game, this.#company, this.#board);
  }

  /** @param {number} ms */
  #advanceAfter(ms) {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#advance();
    }, ms);
  }

  #advance() {
    const { stopped, witness: { seat: me, game: latest } } = this.player;
    const queue = (this.#queue = this.#queue.slice(-MOVES_LISTED));
    while (queue.length && !this.#timer && !stopped) {
      const [[scene, fresh]] = queue.splice(0, 1);
      const recent = fresh && queue.length < 12;
      const paced = recent && !calm.matches && !document.hidden;
      this.#game = scene.game;
      if (paced || !queue.length) this.#board.draw(scene, me, paced);
      const told = this.#board.log(scene, me);
      if (recent && told) speak(`${told}.`);
      // A result stays until the player's vote, if there is to be one.
      const stays = scene.event.type === 'settled' && me && !latest.over;
      const ms = paced && !stays && PAUSE_MS[scene.event.type];
      if (ms) this.#advanceAfter(ms);
    }
    this.changed();
  }

  #drawClocks() {
    const { stopped, state, turnEnds } = this.player;
    if (stopped) return;
    for (const seat of [1, 2]) {
      const held = this.#company.absent[seat];
      const ends = Math.min(asks(this.#game, seat) ? turnEnds : Infinity, held || Infinity);
      const left = Math.ceil((ends - Date.now()) / 1000);
      const runs = state === 'live' && !this.#game.over && left > 0 && left < Infinity;
      const { clock } = this.#board.side(seat);
      fill(clock, !!held && 'away ',
        runs && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`);
      clock.classList.toggle('low', runs && left <= LOW_CLOCK_S);
    }
    const note = connectionNote(this.player);
    if (note !== byId('note').textContent) fill(byId('note'), note);
  }
}

/** @param {string} table @param {Visit} visit @param {AbortSignal} signal */
export async function showTable(table, { savedId: id }, signal) {
  const markup = await loadMarkup('view/table.html', signal);
  const saved = id ? await update(id, (old) => old && { ...old, owner: draw() })
    : newSeat({ table, name: preference('name') ?? '' });
  signal.throwIfAborted();
  if (!saved) go(table && `t/${table}`, {}, true);
  else if (saved.charge || saved.testimony?.leaving) go(`#game/${id}`, {}, true);
  else {
    fill(main, markup);
    new Table(saved, signal);
  }
}
