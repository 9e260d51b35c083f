// A player's requests on their way to the dealer, one at a time. A chip shows as soon as it is
// asked for, and goes if it is refused.
import { costOf, wealth, withChanges } from './payouts.js';

const TOO_LATE = { code: 'out_of_turn', message: 'Too late: the bets had closed.' };

export class Slip {
  /** @type {Stake[][]} */
  #waiting = [];
  /** The felt before each change since the last roll. @type {Stake[][]} */
  #before = [];
  #roll = 0;
  #readyRoll = 0;
  #refusals = 0;
  /** @type {Promise<unknown>} */
  #lastSent = Promise.resolve();
  #player;
  #answered;

  /** @param {import('../play/player.js').Player} player
   * @param {(refusal?: Message) => void} answered */
  constructor(player, answered) {
    this.#player = player;
    this.#answered = answered;
  }

  get #witness() {
    return /** @type {import('./witness.js').CrapsWitness} */ (this.#player.witness);
  }

  /** As they will be if the dealer takes every change. @returns {Holding} */
  get holding() {
    const { game: { house, seats, round }, seat } = this.#witness;
    const waiting = round === this.#roll ? this.#waiting : [];
    const bets =
      waiting.reduce((felt, changes) => withChanges(house, felt, changes), seats[seat].bets);
    return { bets, cash: wealth(seats[seat]) - costOf(bets) };
  }

  get isReady() {
    const { game: { seats, round }, seat } = this.#witness;
    return this.#readyRoll === round || (!!seats[seat].ready && !this.#waiting.length);
  }

  /** The felt that Undo would bring back, if any. */
  get undoes() {
    return this.#roll === this.#witness.game.round ? this.#before.at(-1) : undefined;
  }

  /** @param {Stake[]} changes */
  async change(changes, isUndo = false) {
    const { round: roll } = this.#witness.game;
    if (roll !== this.#roll) [this.#roll, this.#before, this.#waiting] = [roll, [], []];
    const before = this.holding.bets;
    if (isUndo) this.#before.pop();
    else this.#before.push(before);
    this.#readyRoll = 0;
    this.#waiting.push(changes);
    const refusal = await this.#inTurn(() => this.#bet(roll, changes));
    this.#waiting = this.#waiting.filter((each) => each !== changes);
    if (refusal) this.#before = this.#before.filter((each) => each !== before);
    this.#answered(refusal);
  }

  /** No roll is asked for without a bet that was meant to be in it. */
  async ready() {
    const [roll, refusals] = [this.#witness.game.round, this.#refusals];
    this.#readyRoll = roll;
    const refusal = await this.#inTurn(async () => {
      if (refusals === this.#refusals) await this.#send({ type: 'ready', roll });
      await this.#player.ask({ type: 'ping' }); // the pong comes behind the event
    });
    if (this.#readyRoll === roll) this.#readyRoll = 0;
    this.#answered(refusal?.code === TOO_LATE.code ? undefined : refusal);
  }

  /** Any other request of the seat's. @param {Message} request */
  async ask(request) {
    this.#answered(await this.#inTurn(() => this.#send(request)));
  }

  /** Gives the refusal, if there is one.
   * @param {() => Promise<unknown>} job @returns {Promise<Message | undefined>} */
  #inTurn(job) {
    return (this.#lastSent = this.#lastSent.then(job).then(() => undefined, (refusal) => {
      this.#refusals++;
      return refusal;
    }));
  }

  /** @param {Message} request */
  async #send(request) {
    this.#witness.intend(request);
    const { game } = this.#player.saved;
    if (await this.#player.save()) await this.#player.ask({ ...request, game });
  }

  /** @param {number} roll @param {Stake[]} bets */
  async #bet(roll, bets) {
    const { game, testimony } = this.#witness;
    if (game.round !== roll || game.phase !== 'bet') throw TOO_LATE;
    await this.#send({ type: 'bet', roll, bets })
      .catch((refusal) => Promise.reject(refusal.code === TOO_LATE.code ? TOO_LATE : refusal));
    if (testimony.wanted) testimony.wanted.accepted = true;
    if (!this.#witness.hasWantedFelt) await this.#player.ask({ type: 'ping' });
  }
}
