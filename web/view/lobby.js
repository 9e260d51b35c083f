// The first screen: ways to play, public tables and past games.
import { draw } from '../check/fair.js';
import { offering, RULES, termsName } from '../games.js';
import { gain } from '../money.js';
import { Link, sleep } from '../play/link.js';
import { fetchEnding, isFinished } from '../play/past.js';
import { newGuest, preference, savedGuests, savedSeats } from '../play/storage.js';
import { askChoices, openTable } from './choices.js';
import { button, byId, field, fill, go, h, loadMarkup, main, submitting } from './dom.js';
import { guestOf } from './join.js';
import { guard } from './presses.js';
import { dated, listed, playerName } from './wording.js';

const REFRESH_MS = 3000;
const TABLES_LISTED = 5;
const TABLE_LASTS_MS = 30 * 24 * 3600 * 1000;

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
function gameItem(saved) {
  const { id, opponent = '', began, won = 0, charge, ...terms } = saved;
  return item(`#game/${id}`, opponent, `${termsName(terms)} · ${dated(began)}`,
    !isFinished(saved) || charge ? h('span', 'soft', charge ? 'Stopped' : 'Left')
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
function returnButton(saved) {
  const { table, opponent, began } = saved;
  const control = button(`Return to your game with ${opponent}`,
    async () => go(`t/${table}`, { guestId: (await guestOf(saved)).id }), 'primary');
  control.append(h('small', '', `${termsName(saved)} · ${dated(began)}`));
  return control;
}

/** @param {SavedSeat} saved */
const wasPlayed = ({ events = [], charge }) =>
  !!charge || events.some(({ round, dice }) => round || dice);

/** The tables at which this browser has been with friends. @param {AbortSignal} signal */
async function listOwnTables(signal) {
  const own = (await savedGuests())
    .filter(({ company, bot, isAlone, seen }) =>
      company !== undefined && !bot && (company || !isAlone) && seen > Date.now() - TABLE_LASTS_MS)
    .filter(({ table }, i, all) => all.findIndex((other) => other.table === table) === i);
  signal.throwIfAborted();
  byId('own').hidden = !own.length;
  fill(byId('own-tables'), own.slice(0, TABLES_LISTED).map((guest) =>
    item(`t/${guest.table}`, guest.company ? `With ${guest.company}` : 'Nobody else yet',
      `${termsName(guest)} · ${dated(guest.seen)}`, false)));
}

/** A game that was left unfinished is shown once the server has said how it stands.
 * @param {AbortSignal} signal */
async function listGames(signal) {
  const all = (await savedSeats()).filter((saved) => saved.opponent);
  const games = all.map((saved) => (saved.events ? saved : undefined));
  const show = () => {
    signal.throwIfAborted();
    const past = games.flatMap((saved) => (saved && wasPlayed(saved) ? [gameItem(saved)] : []));
    byId('past').hidden = !past.length;
    fill(byId('games'), past);
    fill(byId('held'), games.flatMap((saved) => saved && !saved.events ? returnButton(saved) : []));
  };
  show();
  for (const [i, saved] of all.entries()) {
    if (isFinished(saved)) continue;
    games[i] = await fetchEnding(saved, signal);
    show();
  }
}

/** @param {AbortSignal} signal */
export async function showLobby(signal) {
  fill(main, await loadMarkup('view/lobby.html', signal));
  const fields = askChoices();
  const level = field('level');
  level.value = preference('level') ?? 'normal';
  const offerLevels = () => (level.hidden = !offering(fields).hasLevels);
  byId('form').onchange = offerLevels;
  offerLevels();
  byId('form').onsubmit = submitting((way) => {
    preference('level', level.value);
    const wish = way === 'bot' ? { bot: level.hidden ? 'normal' : level.value }
      : way === 'anyone' ? { anyTable: true }
      : { table: draw().slice(0, 16) }; // a name that cannot be guessed
    return openTable(newGuest(wish), fields.read());
  });
  byId('craps').onsubmit = submitting(async (way) => {
    guard(byId('craps'));
    const { openCraps } = await import('../craps/opening.js');
    if (!signal.aborted) await openCraps(way, field('name').value.trim(), signal);
  });
  listTables(signal);
  await Promise.all([listOwnTables(signal), listGames(signal)]);
}
