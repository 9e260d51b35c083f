// A live table. Events are checked as they come, and shown at a pace that can be followed.
import { draw } from '../check/fair.js';
import { offering } from '../games.js';
import { stayConnected } from '../play/arrival.js';
import { HOME } from '../play/link.js';
import { Player } from '../play/player.js';
import { newSeat, preference, seats } from '../play/storage.js';
import { addChat, openChat } from './chat.js';
import { listenForKeys, question, showPanel, statusPanel } from './controls.js';
import {
  button, byId, fill, go, linkButton, loadMarkup, loadStyles, main, openDialog, row, screen, speak,
} from './dom.js';
import { Felt, MOVES_LISTED } from './felt.js';
import { invitation } from './invitation.js';
import { connectionNote, explainStop } from './trouble.js';
import { nameAt } from './wording.js';

const LOW_CLOCK_S = 30;
const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** @implements {PlayerListener} */
class Table {
  #felt;
  /** As far as it has been shown. */
  #game;
  /** Each with whether it has only just happened. @type {[Scene, boolean][]} */
  #queue = [];
  #timer = 0;
  /** @type {Company} */
  #company = { absent: {}, offers: {} };
  /** Set while the finished game is being replayed. @type {(() => void) | undefined} */
  #endReplay;
  #signal;

  /** @param {GameKind} kind @param {SavedSeat} saved @param {AbortSignal} signal */
  constructor(kind, saved, signal) {
    const player = (this.player = new Player(kind, saved, this));
    this.#signal = signal;
    this.#felt = new Felt(kind);
    this.#game = player.witness.game;
    fill(byId('tools'), button('Leave', () => screen.objects() || go(''), 'quiet'));
    screen.objects = () => {
      if (player.stopped || !player.saved.opponent || player.witness.game.over) return false;
      this.#keepAddress();
      openDialog('leaving');
      return true;
    };
    listenForKeys(signal);
    byId('go').onclick = () => player.leave();
    openChat((text) => player.ask({ type: 'chat', text }));
    saved.chat?.forEach(addChat);
    const ticking = setInterval(() => this.#drawClocks(), 250);
    signal.addEventListener('abort', () => {
      clearInterval(ticking);
      fill(byId('tools'));
      const unused = !player.saved.opponent && player.stopped?.code !== 'replaced';
      if (unused) seats.forget(player.saved.id);
      player.halt('left');
    });
    this.changed();
    stayConnected(player);
  }

  seated() {
    this.#keepAddress();
    this.#queue = [];
    this.#game = this.player.witness.game;
    this.#company = { absent: {}, offers: {} };
    fill(byId('moves'));
    fill(byId('waiting'));
  }

  /** @param {Message} event @param {Game} game */
  event(event, game) {
    const { kind, saved, state } = this.player;
    this.#queue.push([kind.scene(event, game, saved), state === 'live']);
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
    const alone = !player.kind.hasBegun(this.#game) && !player.watches;
    const invites = state === 'live' && saved.seat === 1 && !saved.bot && !saved.opponent;
    if (!alone) fill(waiting);
    else if (invites && !waiting.firstChild) fill(waiting, invitation(saved));
    byId('board').hidden = alone || !this.#game.seq;
    this.#drawClocks();
    this.#drawControls();
  }

  /** Puts the lobby behind the table in the tab's history, so that Back stays on this page, and can
   * be asked about. After a Back, puts the table in front again. */
  #keepAddress() {
    const { saved: { table, id, rules }, watches } = this.player;
    const { inner, savedId, watch } = history.state ?? {};
    const here = savedId || watch;
    if (here && !inner) history.replaceState({}, '', HOME);
    history[here && inner ? 'replaceState' : 'pushState'](
      { inner: true, rules, ...watches ? { watch: true } : { savedId: id } }, '',
      `${HOME}t/${table}`);
  }

  /** With the finished table or the opponent gone, both can still meet at a table of its name. */
  async #reopen() {
    const saved = this.player.seatForRematch();
    await seats.update(saved.id, () => saved);
    go(`t/${saved.table}`, { savedId: saved.id }, true);
  }

