// The coach: what a system would bet next, from the player's own felt. The server runs the system.
import { playedRoll } from './evening.js';
import { wealth } from './payouts.js';

/** Every request carries all the rolls, so a system begins afresh after this many, as it does
 * after any that were missed. */
const MOST_ROLLS = 2000;

export class Coach {
  /** What it wants for the coming roll, and which bets are its concern, once the server has said.
   * @type {{roll: number, bets: Stake[], concerns: string[], stopped?: boolean, fault?: string}
   *   | undefined} */
  advice;
  #asking = false;
  #player;
  #advised;

  /** @param {import('../play/player.js').Player} player @param {() => void} advised */
  constructor(player, advised) {
    this.#player = player;
    this.#advised = advised;
  }

  get name() {
    const { coaching } = this.#player.saved;
    return coaching?.text ? coaching.name : '';
  }

  /** A felt with the advice taken. The player's other bets are their own affair.
   * @param {Stake[]} felt */
  followed(felt) {
    const { bets = [], concerns = [] } = this.advice ?? {};
    return [...felt.filter(({ bet }) => !concerns.includes(bet)),
      ...bets.filter(({ bet }) => concerns.includes(bet))];
  }

  /** @param {System} system With no text, to stop. @param {Craps} game */
  begin({ name, text }, game) {
    const { saved, witness: { seat } } = this.#player;
    const { bets, cash } = game.seats[seat];
    const departures = saved.coaching?.departures ?? 0;
    saved.coaching = {
      name, text, point: game.markers.point, opening: { bets, cash }, rollsBefore: game.rollsMade,
      rolls: [], departures, earlierDepartures: departures,
    };
    this.advice = undefined;
    this.#player.save();
  }

  /** For every roll, even one that is sent again. @param {Craps} game Just after it. */
  noteRoll(game) {
    const { saved: { coaching }, witness: { seat } } = this.#player;
    if (!coaching?.text || !game.last) return;
    const due = coaching.rollsBefore + coaching.rolls.length + 1;
    if (game.rollsMade === due) coaching.rolls.push(playedRoll(game.last, seat));
  }

  /** Asks about the coming roll, unless it has been. @param {Craps} game */
  async consult(game) {
    const { house, round: roll, rollsMade } = game;
    const { coaching } = this.#player.saved;
    if (!coaching?.text || this.#asking || this.advice?.roll === roll) return;
    const { text, point, opening, rolls, rollsBefore } = coaching;
    if (rollsBefore + rolls.length !== rollsMade || rolls.length > MOST_ROLLS) {
      this.begin(coaching, game);
      return this.#advised();
    }
    this.#asking = true;
    try {
      const { bets, concerns, stopped, departures } = await this.#player.ask({
        type: 'coach', text, house, point: point || undefined, opening, rolls,
        bankroll: wealth(opening),
      });
      coaching.departures = coaching.earlierDepartures + departures;
      this.advice = { roll, bets, concerns, stopped };
    } catch (error) {
      const { code, message } = /** @type {Message} */ (error);
      this.advice = code === 'lost' ? undefined : { roll, bets: [], concerns: [], fault: message };
    }
    this.#asking = false;
    if (coaching !== this.#player.saved.coaching) this.advice = undefined;
    this.#advised();
  }
}
