// The first screen: ways to play, public tables and past games.
import { offering, RULES, termsName } from '../games.js';
import { gain } from '../money.js';
import { Link, sleep } from '../play/link.js';
import { fetchEnding, isFinished } from '../play/past.js';
import { savedSeats, preference } from '../play/storage.js';
import { askChoices, sitDown } from './choices.js';
import { button, byId, field, fill, go, h, loadMarkup, main, submitting } from './dom.js';
import { dated, listed, playerName } from './wording.js';

const REFRESH_MS = 3000;

/** @param {string} href @param {string} title @param {string} detail @param {Child} end */
const item = (href, title, detail, end) =>
  h('li', '', h('a', { href }, h('span', '', h('b', '', title), h('small', '', detail)), end));

/** @param {Message} table */
function tableItem({ table, names, players, round, ...terms }) {
  const who = Array.from({ length: players }, (_, i) => playerName(names[i], i + 1));
  const open = players < offering(terms).seats;
  const detail = `${termsName(terms)} · ${open ? 'waiting' : `round ${round || 1}`}`;
  return item(`t/${table}`, listed(who), detail, open ? 'Join' : 'Watch');
}

/** @param {SavedSeat} saved */
function gameItem({ id, opponent = '', began, won = 0, charge, events, ...terms }) {
  return item(`#game/${id}`, opponent, `${termsName(terms)} · ${dated(began)}`,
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

/** @param {SavedSeat} saved */
function returnButton({ id, table, opponent, began, ...terms }) {
  const control = button(`Return to your game with ${opponent}`,
    () => go(`t/${table}`, { savedId: id }), 'primary');
  control.append(h('small', '', `${termsName(terms)} · ${dated(began)}`));
  return control;
}

/** A game that was left unfinished is shown once the server has said how it stands.
 * @param {AbortSignal} signal */
async function listGames(signal) {
  const all = (await savedSeats()).filter((saved) => saved.opponent);
  const games = all.map((saved) => (saved.events ? saved : undefined));
  const draw = () => {
    signal.throwIfAborted();
    const past = games.flatMap((saved) => (saved?.events ? [gameItem(saved)] : []));
    byId('past').hidden = !past.length;
    fill(byId('games'), past);
    fill(byId('held'), games.flatMap((saved) => saved && !saved.events ? returnButton(saved) : []));
  };
  draw();
  for (const [i, saved] of all.entries()) {
    if (isFinished(saved)) continue;
    games[i] = await fetchEnding(saved, signal);
    draw();
  }
}

/** @param {AbortSignal} signal */
export async function showLobby(signal) {
  fill(main, await loadMarkup('view/lobby.html', signal));
  askChoices();
  field('level').value = preference('level') ?? 'normal';
  const offerLevels = () => {
    const rules = /** @type {HTMLFormElement} */ (byId('form')).rules.value;
    byId('level').hidden = !offering({ rules }).hasLevels;
  };
  byId('form').onchange = offerLevels;
  offerLevels();
  byId('form').onsubmit = submitting((way) => {
    const bot = byId('level').hidden ? 'normal' : field('level').value;
    preference('level', field('level').value);
    return sitDown(way === 'bot' ? { bot } : { anyTable: way === 'anyone' });
  });
  listTables(signal);
  await listGames(signal);
}
