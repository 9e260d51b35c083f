// Gets a player to the table, and back to it after every loss of the connection.
import { RULES } from '../games.js';
import { Link, sleep } from './link.js';
import { Clocks } from './timeouts.js';

/** @typedef {import('./player.js').Player} Player */

const MISSING_EVENT_MS = 2000;

/** True if the seat is a new one, with nothing to catch up on.
 * @param {Player} player @param {Link} link */
async function askForPlace(player, link) {
  const { table, name, token, opponent, rules: wanted, ante, anyTable, bot } = player.saved;
  const rules = [wanted, ...RULES.filter((other) => other !== wanted && !anyTable)];
  const common = { rules, name: name || undefined, stay: true, heartbeat: true };
  if (player.watches) {
    player.witness = player.witness.rewound();
    await link.ask({ ...common, type: 'watch', table });
    return false;
  }
  try {
    const after = player.witness.expectRepeat();
    const joined = token && await link.ask({ ...common, type: 'resume', token, after });
    player.serverLostMoves = !!joined && 'last_seq' in joined;
    if (joined) return false;
  } catch (error) {
    // A table that nobody came to closes with the connection, and is opened anew.
    if (opponent || /** @type {Message} */ (error).code !== 'not_found') throw error;
  }
  const named = (!anyTable && !bot && table) || undefined;
  player.sit(await link.ask({ ...common, type: 'join', table: named, ante, bot }));
  return true;
}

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

/** @param {Player} player @param {Link} link */
async function enter(player, link) {
  const welcome = await link.welcome;
  // What a server announces later cannot excuse what it does to a game under way.
  if (!player.clocks.heardAt) player.clocks = new Clocks(welcome);
  player.witness.acceptsScripted = player.saved.scripted ??= !!welcome.scripted_dice;
  if (!await player.save()) return;
  player.state = 'entering';
  player.clocks.askedAt = 0;
  link.onmessage = (message) => player.receive(message);
  if (await askForPlace(player, link)) return player.goLive();
  // Nothing marks the last of the missed events, but a pong comes behind them.
  for (let seq = -1; await link.ask({ type: 'ping' }); await sleep(MISSING_EVENT_MS)) {
    const { isOwedEvents, game } = player.witness;
    if (!isOwedEvents) return player.goLive();
    if (seq === game.seq) return accuseOfMissingEvents(player);
    seq = game.seq;
  }
}

/** @param {Player} player */
export async function stayConnected(player) {
  while (!player.signal.aborted) {
    const link = (player.link = new Link(player.signal, player.saved.table));
    try {
      await enter(player, link);
      await link.ended;
    } catch (error) {
      const { code, message } = /** @type {Message} */ (error);
      const passes = code === 'lost' || (code === 'busy' && player.saved.token);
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
