// Gets a guest to the table, and back to it after every loss of the connection.
import { offering, RULES, termsOf } from '../games.js';
import { Link, sleep } from './link.js';
import { Clocks } from './timeouts.js';

/** @typedef {import('./player.js').Player} Player */

const MISSING_EVENT_MS = 2000;

/** @param {Guest} guest */
export const introduction = (guest) => ({
  guest: guest.secret, table: guest.table || undefined, name: guest.name || undefined, rules: RULES,
  heartbeat: true, ...offering(guest).joinFields,
});

/** @param {unknown} error @param {...string} codes */
const isOneOf = (error, ...codes) => codes.includes(/** @type {Message} */ (error).code);

/** A server restored from a backup learns of its loss only from a resume past its last event.
 * @param {Player} player */
async function accuseOfMissingEvents(player) {
  const { saved: { token, table }, witness } = player;
  if (token && !player.serverLostMoves) {
    player.link?.close();
    const link = (player.link = new Link(player.signal, table));
    await link.welcome;
    const request = { type: 'resume', token, rules: RULES, after: witness.testimony.seq };
    player.serverLostMoves = 'last_seq' in await link.ask(request);
  }
  player.accuse('events that were seen before are now missing');
}

/** Nothing marks the last of the missed events, but a pong comes behind them.
 * @param {Player} player @param {Link} link */
async function catchUp(player, link) {
  for (let seq = -1; await link.ask({ type: 'ping' }); await sleep(MISSING_EVENT_MS)) {
    const { isOwedEvents, game } = player.witness;
    if (!isOwedEvents) return;
    if (seq === game.seq) return accuseOfMissingEvents(player);
    seq = game.seq;
  }
}

/** @param {Player} player @param {Link} link @param {Message} request
 * @param {Terms[]} [seen] What a new seat may be played under. */
async function takePlace(player, link, request, seen) {
  const place = await link.ask({ ...introduction(player.guest), ...request });
  player.state = 'entering';
  player.enter(place, seen);
  await catchUp(player, link);
  player.goLive();
}

/** Arrives as the guest was: in a seat, in the queue or watching. Also gives a name.
 * @param {Player} player @param {Link} link */
export const watch = (player, link) => takePlace(player, link, { type: 'watch' });

/** Asks for a seat, or a place in the queue, under these terms and no others.
 * @param {Player} player @param {Link} link @param {Terms} terms */
export function join(player, link, terms, how = {}) {
  const { rules, ...fields } = termsOf(terms);
  const request = {
    type: 'join', rules: [rules, ...RULES.filter((other) => other !== rules)], ...fields,
    exact: true, ...how,
  };
  return takePlace(player, link, request, [termsOf(terms), ...player.termsSeen]);
}

/** The player's last game comes first, so that its end is checked even if the table has moved on.
 * True if it is still the one on show. @param {Player} player @param {Link} link */
async function resume(player, link) {
  const { saved: { token, opponent, events, game }, witness } = player;
  if (!token || !opponent || witness.testimony.leaving) return false;
  const after = witness.expectRepeat();
  try {
    const reply = await link.ask({ ...introduction(player.guest), type: 'resume', token, after });
    player.serverLostMoves = 'last_seq' in reply;
  } catch (error) {
    if (events && isOneOf(error, 'not_found')) return false;
    throw error;
  }
  await catchUp(player, link);
  return !player.witness.game.over || player.room?.game === game;
}

/** @param {Player} player @param {Link} link */
async function arrive(player, link) {
  const welcome = await link.welcome;
  // What a server announces later cannot excuse what it does to a game under way.
  if (!player.clocks.heardAt) player.clocks = new Clocks(welcome);
  player.witness.acceptsScripted = player.saved.scripted ??= !!welcome.scripted_dice;
  if (!await player.saveGuest() || !await player.save()) return;
  player.state = 'entering';
  player.room = undefined;
  player.clocks.askedAt = 0;
  link.onmessage = (message) => player.receive(message);
  const { guest } = player;
  if (await resume(player, link) || (player.saved.token && !welcome.guests)) return player.goLive();
  try {
    if (guest.wantsSeat) return await join(player, link, guest, { bot: guest.bot });
  } catch (error) {
    // Somebody has opened the table meanwhile.
    if (!guest.table || !isOneOf(error, 'table_full', 'wrong_rules')) throw error;
  }
  try {
    await watch(player, link);
  } catch (error) {
    if (!isOneOf(error, 'not_found')) throw error;
    player.halt('vacant');
  }
}

/** @param {Player} player */
export async function stayConnected(player) {
  while (!player.signal.aborted) {
    const link = (player.link = new Link(player.signal, player.guest.table));
    try {
      await arrive(player, link);
      await link.ended;
    } catch (error) {
      const { code, message } = /** @type {Message} */ (error);
      const passes = code === 'lost' || (code === 'busy' && player.saved.game);
      if (!passes) player.halt(code, message);
      player.outage = true;
    }
    player.link.close();
    player.goAway();
    // A little at random, so that a crowd does not return at once.
    const pause = Math.min(100 + (Date.now() - player.awaySince) / 4, 2500);
    await sleep(pause * (1 + Math.random() / 4));
  }
}
