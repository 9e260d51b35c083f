// What a guest can do when they are not in a game: sit down, wait for a seat, or agree to the next.
import { offering, termsKey, termsName } from '../games.js';
import { join, watch } from '../play/arrival.js';
import { LOST } from '../play/link.js';
import { preference } from '../play/storage.js';
import { question } from './controls.js';
import { button, byId, fill, h, linkButton, row, showDialog, speak, submitting } from './dom.js';
import { recordLink, reviewButton } from './record.js';
import { personName } from './wording.js';

/** @typedef {import('../play/player.js').Player<GameKind>} Player */

/** The protocol's own words name fields that the screen does not have.
 * @type {Record<string, string>} */
const REFUSALS = {
  wrong_rules: 'The rules or the ante have just changed. Have another look.',
  table_full: 'Somebody has just taken that seat.',
  out_of_turn: 'The game has begun meanwhile.',
  not_seated: 'You no longer have a seat.',
};

const errorLine = () => h('p', { id: 'error', role: 'alert' });

/** @param {unknown} refusal */
function inPlainWords(refusal) {
  const { code, message } = /** @type {Message} */ (refusal);
  return REFUSALS[code] ?? message;
}

/** A button that says so if its request is refused.
 * @param {string} label @param {() => Promise<unknown>} request */
const asking = (label, request, kind = '') => button(label, () => request().catch((refusal) =>
  document.getElementById('error')?.replaceChildren(inPlainWords(refusal))), kind);

