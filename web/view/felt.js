// A game's own board, with what surrounds any: the heading, the rolls verified and the moves.
import { termsName } from '../games.js';
import { byId, fill, h } from './dom.js';
import { counted } from './wording.js';

export const MOVES_LISTED = 200;

export class Felt {
  #scrolling = 0;

  /** @param {GameKind} kind */
  constructor(kind) {
    this.kind = kind;
    this.board = kind.createBoard();
    byId('board').append(...this.board.nodes);
  }

  /** @param {Scene} scene @param {number} me @param {boolean} animate */
  draw(scene, me, animate) {
    const { game } = scene;
    this.board.draw(scene, me, animate);
    fill(byId('heading'), termsName(game), game.round > 0 && ` · Round ${game.round}`);
    byId('verified').className = `quiet ${game.scripted ? 'bad' : 'good'}`;
    fill(byId('verified'),
      game.scripted ? 'Scripted dice: not fair' : `✓ ${counted(game.verified, 'roll')} verified`);
  }

  /** Adds to the list of moves, and gives the sentence. @param {Scene} scene @param {number} me */
  log(scene, me) {
    const text = this.kind.narrate(scene, me);
    const list = byId('moves');
    if (text) list.append(h('li', scene.event.type, text));
    if (list.childElementCount > MOVES_LISTED) list.firstChild?.remove();
    cancelAnimationFrame(this.#scrolling);
    this.#scrolling = requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
    return text;
  }
}