  #afterGame() {
    const { player } = this;
    const { absent, offers } = this.#company;
    const { seat: me, game } = player.witness;
    const lobby = linkButton('Lobby', './');
    if (!me) return [question('The game is over'), row(lobby)];
    const other = nameAt(game, 3 - me);
    const gone = absent[3 - me];
    const offer = () => player.ask({ type: 'rematch' }).catch(({ code }) => {
      if (code !== 'lost') this.#reopen();
    });
    const rematch = button('Rematch', () => (gone ? this.#reopen() : offer()), 'primary');
    rematch.disabled = !!player.awaySince || (offers[me] && !gone);
    return [
      question(`You ${player.score.join(' – ')} ${other}`,
        gone ? `${other} has left the table`
        : offers[3 - me] ? `${other} wants a rematch`
        : offers[me] ? `Waiting for ${other}…` : 'Games won'),
      row(lobby, button('Replay', () => this.#replay()), rematch),
    ];
  }

  async #replay() {
    const { startReplay } = await import('./replay.js');
    this.#endReplay = startReplay(this.#felt, this.player.saved, button('Done', () => {
      delete byId('controls').dataset.key;
      this.changed();
    }));
  }

  /** @returns {Panel} */
  #panel() {
    const { player } = this;
    const { kind, witness: { asked, seat: me, game: latest } } = player;
    const game = this.#game;
    if (!game.seq) return statusPanel('Connecting…');
    if (!kind.hasBegun(game)) return statusPanel('Waiting for a second player…');
    const stage = (/** @type {Game} */ { prompt, over }) => JSON.stringify([prompt, over]);
    const key = stage(game);
    if (key === stage(latest) && game.over) {
      const company = JSON.stringify([this.#company, !player.awaySince]);
      return { key: key + company, ask: 'over', make: () => this.#afterGame() };
    }
    // While catching up, a question may have been answered already, unless it was open before.
    const open = player.state !== 'entering' || asked === byId('controls').dataset.ask;
    const ask = key === stage(latest) && open && kind.questions[asked];
    if (!ask) return statusPanel(kind.status(game, me));
    const answer = (/** @type {Message} */ decision) => {
      byId('felt').scrollIntoView({ block: 'nearest' });
      player.answer(decision);
    };
    return { key, ask: asked, make: () => ask(game, me, answer) };
  }

  #drawControls() {
    const panel = this.#panel();
    document.title = panel.ask === 'over' ? 'Game over · dice'
      : panel.ask ? '● Your turn · dice' : `${panel.key} · dice`;
    if (panel.key !== byId('controls').dataset.key) {
      if (this.#game.over) this.#endReplay?.();
      this.#endReplay = undefined;
      fill(byId('record'));
    }
    showPanel(panel);
  }

  /** @param {number} ms */
  #advanceAfter(ms) {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#advance();
    }, ms);
  }

  #advance() {
    const { kind, stopped, witness: { seat: me, game: latest } } = this.player;
    const queue = (this.#queue = this.#queue.slice(-MOVES_LISTED));
    while (queue.length && !this.#timer && !stopped) {
      const [[scene, fresh]] = queue.splice(0, 1);
      const recent = fresh && queue.length < 12;
      const paced = recent && !calm.matches && !document.hidden;
      this.#game = scene.game;
      if (paced || !queue.length) this.#felt.draw(scene, me, paced);
      const told = this.#felt.log(scene, me);
      if (recent && told) speak(`${told}.`);
      const ms = paced && kind.pauseMs(scene, me, latest);
      if (ms) this.#advanceAfter(ms);
    }
    this.changed();
  }

  #drawClocks() {
    const { kind, stopped, state, turnEnds } = this.player;
    if (stopped) return;
    for (const seat of Object.keys(this.#game.seats).map(Number)) {
      const held = this.#company.absent[seat];
      const asked = kind.asks(this.#game, seat);
      const ends = Math.min(asked ? turnEnds : Infinity, held || Infinity);
      const left = Math.ceil((ends - Date.now()) / 1000);
      const runs = state === 'live' && !this.#game.over && left > 0 && left < Infinity;
      const clock = this.#felt.board.clock(seat);
      fill(clock, !!held && 'away ',
        runs && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`);
      clock.classList.toggle('low', runs && left <= LOW_CLOCK_S);
    }
    const note = connectionNote(this.player);
    if (note !== byId('note').textContent) fill(byId('note'), note);
  }
}

/** @param {string} table @param {Visit} visit @param {AbortSignal} signal */
export async function showTable(table, { savedId: id, rules }, signal) {
  const saved = id ? await seats.update(id, (old) => old && { ...old, owner: draw() })
    : newSeat({ table, name: preference('name') ?? '', rules });
  signal.throwIfAborted();
  if (!saved) return go(table && `t/${table}`, {}, true);
  if (saved.charge || saved.testimony?.leaving) return go(`#game/${id}`, {}, true);
  const kind = await offering(saved).load();
  const [markup] =
    await Promise.all([loadMarkup('view/table.html', signal), loadStyles(kind.styles, signal)]);
  fill(main, markup);
  new Table(kind, saved, signal);
}
