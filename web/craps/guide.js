// What to do next: a first-timer is walked through one pass-line bet.
import { preference } from '../play/storage.js';
import { stakeOn } from './payouts.js';

/** Whoever has played this long on other bets knows their way. */
const MOST_ROLLS_UNGUIDED = 8;

export class Guide {
  isOn = !preference('craps-guided');
  #rollsUnguided = 0;
  /** How the first bet came out, until the next roll. */
  #ending = '';

  stop() {
    this.isOn = false;
    preference('craps-guided', 'yes');
  }

  /** @param {Throw} last @param {number} me */
  noteRoll({ seats, settlements }, me) {
    this.#ending = '';
    if (!this.isOn) return;
    const decided = settlements[me]?.results.find(({ bet, price }) => /^pass/.test(bet) && price);
    if (decided) {
      this.#ending = `Your pass line bet ${decided.result}. ` +
        'Tap the line to bet again, or ? to ask about a spot.';
    }
    const hasPass = seats[me].bets.some(({ bet }) => /^pass/.test(bet));
    if (decided || (!hasPass && ++this.#rollsUnguided >= MOST_ROLLS_UNGUIDED)) this.stop();
  }

  /** The next step, and the bet or button that takes it.
   * @param {number} point @param {Stake[]} bets @param {string} roll That button's label. */
  step(point, bets, roll) {
    if (!this.isOn) return { text: this.#ending, target: '' };
    if (stakeOn(bets, 'pass')) {
      return { target: 'roll', text: `Now tap ${roll}. 7 or 11 wins; 2, 3 or 12 loses; ` +
        'the rest set a point.' };
    }
    if (stakeOn(bets, `pass on ${point}`)) {
      return { target: 'roll', text: `The point is ${point}. Keep rolling: you win if the ` +
        `${point} comes again before a 7.` };
    }
    if (!point) return { target: 'pass', text: 'New to craps? Tap the pass line to make a bet.' };
    return { target: 'roll', text: `The pass line opens once a ${point} or a 7 is rolled. ` +
      `Tap ${roll} to go on.` };
  }
}
