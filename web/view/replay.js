// A past game, checked once more and shown a move at a time.
import { offering } from '../games.js';
import { fetchEnding } from '../play/past.js';
import { savedSeats } from '../play/storage.js';
import { question } from './controls.js';
import { button, byId, explain, fill, h, loadMarkup, loadStyles, main, row } from './dom.js';
import { Felt } from './felt.js';
import { doubtNote, recordLink, reviewButton } from './record.js';

/** @param {GameKind} kind @param {SavedSeat} saved */
function checkAgain(kind, saved) {
  const { events = [], seat = 0, scripted } = saved;
  const witness = kind.createWitness(0, scripted);
  /** @type {Scene[]} */
  const scenes = [];
  try {
    for (const message of events) {
      const event = witness.take(message);
      const scene = event && kind.scene(event, witness.game, saved);
      if (scene && kind.narrate(scene, seat)) scenes.push(scene);
    }
  } catch (error) {
    saved.charge ??= /** @type {Error} */ (error).message;
  }
  return scenes;
}

/** Takes over a table's screen. Gives the function that puts the board back at the end.
 * @param {Felt} felt @param {SavedSeat} saved @param {Child} [exit] */
export function startReplay(felt, saved, exit, scenes = checkAgain(felt.kind, saved)) {
  const { events = [], game = '', seat: me = 0 } = saved;
  const caption = question('');
  const scrub = h('input', { id: 'scrub', type: 'range', ariaLabel: 'Move' });
  scrub.max = `${scenes.length - 1}`;
  let shown = -1;
  const seek = (/** @type {number} */ wanted) => {
    const at = Math.max(0, Math.min(wanted, scenes.length - 1));
    felt.draw(scenes[at], me, at === shown + 1);
    fill(byId('moves'));
    for (const scene of scenes.slice(Math.max(0, at - 50), at + 1)) {
      fill(caption, (scrub.ariaValueText = felt.log(scene, me)));
    }
    scrub.value = String((shown = at));
  };
  caption.ariaLive = 'polite';
  scrub.oninput = () => seek(scrub.valueAsNumber);
  fill(byId('record'), h('small', '', '“dice verify” can check the record.'));
  const takeAway = !exit &&
    h('div', 'row chips', reviewButton(felt.kind, saved), recordLink(game, events));
  fill(byId('controls'), caption, scrub, takeAway,
    row(exit, button('Back', () => seek(shown - 1)),
      button('Forward', () => seek(shown + 1), 'primary')));
  seek(scenes.findIndex((scene) => scene.game.round));
  scrub.focus({ preventScroll: true });
  return () => seek(Infinity);
}

/** @param {string} id @param {AbortSignal} signal */
export async function showReplay(id, signal) {
  const stored = (await savedSeats()).find((each) => each.id === id);
  signal.throwIfAborted();
  if (!stored?.events) return explain('No such game', 'It was not played in this browser.');
  const saved = await fetchEnding(stored, signal) ?? stored;
  const kind = await offering(saved).load();
  if ('showReplay' in kind) return kind.showReplay(saved, signal);
  const [markup] =
    await Promise.all([loadMarkup('view/table.html', signal), loadStyles(kind.styles, signal)]);
  const scenes = checkAgain(kind, saved);
  const note = saved.charge ? `This game was stopped: ${saved.charge}.` : doubtNote(saved);
  if (!scenes.length) return explain('This game never began', note);
  fill(main, markup);
  byId('talk').remove();
  fill(byId('note'), note);
  startReplay(new Felt(kind), saved, false, scenes);
}
