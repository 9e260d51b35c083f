// An evening that is over: what it cost, how much of that was luck, and a replay of its rolls.
import { readyStrategies } from '../lab/library.js';
import { Link, sleep } from '../play/link.js';
import { byId, explain, field, fill, h, linkButton, loadMarkup, main } from '../view/dom.js';
import { recordLink } from '../view/record.js';
import { counted, dated } from '../view/wording.js';
import { Board, result } from './board.js';
import { fetchEnding, follow, playedRoll } from './evening.js';
import { gainOf } from './game.js';
import { laboratoryLink } from './laboratory.js';
import { costOf } from './payouts.js';
import { showSpot } from './sheets.js';
import { askFacts, Stakes } from './stakes.js';
import { describeHouse, learnUsual } from './terms.js';
import { doubtfulRolls, houseRules, money, signed, tone, workings } from './wording.js';

const MOST_ROLLS_REVIEWED = 10000;
/** A table that everyone has left plays its last bets out within moments. */
const PLAY_OUT_WAITS_MS = [200, 400, 800];

/** @typedef {ReturnType<typeof follow>} Evening */

/** Losses run left from nothing, and gains right. @param {[string, number][]} rows */
function bars(rows) {
  const all = [0, ...rows.map(([, cents]) => cents)];
  const [least, range] = [Math.min(...all), Math.max(...all) - Math.min(...all) || 1];
  return rows.map(([label, cents]) => {
    const bar = h('i', `bar ${tone(cents)}`);
    bar.style.marginLeft = `${100 * (Math.min(cents, 0) - least) / range}%`;
    bar.style.width = `${100 * Math.abs(cents) / range}%`;
    return h('li', label === 'You' ? 'own' : '', h('span', '', label), h('span', '', bar),
      result(Math.round(cents)));
  });
}

/** @param {Message} report */
function drawReport({ result: own, expected, luck, habits, systems }) {
  fill(byId('split'), bars([['The house edge', expected], ['Luck', luck], ['Your result', own]]));
  fill(byId('lesson'), expected ? `On average, the bets that you made cost ` +
    `${money(Math.round(-expected))}. The rest was ${luck < 0 ? 'bad' : 'good'} luck.`
    : 'No bet with a house edge was at stake.');
  fill(byId('habits'), habits.length ? habits.map((/** @type {Message} */ { text }) =>
    h('li', '', text)) : h('li', '', 'None: you made no bet that has a cheaper like.'));
  const /** @type {[string, number][]} */ rows = [['You', own],
    ...systems.map((/** @type {Message} */ system) => [system.name, system.result])];
  fill(byId('systems'), bars(rows.sort(([, a], [, b]) => b - a)));
  byId('figures').hidden = byId('what-if').hidden = false;
}

/** @param {SavedSeat} saved @param {Evening} evening */
function checks({ coaching, scripted }, { rolls, voided, withoutShare, ended }) {
  return [
    scripted ? 'The dice were scripted. Every payout was checked.'
      : `${counted(rolls.length, 'roll')} and every payout checked on this device.`,
    ...doubtfulRolls({ voided, withoutShare }),
    coaching && `You departed from ${coaching.name} on ${counted(coaching.departures, 'roll')}.`,
    !ended && 'Some of your bets are still being played out: look again later.',
  ].flatMap((text) => (text ? [h('li', '', text)] : []));
}

/** @param {Craps[]} rolls @param {number} me @param {Map<string, BetFacts>} facts */
function offerReplay(rolls, me, facts) {
  const board = new Board(rolls[0].house, facts);
  const scrub = field('scrub');
  const seek = (/** @type {number} */ wanted) => {
    const at = Math.max(0, Math.min(wanted, rolls.length - 1));
    const game = rolls[at];
    const { bets } = game.seats[me];
    const results = game.last?.settlements[me]?.results ?? [];
    board.draw({ game, me, bets, results, advice: [], isOpen: () => true }, undefined, true);
    scrub.value = `${at}`;
    scrub.ariaValueText = `Roll ${at + 1} of ${rolls.length}`;
    fill(byId('caption'), h('b', '', `${scrub.ariaValueText}. `),
      `${money(costOf(bets))} on the table, ${signed(gainOf(game.seats[me]))} so far. `,
      h('span', 'unseen', game.last && workings(game.last, me).join('. ')));
    board.layout.node.onclick = ({ target }) => {
      const bet = /** @type {HTMLElement} */ (target).closest('button')?.dataset.bet;
      if (bet) showSpot(new Stakes(facts, game, bets), bet, me);
    };
  };
  scrub.max = `${rolls.length - 1}`;
  scrub.oninput = () => seek(scrub.valueAsNumber);
  byId('back').onclick = () => seek(scrub.valueAsNumber - 1);
  byId('forward').onclick = board.stick.onclick = () => seek(scrub.valueAsNumber + 1);
  fill(byId('cloth'), board.cloth);
  seek(0);
  byId('replay').hidden = false;
}

