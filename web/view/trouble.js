// Plain words for what can go wrong at a table.
import { seats } from '../play/storage.js';
import { button, byId, explain, fill, go, linkButton } from './dom.js';
import { doubtNote, recordLink } from './record.js';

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
    if (game.over) return 'The table has closed: its host has left, or the connection is lost.';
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
  return game.round || player.watches ? '' : clocks.warning;
}

/** @param {Player} player */
export function explainStop(player) {
  const { saved, events, stopped: { code, message } = {} } = player;
  const again = (/** @type {Visit} */ visit = {}) => go(`t/${saved.table}`, visit, true);
  document.title = 'dice';
  fill(byId('tools'));
  if (code === 'left') return go('', {}, true);
  if (code === 'replaced') {
    return explain('Your seat has moved',
      `The server says that another tab or window has it now.${suspicion(player)}`,
      button('Play here instead', () => again({ savedId: saved.id }), 'primary'));
  }
  if (code === 'cheat') {
    return explain('This server cannot be trusted', `The game was stopped: ${saved.charge}.`,
      recordLink(saved.game ?? saved.table, events));
  }
  if (code === 'damaged') {
    return explain('This game cannot go on',
      `The server has lost moves of it, as damage to its files would cause.${suspicion(player)}`);
  }
  if (code === 'not_found' && saved.events) {
    return explain('This game is over', 'Its table has closed.',
      linkButton('Replay the game', `#game/${saved.id}`, 'primary'));
  }
  if (code === 'table_full') return again();
  if (code !== 'not_found') {
    return explain('That did not work', `The server says: ${message}${suspicion(player)}`);
  }
  seats.forget(saved.id);
  explain('This game is gone', player.watches ? 'It is no longer at this table.'
    : `The server no longer has it.${suspicion(player)}`);
}
