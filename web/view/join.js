// Where a table's link leads. It looks at the table, and takes no new seat until asked.
import { GAMES, RULES, termsName } from '../games.js';
import { Link, sleep } from '../play/link.js';
import { savedSeats } from '../play/storage.js';
import { askChoices, offerRules, sitDown } from './choices.js';
import { button, byId, explain, fill, go, h, loadMarkup, main, submitting } from './dom.js';
import { playerName } from './wording.js';

const RETRY_MS = 2000;

/** The table's "seated" events, or none if it is not open.
 * @param {Link} link @param {string} table */
async function peek(link, table) {
  /** @type {Message[]} */
  const seated = [];
  link.onmessage = (message) => message.type === 'seated' && seated.push(message);
  await link.welcome;
  try {
    await link.ask({ type: 'watch', table, rules: RULES });
    await link.ask({ type: 'ping' }); // the pong comes behind the events
  } catch (error) {
    if (/** @type {Message} */ (error).code !== 'not_found') throw error;
  }
  return seated;
}

/** @param {string} table @param {AbortSignal} signal */
export async function showJoin(table, signal) {
  if (!/^[\w-]{1,32}$/.test(table)) {
    return explain('No such table', 'This link is damaged. Ask for it again.');
  }
  const look = () => {
    const link = new Link(signal, table);
    return peek(link, table).finally(() => link.close());
  };
  let seated = await look();
  const own = (await savedSeats())
    .filter((each) => each.table.toLowerCase() === table.toLowerCase());
  signal.throwIfAborted();
  const held = own.filter((saved) => saved.token && !saved.events);
  const played = own.find((saved) => saved.events);
  const enter = (/** @type {Visit} */ visit) => go(`t/${table}`, visit, true);
  // A table with one player is open only while that player is connected, so in another tab.
  if (held.length === 1 && seated.length !== 1) return enter({ savedId: held[0].id });

  fill(main, await loadMarkup('view/join.html', signal));
  askChoices(RULES.find((rules) => table.startsWith(rules)) ?? RULES[0]);
  const draw = () => {
    const [first, second] = seated.map((event) => playerName(event.name, event.seat));
    const { rules = RULES[0], ante } = seated[0] ?? {};
    const [heading, about] =
      second ? ['This table is full', `${first} and ${second} are playing ${termsName(seated[0])}.`]
      : held.length ? ['You have a seat here', 'It was taken in another tab of this browser.']
      : first ? [`${first} is waiting for you`, `${termsName(seated[0])}. ${GAMES[rules].hook}`]
      : played ? ['This game is over', 'You can look back at it, or open the table again.']
      : ['Nobody is at this table', 'Its game is over, or your friend has stepped away. ' +
        'You can sit down and wait.'];
    fill(byId('heading'), heading);
    fill(byId('about'), about);
    offerRules(!first);
    byId('name-row').hidden = !!second;
    fill(byId('ways'),
      !second && h('button', 'primary', held.length ? 'Sit down as a second player' : 'Sit down'),
      held.map(({ id, name, seat = 1 }) =>
        button(`Play here as ${playerName(name, seat)}`, () => enter({ savedId: id }))),
      !!first && button('Watch', () => enter({ watch: true, rules }), second ? 'primary' : ''),
      !first && played && button('See how it ended', () => enter({ savedId: played.id })));
    byId('form').onsubmit = submitting(() =>
      sitDown(first ? { table, rules, ante } : { table }, true));
  };
  draw();
  while (!seated.length && !signal.aborted) {
    await sleep(RETRY_MS);
    seated = await look().catch(() => []);
    if (seated.length) draw();
  }
}