/** @param {Craps[]} rolls @param {Craps} game @param {number} me @param {AbortSignal} signal */
async function consultServer(rolls, { house, seats }, me, signal) {
  const link = new Link(signal);
  const [ready] = await Promise.all([readyStrategies(signal), link.welcome]);
  const throws = rolls.flatMap(({ last }) => last ?? []);
  const bankroll = seats[me].brought;
  try {
    const [facts] = await Promise.all([askFacts(link, house), learnUsual(link)]);
    signal.throwIfAborted();
    fill(byId('house-rules'), describeHouse(house));
    offerReplay(rolls, me, facts);
    const report = await link.ask({
      type: 'craps_review', house, bankroll, point: throws[0].point || undefined,
      rolls: throws.slice(0, MOST_ROLLS_REVIEWED).map((last) => playedRoll(last, me)),
    });
    signal.throwIfAborted();
    drawReport(report);
    // A system starts at a come-out, here as in the report.
    const start = throws.findIndex(({ point }) => !point);
    const systems = report.systems.slice(0, 2)
      .map((/** @type {Message} */ { name }) => ({ name, text: ready.get(name) ?? '' }));
    byId('what-if').hidden = start < 0;
    fill(byId('laboratory'), linkButton('What if? Try any system on these dice',
      laboratoryLink(house, bankroll, systems, throws.slice(start).map(({ dice }) => dice)),
      'primary'));
    if (throws.length > MOST_ROLLS_REVIEWED) {
      byId('lesson').append(` This covers the first ${MOST_ROLLS_REVIEWED} rolls.`);
    }
  } finally {
    link.close();
  }
}

/** @param {SavedSeat} saved @param {AbortSignal} signal */
export async function showReview(saved, signal) {
  for (const ms of PLAY_OUT_WAITS_MS) {
    if (saved.ended || saved.charge) break;
    await sleep(ms);
    saved = await fetchEnding(saved, signal) ?? saved;
  }
  const { events = [], seat: me = 0, began, opponent, table } = saved;
  const evening = follow(saved, events);
  const { game, rolls } = evening;
  const record = recordLink(saved.game ?? table, events);
  const charge = saved.charge || evening.charge;
  if (charge) {
    return explain('This server cannot be trusted', `The game was stopped: ${charge}.`, record);
  }
  if (!game || !rolls.length) return explain('No dice were rolled', 'There is nothing to review.');
  fill(main, await Promise.all(
    ['craps/review.html', 'craps/help.html'].map((path) => loadMarkup(path, signal))));
  document.title = 'Your evening at craps · dice';
  const gain = gainOf(game.seats[me]);
  fill(byId('outcome'), gain ? `You ${gain < 0 ? 'lost' : 'won'} ${money(Math.abs(gain))}`
    : 'You broke even');
  fill(byId('about'), `${counted(rolls.length, 'roll')} with ${opponent}, from ` +
    `${money(game.seats[me].brought)} · ${dated(began)}`);
  fill(byId('checks'), checks(saved, evening));
  fill(byId('house-rules'), houseRules(game.house));
  fill(byId('onward'), linkButton('Lobby', './'), linkButton('Back to the table', `t/${table}`));
  fill(byId('record'), record);
  await consultServer(rolls, game, me, signal).catch(({ message }) =>
    signal.aborted || fill(byId('error'), `The evening could not be weighed. ${message}`));
}
