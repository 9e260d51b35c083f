// A link to a table that is not open. It can be opened, and is entered if somebody else opens it.
import { introduction } from '../play/arrival.js';
import { Link, sleep } from '../play/link.js';
import { savedSeats } from '../play/storage.js';
import { askChoices, openTable } from './choices.js';
import { byId, fill, go, linkButton, loadMarkup, main, submitting } from './dom.js';

const RETRY_MS = 2000;

/** @param {Guest} guest @param {AbortSignal} signal */
export async function showVacant(guest, signal) {
  const played = (await savedSeats()).find(({ table, events }) => events && table === guest.table);
  fill(main, await loadMarkup('view/vacant.html', signal));
  const fields = askChoices();
  if (played) byId('form').append(linkButton('See your last game here', `#game/${played.id}`));
  byId('form').onsubmit =
    submitting(() => openTable({ ...guest, seatId: undefined }, fields.read(), true));
  while (!signal.aborted) {
    await sleep(RETRY_MS);
    const link = new Link(signal, guest.table);
    const isOpen = await link.welcome
      .then(() => link.ask({ ...introduction(guest), type: 'watch' })).catch(() => false);
    link.close();
    if (isOpen && !signal.aborted) go(`t/${guest.table}`, { guestId: guest.id }, true);
  }
}
