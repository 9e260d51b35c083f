// Plain words for what can go wrong at a table.
import { HOME } from '../play/link.js';
import { seats } from '../play/storage.js';
import { button, byId, explain, fill, go } from './dom.js';
import { doubtNote, recordLink } from './record.js';
import { personName } from './wording.js';

/** @typedef {import('../play/player.js').Player} Player */

/** Opening a commitment takes no thought, so a wait this long is worth a word. */
const STALLED_MS = 3000;

/** @param {Player} player */
function suspicion({ kind, witness: { testimony, game } }) {
  const sent = kind.unpublished(testimony, game);
  return sent && ` It had been sent your ${sent}, and may know the result.`;
}

/** @param {Player} player */
export function connectionNote(player) {
  const { awaySince, clocks, saved, kind, witness: { testimony, game } } = player;
  if (saved.doubt) return doubtNote(saved);
  if (awaySince && Date.now() - awaySince > 500) {
    if (game.over) return 'The server has stopped, or the connection is lost. Reconnecting…';
    return `Lost the server. Reconnecting…${suspicion(player)}`;
  }
  const stalled = !awaySince && Date.now() - clocks.answeredAt > STALLED_MS;
  if (stalled && kind.unpublished(testimony, game)) {
    return 'You have sent your part of the roll. The server or the other player is holding it up.';
  }
  if (player.timedOutAway === 'elsewhere') return 'Your time ran out while you were away.';
  if (player.timedOutAway) {
    return 'You were timed out while the server could not be reached. Whether that outage was ' +
      'real cannot be checked from here.';
  }
  if (game.round || !saved.seat) return '';
  const { people = [], playing } = player.room ?? {};
  const away = playing ? people.findIndex(({ seat, present }) => seat && !present) : -1;
  return away < 0 || !player.room ? clocks.warning
    : `${personName(player.room, away)} is away. The game starts when you are both here.`;
}

/** @param {Player} player @param {AbortSignal} signal */
export function explainStop(player, signal) {
  const { guest, saved, events, stopped: { code, message } = {} } = player;
  const again = () => go(guest.table && `t/${guest.table}`, { guestId: guest.id }, true);
  document.title = 'dice';
  fill(byId('tools'));
  if (code === 'left') return go('', {}, true);
  if (code === 'other_game') return again();
  if (code === 'vacant') {
    // All that can fail is a download, or the screen's being left meanwhile.
    return void import('./vacant.js').then(({ showVacant }) => showVacant(guest, signal))
      .catch(() => signal.aborted || explain('This table is not open', ''));
  }
  if (code === 'replaced') {
    return explain('You have moved to another tab',
      `The server says that another tab or window has your place now.${suspicion(player)}`,
      button('Play here instead', again, 'primary'));
  }
  if (code === 'cheat') {
    history.replaceState({}, '', `${HOME}#game/${saved.id}`); // a reload must not sit down again
    return explain('This server cannot be trusted', `The game was stopped: ${saved.charge}.`,
      recordLink(saved.game ?? saved.table, events));
  }
  if (code === 'damaged') {
    return explain('This game cannot go on',
      `The server has lost moves of it, as damage to its files would cause.${suspicion(player)}`);
  }
  if (code !== 'not_found') {
    return explain('That did not work', `The server says: ${message}${suspicion(player)}`,
      button('Try again', again, 'primary'));
  }
  seats.forget(saved.id);
  explain('This game is gone', `The server no longer has it.${suspicion(player)}`,
    button('Go to the table', again, 'primary'));
}
