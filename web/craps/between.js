// What stands in the chips' place for whoever cannot bet: a seat, a match's start, or its result.
import { offering, termsKey, termsName } from '../games.js';
import { join } from '../play/arrival.js';
import { LOST } from '../play/link.js';
import { preference } from '../play/storage.js';
import { button, byId, fill, h, linkButton, row, speak } from '../view/dom.js';
import { guard } from '../view/presses.js';
import { counted, listed, nameAt, personName } from '../view/wording.js';
import { people, presentSeats, SEATS } from './game.js';
import { describeMatch, describeTerms } from './terms.js';
import { doubtfulRolls, money } from './wording.js';

/** @typedef {[text: string, ...ways: Child[]]} Offer */

/** @param {string} label @param {() => Promise<unknown>} request */
const asking = (label, request, kind = 'primary') =>
  button(label, () => request().catch(({ message }) => fill(byId('error'), message)), kind);

/** @param {Craps} game @param {number} me */
function verdict(game, me) {
  const /** @type {number[]} */ winners = game.over?.winners;
  if (!winners.length) return 'The game is over.';
  const verb = winners.length > 1 ? 'share' : winners[0] === me ? 'win' : 'wins';
  return `${listed(winners.map((seat) => (seat === me ? 'You' : nameAt(game, seat))))} ${verb} ` +
    'the match.';
}

export class Between {
  /** One field for every offer, so that what is being typed outlasts a change at the table. */
  #name = h('input', {
    id: 'name', maxLength: 32, placeholder: 'Your name', ariaLabel: 'Your name',
    value: preference('name') ?? '',
  });
  #text = h('p');
  #ways = row();
  #proposed = '';
  #player;
  #invite;

  /** @param {import('../play/player.js').Player} player @param {() => void} invite */
  constructor(player, invite) {
    this.#player = player;
    this.#invite = invite;
    fill(byId('between'), this.#text, h('p', { id: 'error', role: 'alert' }), this.#ways);
  }

  /** @param {Craps} game @param {number} me */
  draw(game, me) {
    const [text, ...ways] = this.#offer(game, me);
    const { proposal } = this.#player.room ?? {};
    const proposed = proposal ? termsKey(proposal) : '';
    const labels = ways.map((way) => way instanceof Node && way.textContent);
    const key = [termsKey(game), proposed, labels].join();
    if (text !== this.#text.textContent) speak((this.#text.textContent = text));
    if (key === this.#ways.dataset.key) return;
    this.#ways.dataset.key = key;
    fill(this.#ways, ...ways);
    fill(byId('error'));
    // A press that was meant for what stood here before must not answer a proposal.
    if (proposed !== this.#proposed) guard(this.#ways);
    this.#proposed = proposed;
    byId('between').classList.toggle('card', this.asksToAgree);
  }

  get asksToAgree() {
    const { room } = this.#player;
    const own = room?.people[room.you ?? -1];
    return !!room?.proposal && !!own?.seat && !own.ready;
  }

  /** @param {Craps} game @param {number} me @returns {Offer} */
  #offer(game, me) {
    const player = this.#player;
    const { room, saved } = player;
    const own = room?.people[room.you ?? -1];
    if (own?.place) {
      return [`You are number ${own.place} in line for a seat.`,
        asking('Stop waiting', () => player.stand())];
    }
    if (!own?.seat) return this.#offerSeat(game);
    if (room?.proposal) return this.#offerProposal(room, room.proposal);
    if (game.over) {
      const result = [verdict(game, me), ...doubtfulRolls(player.witness.testimony)].join(' ');
      return [result + (own.ready ? ' Waiting for the others…' : ''),
        !!saved.arrived && linkButton('Review', `./#game/${saved.id}`),
        !own.ready && asking('Play again', () => player.agree())];
    }
    if (game.phase !== 'unbegun') return ['No more bets. The dice roll on until all are decided.'];
    if (!game.shooters) return ['Bringing your money…'];
    const [starter = me] = presentSeats(game, room)
      .sort((a, b) => game.seats[a].arrived - game.seats[b].arrived);
    if (starter !== me) {
      return [`${describeMatch(game)} Waiting for ${nameAt(game, starter)} to start it.`];
    }
    return [describeMatch(game), button('Invite', this.#invite),
      asking('Start the match', () => player.ask({ type: 'start' }))];
  }

  /** @param {Room} room @param {Terms & {by: number}} proposal @returns {Offer} */
  #offerProposal(room, proposal) {
    const player = this.#player;
    const decline = (/** @type {string} */ label) => asking(label, () => player.agree(), '');
    if (!this.asksToAgree) {
      return [`You have agreed to ${termsName(proposal)}. Waiting for the others…`,
        decline('Withdraw')];
    }
    const particulars =
      proposal.rules === 'craps' ? describeTerms(proposal) : offering(proposal).hook;
    return [`${personName(room, proposal.by)} proposes ${termsName(proposal)}. ${particulars}`,
      decline('Decline'), asking('Agree', () => player.agree(proposal))];
  }

  /** @param {Craps} game @returns {Offer} */
  #offerSeat(game) {
    const hasRoom = SEATS.some((seat) => !game.seats[seat].taken || game.seats[seat].rival);
    const isOpen = game.over || (hasRoom && (!game.shooters || game.phase === 'unbegun'));
    const text = game.shooters ? (game.over ? verdict(game, 0) : describeMatch(game))
      : `${game.over ? 'Nobody is' : counted(people(game).length, 'player')} at the table. ` +
        `You get ${money(game.bankroll)} in play money.`;
    return [text, !this.#player.guest.name && this.#name,
      asking(isOpen ? 'Sit down' : 'Wait for a seat', () => this.#sitDown())];
  }

  /** Under the terms that are on show. */
  async #sitDown() {
    const player = this.#player;
    if (this.#name.isConnected) preference('name', (player.guest.name = this.#name.value.trim()));
    if (!player.link) throw LOST;
    await join(player, player.link, player.witness.game, { wait: true });
  }
}
