// A game can end while its player is elsewhere. This finds out how, and files it with the others.
import { offering } from '../games.js';
import { fetchEvents, Link } from './link.js';
import { seats } from './storage.js';

/** @param {SavedSeat} saved */
export const isFinished = ({ charge, ended, events }) =>
  !!charge || (ended ?? events?.at(-1)?.type === 'game_over');

/** Holds the events to what the player saw. Gives what to save, if the game has ended.
 * @param {SavedSeat} saved @param {Message[]} events */
async function judge(saved, events) {
  const { seat = 0, scripted, testimony } = saved;
  const kind = await offering(saved).load();
  const witness = kind.createWitness(seat, scripted, structuredClone(testimony));
  let { doubt } = saved;
  try {
    for (const event of events) {
      witness.take(event, { wasAway: true, awayTooLong: true });
      doubt ||= witness.doubt;
    }
  } catch (error) {
    return { events, charge: /** @type {Error} */ (error).message };
  }
  return { events, doubt, won: kind.gain(witness.game, seat) };
}

/** Gives the seat as it now stands, or nothing if the server has no such game.
 * @param {SavedSeat} saved @param {AbortSignal} signal */
export async function fetchEnding(saved, signal) {
  if (isFinished(saved)) return saved;
  const kind = await offering(saved).load();
  if ('fetchEnding' in kind) return kind.fetchEnding(saved, signal);
  const link = new Link(signal, saved.table);
  try {
    await link.welcome;
    const events = await fetchEvents(link, saved.game, 0);
    if (events.at(-1)?.type !== 'game_over') return saved;
    const ending = await judge(saved, events);
    // A tab that has played on meanwhile knows more, and files the game itself.
    const unchanged = (/** @type {SavedSeat} */ old) =>
      JSON.stringify(old.testimony) === JSON.stringify(saved.testimony);
    return await seats.update(saved.id, (old) => old && unchanged(old) && { ...old, ...ending })
      ?? saved;
  } catch (error) {
    return /** @type {Message} */ (error).code === 'not_found' && !saved.events ? undefined : saved;
  } finally {
    link.close();
  }
}
