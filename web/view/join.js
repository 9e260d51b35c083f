// Where a table's link leads: to whoever this browser has been there, or to a new guest.
import { termsOf } from '../games.js';
import { guests, isOpen, newGuest, savedGuests, savedSeats, seats } from '../play/storage.js';
import { button, explain, go } from './dom.js';

/** @param {Guest} guest */
async function become(guest) {
  await guests.update(guest.id, (old = guest) => old);
  go(`t/${guest.table}`, { guestId: guest.id }, true);
}

/** A seat that release 1.1 saved belongs to no guest yet. @param {SavedSeat} saved */
export async function guestOf(saved) {
  const known = (await savedGuests()).find(({ id }) => id === saved.guestId);
  if (known) return known;
  const { id: seatId, table, name, bot } = saved;
  const guest = newGuest({ seatId, table, name, bot, ...termsOf(saved) });
  await guests.update(guest.id, () => guest);
  await seats.update(seatId, (old) => old && { ...old, guestId: guest.id });
  return guest;
}

/** @param {string} table @param {AbortSignal} signal */
export async function showJoin(table, signal) {
  if (!/^[\w-]{1,32}$/.test(table)) {
    return explain('No such table', 'This link is damaged. Ask for it again.');
  }
  const isHere = (/** @type {{table: string}} */ each) =>
    each.table.toLowerCase() === table.toLowerCase();
  for (const saved of await savedSeats()) {
    if (isHere(saved) && saved.opponent && !saved.events && !saved.guestId) await guestOf(saved);
  }
  const own = (await savedGuests()).filter(isHere);
  signal.throwIfAborted();
  if (own.length < 2 && !own.some(isOpen)) return become(own[0] ?? newGuest({ table }));
  explain('Who is this?', own.some(isOpen) ? 'The table seems to be open in another tab.'
    : 'More than one person has been at this table in this browser.',
  own.map((guest, i) => button(`Continue as ${guest.name || `guest ${own.length - i}`}`,
    () => become(guest), i ? '' : 'primary')),
  button('Join as someone else', () => become(newGuest({ table, isAnother: true }))));
}
