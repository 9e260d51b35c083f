// One player's evening, from the table's record: checked again, and cut to their time there.
import { fetchEvents, Link } from '../play/link.js';
import { seats } from '../play/storage.js';
import { doubtOf, gainOf } from './game.js';
import { CrapsWitness } from './witness.js';

/** @param {Throw} last @param {number} seat @returns {PlayedRoll} */
export function playedRoll({ dice, seats }, seat) {
  const { changed, bets, cash } = seats[seat];
  return changed ? { dice, bets, cash } : { dice };
}

/** @param {SavedSeat} saved @param {Message[]} events From a snapshot. */
export function follow({ seat = 0, arrived, scripted, testimony }, events) {
  const witness = new CrapsWitness(seat, scripted,
    { seq: testimony?.seq ?? 0, digest: testimony?.digest ?? '', leaving: true });
  const evening = {
    /** The table after each roll. @type {Craps[]} */
    rolls: [],
    /** At the last of the player's events. @type {Craps | undefined} */
    game: undefined,
    events: events.length, voided: 0, withoutShare: 0, hasLeft: false, ended: false, charge: '',
  };
  try {
    for (const [i, event] of events.entries()) {
      const before = witness.game;
      witness.take(event);
      const { game } = witness;
      const { arrived: since, gone, taken } = game.seats[seat];
      if (since !== arrived) continue;
      const doubt = doubtOf(before, event, seat);
      if (doubt) evening[doubt]++;
      if (event.type === 'rolled') evening.rolls.push(game);
      Object.assign(evening, { game, hasLeft: !!gone });
      if (!taken || game.over) return { ...evening, events: i + 1, ended: true };
    }
  } catch (error) {
    evening.charge = /** @type {Error} */ (error).message;
  }
  return evening;
}

/** Gives the seat as it now stands, or nothing if the server has no such game.
 * @param {SavedSeat} saved @param {AbortSignal} signal */
export async function fetchEnding(saved, signal) {
  const link = new Link(signal, saved.table);
  try {
    await link.welcome;
    const events = await fetchEvents(link, saved.game, (saved.from ?? 1) - 1);
    const { game, hasLeft, ended, charge, events: count } = follow(saved, events);
    if (!(hasLeft || ended || charge || saved.events)) return saved;
    const ending = {
      events: events.slice(0, count), ended, charge: charge || undefined,
      won: game && gainOf(game.seats[saved.seat ?? 0]),
    };
    return await seats.update(saved.id, (old) => old && { ...old, ...ending }) ?? saved;
  } catch (error) {
    return /** @type {Message} */ (error).code === 'not_found' && !saved.events ? undefined : saved;
  } finally {
    link.close();
  }
}
