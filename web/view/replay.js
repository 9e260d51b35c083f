// A past game, checked once more and shown a move at a time.
import { Witness } from '../check/witness.js';
import { fetchEvents, Link } from '../play/link.js';
import { savedSeats } from '../play/storage.js';
import { Board, sceneOf } from './board.js';
import { button, byId, explain, fill, h, loadMarkup, main, row } from './dom.js';
import { question } from './questions.js';
import { narrate } from './wording.js';

/** A link to the file that `dice verify` reads. @param {string} name @param {Message[]} events */
export function recordLink(name, events) {
  const file = new Blob(events.map((event) => `${JSON.stringify(event)}\n`));
  const href = URL.createObjectURL(file);
  return h('a', { className: 'button', href, download: `dice-${name}.jsonl` }, 'Download record');
}

/** @param {SavedSeat} saved */
function checkAgain(saved) {
  const { events = [], seat = 0, scripted } = saved;
  const witness = new Witness(0, scripted);
  /** @type {Scene[]} */
  const scenes = [];
  try {
    for (const message of events) {
      const event = witness.take(message);
      const scene = event && sceneOf(event, witness.game, saved);
      if (scene && narrate(scene, seat)) scenes.push(scene);
    }
  } catch (error) {
    saved.charge ??= /** @type {Error} */ (error).message;
  }
  return scenes;
}

/** Takes over a table's screen. Gives the function that puts the board back at the end.
 * @param {Board} board @param {SavedSeat} saved @param {Child} [exit] */
export function startReplay(board, saved, exit, scenes = checkAgain(saved)) {
  const { events = [], game = '', seat: me = 0 } = saved;
  const caption = question('');
  const scrub = h('input', { id: 'scrub', type: 'range', ariaLabel: 'Move' });
  scrub.max = `${scenes.length - 1}`;
  let shown = -1;
  const seek = (/** @type {number} */ wanted) => {
    const at = Math.max(0, Math.min(wanted, scenes.length - 1));
    board.draw(scenes[at], me, at === shown + 1);
    fill(byId('moves'));
    for (const scene of scenes.slice(Math.max(0, at - 50), at + 1)) {
      fill(caption, (scrub.ariaValueText = board.log(scene, me)));
    }
    scrub.value = String((shown = at));
  };
  caption.ariaLive = 'polite';
  scrub.oninput = () => seek(scrub.valueAsNumber);
  fill(byId('record'), recordLink(game, events), h('small', '', '“dice verify” can check it.'));
  fill(byId('controls'), caption, scrub, row(exit, button('Back', () => seek(shown - 1)),
    button('Forward', () => seek(shown + 1), 'primary')));
  seek(scenes.findIndex((scene) => scene.game.round));
  scrub.focus({ preventScroll: true });
  return () => seek(Infinity);
}

/** @param {string} id @param {AbortSignal} signal */
export async function showReplay(id, signal) {
  const saved = (await savedSeats()).find((each) => each.id === id);
  signal.throwIfAborted();
  if (!saved?.events) return explain('No such game', 'It was not played in this browser.');
  const { events } = saved;
  if (!saved.charge && events.at(-1)?.type !== 'game_over') {
    // It went on after this player had left.
    const link = new Link(signal, saved.table);
    const rest = link.welcome.then(() => fetchEvents(link, saved.game, events.length));
    events.push(...await rest.catch(() => []));
    link.close();
    signal.throwIfAborted();
  }
  const scenes = checkAgain(saved);
  const stopped = saved.charge ? `This game was stopped: ${saved.charge}.` : '';
  if (!scenes.length) return explain('This game never began', stopped);
  const board = new Board();
  fill(main, await loadMarkup('view/table.html', signal));
  byId('talk').remove();
  byId('felt').append(...board.nodes);
  fill(byId('note'), stopped);
  startReplay(board, saved, false, scenes);
}