export class Seating {
  #player;
  #replay;
  /** One field for every panel, so that what is being typed outlasts a change at the table. */
  #name = h('input', {
    id: 'name', maxLength: 32, placeholder: 'Your name', ariaLabel: 'Your name',
    value: preference('name') ?? '',
  });

  /** @param {Player} player @param {() => Promise<void>} replay */
  constructor(player, replay) {
    this.#player = player;
    this.#replay = replay;
    if (player.guest.isAnother) this.#name.value = '';
    this.#name.setAttribute('autocomplete', 'nickname');
  }

  /** Tells the table a name that has been typed. */
  async giveName() {
    if (this.#takeName()) await watch(this.#player, this.#link);
  }

  /** Nothing, if the game has the say.
   * @param {Room | undefined} room @param {Game} game @param {boolean} plays
   * @returns {Panel | undefined} */
  panel(room, game, plays) {
    if (!room) return game.over && this.#panel('over', 'The game is over', '', () => [lobby()]);
    const me = room.people[room.you ?? -1];
    if (me?.seat && room.proposal && room.proposal.by !== room.you) return this.#proposal(room);
    if (plays) return;
    if (me?.place) return this.#inQueue(room, me.place);
    if (!me?.seat) return this.#watching(room);
    if (!room.playing) return this.#seated(room, game, me);
    if (this.#player.kind.hasBegun(game)) return;
    return this.#panel('alone', 'Waiting for a second player…',
      room.lasting ? 'You can switch apps to send the link' : '',
      () => [this.#changeButton(room)]);
  }

  get #link() {
    if (!this.#player.link || this.#player.state === 'away') throw LOST;
    return this.#player.link;
  }

  #takeName() {
    const name = this.#name.isConnected && this.#name.value.trim();
    if (!name) return false;
    preference('name', name);
    this.#player.guest.name = name;
    return true;
  }

  /** @param {Room} room */
  async #sitDown(room) {
    this.#takeName();
    await join(this.#player, this.#link, room, { wait: room.lasting });
  }

  /**
   * @param {string} ask @param {string} title @param {string} detail
   * @param {() => Child[]} ways The last row. @param {Partial<Panel> & {extra?: Child}} more
   * @returns {Panel}
   */
  #panel(ask, title, detail, ways, { key = '', call, extra } = {}) {
    const { kind, saved, awaySince } = this.#player;
    const played = !!saved.opponent && !!saved.events && ask !== 'alone' && ask !== 'proposal';
    const make = () => {
      const last = row(...ways());
      if (awaySince) for (const each of last.getElementsByTagName('button')) each.disabled = true;
      const lookBack = played && h('div', 'row chips', asking('Replay', this.#replay),
        reviewButton(kind, saved), recordLink(saved.game ?? '', saved.events ?? [], 'Download'));
      return [question(title, detail), extra || lookBack, errorLine(), last];
    };
    return { key: [title, detail, key, played, !awaySince].join(), ask, title, call, make };
  }

  /** @param {Room} room */
  #watching(room) {
    const me = room.people[room.you ?? -1];
    const free = room.people.filter((person) => person.seat).length < room.seats;
    const mayJoin = free || (room.lasting && !!me);
    const nameless = !(me ?? this.#player.guest).name;
    const sit = () => this.#sitDown(room);
    const introduce = async () => {
      if (!this.#name.value.trim()) throw Error('Type a name, so that the players know who it is.');
      await this.giveName();
    };
    const ways = () => {
      byId('controls').onsubmit = submitting(() => (free ? sit() : introduce())
        .catch((refusal) => Promise.reject(Error(inPlainWords(refusal)))));
      const watching = nameless && (free ? asking('Just watch', introduce)
        : h('button', '', 'Just watch'));
      const joining = free ? h('button', 'primary', 'Sit down')
        : mayJoin && asking('Wait for a seat', sit, 'primary');
      return [watching || (!joining && lobby()), joining];
    };
    const title = free ? 'A seat is free' : nameless ? 'Both seats are taken' : 'You are watching';
    const detail = termsName(room) + (!free && mayJoin ? ' · The winner stays on' : '');
    return this.#panel('join', title, detail, ways, {
      key: String(nameless), extra: nameless && this.#name,
    });
  }

  /** @param {Room} room @param {number} place */
  #inQueue(room, place) {
    return this.#panel('queue', place > 1 ? `You are number ${place} in line` : 'You are next',
      room.proposal ? `${personName(room, room.proposal.by)} proposes ${termsName(room.proposal)}`
      : 'The winner stays on. If you are away, you are passed over',
      () => [asking('Stop waiting', () => this.#player.stand())]);
  }

  /** @param {Room} room */
  #proposal(room) {
    const { by = 0, ...terms } = room.proposal ?? {};
    const player = this.#player;
    const { hook, particulars } = offering(terms);
    const told = particulars && h('p', { id: 'particulars' });
    const ways = () => {
      const agree = asking('Agree', () => player.agree(terms), 'primary');
      agree.disabled = !!particulars;
      particulars?.(terms, player).then((text) => {
        told?.replaceChildren(text);
        speak(text);
        agree.disabled = !!player.awaySince;
      }, () => {}); // the panel is made again once the server is back
      return [this.#keepButton(room), agree];
    };
    return this.#panel('proposal', `${personName(room, by)} proposes ${termsName(terms)}`,
      told ? '' : hook, ways, { call: 'New rules proposed', key: termsKey(terms), extra: told });
  }

  /** Between games. @param {Room} room @param {Game} game @param {Person} me */
  #seated(room, game, me) {
    const player = this.#player;
    const { opponent } = player.saved;
    const at = room.people.findIndex((person) => person.seat && person !== me);
    const other = room.people[at];
    const name = other && personName(room, at);
    const played = (/** @type {Person} */ { seat, name }) =>
      !!game.over && !!seat && (game.seats[seat].name ?? null) === name;
    const again = other && played(me) && played(other);
    const title = !other ? 'The other seat is free'
      : again ? `You ${me.wins} – ${other.wins} ${name}` : `You play ${name} next`;
    const detail = !other ? (opponent ? `${opponent} has got up` : '')
      : room.proposal ? `You proposed ${termsName(room.proposal)}. Waiting for ${name}…`
      : !other.present ? `${name} is away`
      : me.ready ? `Waiting for ${name}…`
      : room.ms_left ? 'Others are waiting: play in time, or lose the seat'
      : other.ready && !other.bot ? `${name} ${again ? 'wants a rematch' : 'is ready'}`
      : again ? 'Games won' : '';
    // A table that does not last is gone with its game, but its name can be opened again.
    const reopens = !room.lasting && !other?.present;
    const crowded = room.lasting && room.people.filter((person) => person.present).length > 2;
    const ways = () => {
      const play = asking(!other ? 'Wait for a player' : again ? 'Rematch' : 'Play',
        () => (reopens ? this.#sitDown(room) : player.agree()), 'primary');
      play.disabled = !!me.ready && !reopens;
      if (room.ms_left && !me.ready) play.append(h('span', { id: 'deadline', className: 'cost' }));
      return [
        crowded ? asking('Give up seat', () => player.stand()) : lobby(),
        this.#changeButton(room),
        room.proposal ? this.#keepButton(room) : play,
      ];
    };
    return this.#panel('over', title, detail, ways, {
      key: [me.ready, crowded, !room.ms_left, termsName(room)].join(),
      call: !played(me) ? 'Your seat is ready' : me.ready ? '' : 'Game over',
    });
  }

  /** Declines a proposal, or withdraws it. @param {Room} room */
  #keepButton(room) {
    return asking(`Keep ${termsName(room)}`, () => this.#player.agree());
  }

  /** @param {Room} room */
  #changeButton(room) {
    return room.lasting && asking('Change rules', async () => {
      const { TermsFields } = await import('./choices.js');
      const fields = new TermsFields(room);
      const problem = h('p', { className: 'bad', role: 'alert' });
      const alone = room.people.every((person, i) => !person.seat || person.bot || i === room.you);
      const form = showDialog('Change the rules', fields.nodes, problem,
        h('button', 'primary', alone ? 'Change' : 'Propose'));
      form.oninput = () => fill(problem);
      form.onsubmit = async (event) => {
        event.preventDefault();
        try {
          await this.#player.agree(fields.read());
          form.closest('dialog')?.close();
        } catch (refusal) {
          fill(problem, inPlainWords(refusal));
        }
      };
    });
  }
}

const lobby = () => linkButton('Lobby', './');
