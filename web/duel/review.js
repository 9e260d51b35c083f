// The review of a game of bluff. The server has the solver, and the words.
import { hiddenDice } from '../check/bluff.js';
import { Witness } from '../check/witness.js';
import { gain } from '../money.js';
import { Link } from '../play/link.js';
import { button, fill, h, showDialog } from '../view/dom.js';

const ROUNDS_MAX = 1000;

/** Each round as the request has it. @param {SavedSeat} saved */
function roundsOf({ events = [], seat = 0, keys = {}, scripted }) {
  const witness = new Witness(0, scripted);
  const rounds = [];
  let [history, cap] = ['', 0];
  for (const message of events) {
    const event = witness.take(message);
    const { game } = witness;
    if (event?.type === 'round_started') [history, cap] = ['', Math.min(...event.balances)];
    if (event?.type === 'acted') history += event.action[0];
    if (event?.type === 'dealt' && event.roll === 2) history += '/';
    if (event?.type !== 'settled') continue;
    const { round, ante } = game;
    const key = keys[round];
    const playedOut = !event.forfeit || history.endsWith('f');
    rounds.push({
      round, cents: event.winner === seat ? event.cents : -event.cents,
      ...key && playedOut &&
        { ante, cap, first: round % 2 === seat % 2, history, dice: hiddenDice(game, seat, key) },
    });
  }
  return rounds.slice(-ROUNDS_MAX);
}

/** @param {Message} report */
function drawReport({ heading, parts = [], notes = [] }) {
  if (!heading) return [h('p', '', 'No round was played out, so there is nothing to review.')];
  return [
    h('h3', '', heading.replace(/^Review: (.)/, (_ = '', first = '') => first.toUpperCase())),
    h('ul', 'people', parts.map((/** @type {Message} */ { cents, label }) =>
      h('li', '', h('span', '', label), h('b', cents < 0 ? 'bad' : 'good', gain(cents))))),
    ...notes.map((/** @type {string[]} */ lines) =>
      h('div', 'remark', lines.map((line) => h('p', '', line)))),
  ];
}

/** @param {SavedSeat} saved */
export function showReview(saved) {
  const body = h('div', { id: 'review', className: 'stack' });
  const closed = new AbortController();
  showDialog('Review', body).closest('dialog')?.addEventListener('close', () => closed.abort());
  // At a bot's table, a person may have taken its seat.
  const opponent = saved.opponent?.startsWith('Bot') ? saved.bot : undefined;
  const ask = async () => {
    fill(body, h('p', 'soft', 'Working it out…'));
    const link = new Link(closed.signal);
    try {
      await link.welcome;
      fill(body, drawReport(await link.ask({ type: 'review', opponent, rounds: roundsOf(saved) })));
    } catch (error) {
      fill(body, h('p', 'bad', /** @type {Error} */ (error).message), button('Try again', ask));
    }
    link.close();
  };
  if (opponent) ask();
  else {
    fill(body,
      h('p', '', 'See how much of your result was luck, and where perfect play differs.'),
      h('p', 'soft', 'The server works it out, and so learns your dice in the rounds that ended ' +
        'in a fold. It does not show them to the other player.'),
      button('Review my game', ask, 'primary'));
  }
}
