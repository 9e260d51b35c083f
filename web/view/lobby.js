// The first screen: ways to play, public tables and past games.
import { gain } from '../money.js';
import { Link, RULES, sleep } from '../play/link.js';
import { savedSeats, preference } from '../play/storage.js';
import { askChoices, sitDown } from './choices.js';
import { button, byId, field, fill, go, h, loadMarkup, main, submitting } from './dom.js';
import { playerName, rulesName } from './wording.js';

const REFRESH_MS = 3000;

/** @param {string} href @param {string} title @param {string} detail @param {Child} end */
const item = (href, title, detail, end) =>
  h('li', '', h('a', { href }, h('span', '', h('b', '', title), h('small', '', detail)), end));

/** @param {Message} table */
function tableItem({ table, names, players, round, ...terms }) {
  const who = [1, 2].slice(0, players).map((seat) => playerName(names[seat - 1], seat));
  const detail = `${rulesName(terms)} · ${players < 2 ? 'waiting' : `round ${round || 1}`}`;
  return item(`t/${table}`, who.join(' and '), detail, players < 2 ? 'Join' : 'Watch');
}

/** @param {SavedSeat} saved */
function gameItem({ id, opponent = '', began, won = 0, charge, events, ...terms }) {
  const when = new Date(began).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return item(`#game/${id}`, opponent, `${rulesName(terms)} · ${when}`,
    events?.at(-1)?.type !== 'game_over' || charge ? h('span', 'soft', charge ? 'Stopped' : 'Left')
    : h('span', won < 0 ? 'bad' : 'good', gain(won)));
}

/** @param {AbortSignal} signal */
async function listTables(signal) {
  const list = byId('tables');
  let link, shown;
  while (!signal.aborted) {
    let items = [h('li', 'soft', 'The server cannot be reached.')];
    try {
      await (link ??= new Link(signal)).welcome;
      items = (await link.ask({ type: 'tables', rules: RULES })).tables.map(tableItem);
    } catch {
      link?.close();
      link = undefined;
    }
    const text = items.map((each) => each.outerHTML).join();
    if (text !== shown) fill(list, items.length ? items : h('li', 'soft', 'None just now.'));
    shown = text;
    await sleep(REFRESH_MS);
  }
}

/** @param {AbortSignal} signal */
export async function showLobby(signal) {
  fill(main, await loadMarkup('view/lobby.html', signal));
  askChoices();
  field('level').value = preference('level') ?? 'normal';
  byId('form').onsubmit = submitting((way) => {
    const bot = field('level').value;
    preference('level', bot);
    return sitDown(way === 'bot' ? { bot } : { anyTable: way === 'anyone' });
  });
  listTables(signal);

  const seats = (await savedSeats()).filter((saved) => saved.opponent);
  signal.throwIfAborted();
  const past = seats.filter((saved) => saved.events);
  byId('past').hidden = !past.length;
  fill(byId('games'), past.map(gameItem));
  fill(byId('held'), seats.filter((saved) => !saved.events).map(({ id, table, opponent }) =>
    button(`Return to your game with ${opponent}`,
      () => go(`t/${table}`, { savedId: id }), 'primary')));
}
