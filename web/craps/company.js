// Beside the table, or over it on a phone: the players, rivals and coach, the rolls, and the chat.
import { LOST } from '../play/link.js';
import { Chat } from '../view/chat.js';
import { button, byId, die, fill, h, showDialog } from '../view/dom.js';
import { invitation } from '../view/sharing.js';
import { counted, nameAt } from '../view/wording.js';
import { inOrder, result, standing } from './board.js';
import { gainOf, SEATS, takenSeats } from './game.js';
import { costOf, wealth } from './payouts.js';
import { pickSystem } from './sheets.js';
import { doubtfulRolls, money } from './wording.js';

const ROLLS_LISTED = 200;
const CHAT_SHOWN_MS = 5000;
const NAME_MAX = 32;

export class Company {
  opener = button('Chat', () => this.open('talk'), 'quiet narrow-only');
  #lastRoll = 0;
  #isPicking = false;
  #drawn = '';
  #chatTimer = 0;
  #chat;
  #player;
  #seat;
  #signal;

  /** @param {import('../play/player.js').Player} player
   * @param {{ask(request: Message): void, practise(system: System): void}} seat
   * @param {AbortSignal} signal */
  constructor(player, seat, signal) {
    this.#player = player;
    this.#seat = seat;
    this.#signal = signal;
    this.#chat = new Chat((text) => player.ask({ type: 'chat', text }));
    byId('everyone').onclick = () => this.open('players');
    byId('heard').onclick = () => this.open('talk');
  }

  /** Lifts a part into a dialog, unless it is on the screen already. @param {string} id */
  open(id) {
    const part = byId(id);
    if (id === 'talk') {
      this.opener.classList.remove('unread');
      byId('heard').hidden = true;
    }
    if (part.offsetParent) return part.querySelector('ol')?.focus();
    const [home, next] = [part.parentNode, part.nextSibling];
    showDialog(part.ariaLabel ?? '', part).closest('dialog')
      ?.addEventListener('close', () => home?.insertBefore(part, next));
  }

  invite() {
    showDialog('Invite friends', h('div', 'felt', invitation(this.#player.guest.table)));
  }

  /** @param {Message} notice @param {Craps} game */
  hear(notice, game) {
    const last = byId('chat').lastChild;
    this.#chat.hear(notice, game);
    const line = byId('chat').lastChild;
    if (notice.earlier || notice.you || byId('talk').offsetParent || line === last) return;
    this.opener.classList.add('unread');
    fill(byId('heard'), [...line?.cloneNode(true).childNodes ?? []]);
    byId('heard').hidden = false;
    clearTimeout(this.#chatTimer);
    const heard = byId('heard');
    this.#chatTimer = setTimeout(() => (heard.hidden = true), CHAT_SHOWN_MS);
  }

  clearRolls() {
    this.#lastRoll = 0;
    fill(byId('roll-list'));
  }

  /** @param {number} roll @param {number[]} dice None, if it was void. @param {string} call
   * @param {string[]} workings @param {number} [net] */
  logRoll(roll, dice, call, workings, net) {
    if (roll <= this.#lastRoll) return;
    this.#lastRoll = roll;
    const list = byId('roll-list');
    list.prepend(h('li', '', h('span', { className: 'pair', ariaHidden: 'true' }, dice.map(die)),
      h('b', '', call), net !== undefined && result(net),
      workings.map((line) => h('small', '', line))));
    if (list.childElementCount > ROLLS_LISTED) list.lastChild?.remove();
  }

  /** @param {Craps} game @param {number} me @param {boolean} isOpen To rivals and a coach.
   * @param {string} coached */
  draw(game, me, isOpen, coached) {
    const { room, witness } = this.#player;
    fill(byId('verified'), [
      game.scripted ? 'Scripted dice.' : `✓ ${counted(game.verified, 'roll')} checked.`,
      ...doubtfulRolls(witness.testimony)].join(' '));
    const rows = inOrder(game).map((seat) => {
      const held = game.seats[seat];
      const about = [...standing(game, seat, room),
        game.shooters ? `has ${money(wealth(held))}` : `bets ${money(costOf(held.bets))}`];
      const dismiss = !!me && held.rival && !held.gone && isOpen &&
        button('Remove', () => this.#seat.ask({ type: 'dismiss', seat }), 'quiet');
      const name = h('b', '', nameAt(game, seat), seat === me && ' (you)');
      return h('li', `seat-${seat}`, h('span', '', name, h('small', '', about.join(' · '))),
        dismiss, result(gainOf(held)));
    });
    const watchers = (room?.watchers ?? 0) +
      (room?.people.filter(({ seat, present }) => present && !seat).length ?? 0);
    const key = [rows.map((row) => row.textContent), watchers, me, isOpen, coached].join();
    if (key === this.#drawn) return;
    this.#drawn = key;
    fill(byId('player-list'), rows, watchers > 0 && h('li', 'soft', `${watchers} watching`));
    const seated = takenSeats(game).length;
    const mayAdd = !!me && isOpen && (!game.shooters || game.phase === 'unbegun');
    const ways = () => [
      button('Invite', () => this.#instead(() => this.invite())),
      mayAdd && seated < SEATS.length && button('Add a rival', () => this.#addRival()),
      !!me && isOpen && (coached
        ? button('End coach', () => this.#instead(() =>
          this.#seat.practise({ name: coached, text: '' })))
        : button('Get a coach', () => this.#addCoach())),
    ];
    const waysKey = [mayAdd, seated < SEATS.length, seated > 1, isOpen, me, coached].join();
    if (waysKey === byId('offers').dataset.key) return;
    byId('offers').dataset.key = waysKey;
    fill(byId('offers'), ...ways());
    // Alone, the place of the other players is free for the ways to get some.
    const isAlone = !!me && seated === 1;
    fill(byId('lonely'), ...isAlone ? ways() : []);
    byId('seated').hidden = isAlone;
  }

  /** Closes the dialog that the players are in, if they are. @param {() => unknown} act */
  #instead(act) {
    byId('players').closest('dialog')?.close();
    act();
  }

  /** The list has to be fetched, and a second press meanwhile must not open it twice.
   * @param {string} title @param {string} about @param {(system: System) => void} pick */
  #offerSystems(title, about, pick) {
    if (this.#isPicking) return;
    this.#isPicking = true;
    this.#instead(() => pickSystem(title, about, pick, this.#signal)
      .catch(() => this.#signal.aborted || showDialog(title, h('p', '', LOST.message)))
      .finally(() => (this.#isPicking = false)));
  }

  #addRival() {
    this.#offerSystems('Add a rival',
      'It plays a system on the same dice as you. In mid-hand, it waits for the seven-out.',
      ({ name, text }) => this.#seat.ask({ type: 'rival', name: name.slice(0, NAME_MAX), text }));
  }

  #addCoach() {
    this.#offerSystems('Get a coach',
      'Before each roll, the felt shows what this system would bet.', this.#seat.practise);
  }
}
