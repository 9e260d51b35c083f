// A craps table as its events make it, and what no honest server would send. It checks the dice
// and the money; which bets are allowed when is left to the server.
import { faces, hash } from '../check/fair.js';
import { markersAfter, settle, wealth, withChanges } from './payouts.js';

export const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];

/** @type {CrapsSeat} */
const EMPTY_SEAT = { arrived: 0, brought: 0, cash: 0, bets: [] };

/** @param {unknown} holds @param {string} charge */
export function require(holds, charge) {
  if (!holds) throw Error(charge);
}

/** @param {(seat: number) => CrapsSeat} make */
const eachSeat = (make) => Object.fromEntries(SEATS.map((seat) => [seat, make(seat)]));

/** @returns {Craps} */
export const noGame = () => ({
  rules: 'craps', seq: 0, round: 0, prompt: {}, verified: 0,
  house: {}, bankroll: 0, phase: 'unbegun', rollsMade: 0, sevenOuts: 0, shooter: 0,
  markers: { point: 0, pointsMade: [], totalsSinceSeven: [], shooterHasRolled: false },
  asked: [], commits: [], recent: [], unpaid: [], seats: eachSeat(() => EMPTY_SEAT),
});

/** @param {Craps} game */
export const takenSeats = ({ seats }) => SEATS.filter((seat) => seats[seat].taken);

/** The seats of people who have not left. @param {Craps} game */
export const people = (game) =>
  takenSeats(game).filter((seat) => !game.seats[seat].rival && !game.seats[seat].gone);

/** Those of them who are connected. @param {Craps} game @param {Room} [room] */
export const presentSeats = (game, room) => people(game)
  .filter((seat) => room?.people.some((person) => person.seat === seat && person.present));

/** No more bets are made, and the table rolls on by itself. @param {Craps} game */
export const isClosing = (game) =>
  game.sevenOuts >= (game.shooters ?? Infinity) || !people(game).length;

/** @param {CrapsSeat} seat */
export const gainOf = (seat) => wealth(seat) - seat.brought;

/** Equal for equal lists of bets or results, whatever their order.
 * @param {(Stake & Partial<Result>)[]} list */
export const spelled = (list) => list.map(({ bet, cents, commission = 0, working, result, gain }) =>
  [bet, cents, commission, working, result, gain].join()).sort().join(';');

/** All that a snapshot must get right. @param {Craps} game */
export const essence = (game) => JSON.stringify([
  game.house, game.shooters, game.bankroll, game.round, game.sevenOuts, game.markers, game.commit,
  game.commits, takenSeats(game).map((seat) => {
    const { brought, cash, bets } = game.seats[seat];
    return [seat, brought, cash, spelled(bets)];
  })]);

/** Takes a snapshot as it is. @param {Craps} game @param {Message} snapshot @returns {Craps} */
export function loaded(game, snapshot) {
  const { seq, house, shooters, bankroll, roll, shooter, commit, recent, seats } = snapshot;
  return {
    ...game, seq, house, shooters, bankroll, round: roll, shooter, commit: commit ?? undefined,
    recent, asked: [], commits: [], unpaid: [], phase: snapshot.begun ? 'between' : 'unbegun',
    rollsMade: snapshot.rolls_made, sevenOuts: snapshot.seven_outs,
    last: roll === game.round ? game.last : undefined,
    markers: {
      point: snapshot.point ?? 0, pointsMade: snapshot.points_made,
      totalsSinceSeven: snapshot.totals_since_seven, shooterHasRolled: snapshot.shooter_has_rolled,
    },
    seats: eachSeat((seat) =>
      (seats[seat - 1] ? { ...seats[seat - 1], taken: true, changed: true } : EMPTY_SEAT)),
  };
}

/** @param {Craps} game @param {number} seat @param {Partial<CrapsSeat>} change */
function withSeat({ seats }, seat, change) {
  require(seats[seat]?.taken, `seat ${seat} is empty, and yet it made a move`);
  return { seats: { ...seats, [seat]: { ...seats[seat], ...change } } };
}

/** @param {Craps} game */
const betsAreClosed = ({ phase }) => phase === 'commit' || phase === 'reveal';

/** @param {Craps} game @returns {Partial<Craps>} */
const nextRoll = ({ round, seats }) => ({
  phase: 'between', round: round + 1, commit: undefined, asked: [], commits: [],
  seats: eachSeat((seat) => ({ ...seats[seat], ready: false })),
});

/** @param {Craps} game @param {Message} event @returns {Partial<Craps>} */
function prompted(game, { ask, commit, shooter, seats, commits }) {
  if (ask === 'bet') {
    require(game.phase === 'between', 'bets were opened again before the roll');
    require(commit === (game.commit ?? commit), 'the server changed its commitment');
    return { phase: ask, commit, shooter };
  }
  if (ask === 'commit') {
    require(game.phase === 'bet', 'bets were closed when they were not open');
    require(isClosing(game) || SEATS.some((seat) => game.seats[seat].ready),
      'bets were closed though nobody was ready');
    return { phase: ask, asked: seats };
  }
  require(game.phase !== 'reveal', 'the commitments were listed a second time');
  require(game.phase === 'commit', 'shares were asked for before bets closed');
  require(commits.length === SEATS.length &&
    SEATS.every((seat) => !commits[seat - 1] || game.asked.includes(seat)),
  'a commitment is listed for a seat that was not asked');
  return { phase: 'reveal', commits };
}

/** @param {Craps} game @param {Message} event */
function checkDice(game, { roll, dice, secret, shares, scripted }) {
  require(game.phase === 'reveal', 'the dice were rolled before the commitments were listed');
  require(hash(secret) === game.commit, "the server's secret is not the one that it committed to");
  const texts = SEATS.map((seat) => {
    const [share, commit] = [shares[seat - 1], game.commits[seat - 1]];
    require(share || !commit, `seat ${seat}'s share was committed, and then left out`);
    require(commit || !share, `seat ${seat}'s share was added after the others were known`);
    require(!share || hash(share) === commit,
      `seat ${seat}'s share is not the one that it committed to`);
    return share ?? '';
  });
  const due = scripted ? dice : faces(`dice/craps/1:${roll}:${secret}:${texts.join(':')}`);
  require(/^\[[1-6],[1-6]\]$/.test(JSON.stringify(dice)) && `${dice}` === `${due}`,
    'the dice do not follow from the secret and the shares');
}

/** @param {Craps} game @param {Message} event @returns {Partial<Craps>} */
function rolled(game, event) {
  checkDice(game, event);
  const { house, seats, markers: before } = game;
  const { dice, scripted } = event;
  const markers = markersAfter(house, before, dice[0] + dice[1]);
  require((event.point ?? 0) === markers.point, 'the point does not follow from the dice');
  const unpaid = takenSeats(game).filter((seat) => seats[seat].bets.length);
  const settlements =
    Object.fromEntries(unpaid.map((seat) => [seat, settle(house, before, seats[seat], dice)]));
  return {
    ...nextRoll(game), markers, unpaid, scripted,
    last: { dice, point: before.point, seats, settlements },
    rollsMade: game.rollsMade + 1, sevenOuts: game.sevenOuts + Number(!markers.shooterHasRolled),
    verified: game.verified + Number(!scripted), recent: [...game.recent.slice(-19), dice],
    seats: eachSeat((seat) => {
      const { cash, bets } = settlements[seat] ?? seats[seat];
      const waits = seats[seat].waits && markers.shooterHasRolled;
      return { ...seats[seat], cash, bets, waits, ready: false, changed: false };
    }),
  };
}

/** What each event changes.
 * @type {Record<string, (game: Craps, event: Message) => Partial<Craps>>} */
const EVENTS = {
  snapshot(game, event) {
    const told = loaded(game, event);
    require(!betsAreClosed(game) && essence(told) === essence(game),
      'a snapshot does not follow from the game so far');
    return told;
  },
  seated({ seats, markers }, { seq, seat, name, rival }) {
    require(!seats[seat].taken, `seat ${seat} was given away while it was taken`);
    const waits = rival && markers.shooterHasRolled;
    const newcomer = { ...EMPTY_SEAT, taken: true, arrived: seq, name, rival, waits };
    return { seats: { ...seats, [seat]: newcomer } };
  },
  brought(game, { seat, cents }) {
    const { cash, brought, rival } = game.seats[seat];
    const isFixed = rival || game.shooters;
    require(isFixed ? !brought && cents === game.bankroll : cents > brought,
      `seat ${seat} brought money that the rules do not allow`);
    return {
      ...withSeat(game, seat, { brought: cents, cash: cash + cents - brought, changed: true }),
      phase: game.phase === 'unbegun' && !isFixed ? 'between' : game.phase,
    };
  },
  started(game) {
    require(game.phase === 'unbegun', 'the match was started twice');
    return { phase: 'between' };
  },
  prompt: (game, event) => ({ ...prompted(game, event), prompt: event }),
  staked(game, { seat, cash, bets }) {
    require(!betsAreClosed(game), `seat ${seat}'s bets were changed after bets closed`);
    require(cash >= 0 && wealth({ cash, bets }) === wealth(game.seats[seat]) &&
      spelled(bets) === spelled(withChanges(game.house, [], bets)),
    `seat ${seat}'s bets and cash do not add up`);
    return withSeat(game, seat, { cash, bets, ready: false, changed: true });
  },
  readied: (game, { seat }) => withSeat(game, seat, { ready: true }),
  rolled,
  paid({ unpaid, last }, { seat, results, bets, cash }) {
    const due = seat === unpaid[0] && last?.settlements[seat];
    require(due && cash === due.cash && spelled(bets) === spelled(due.bets) &&
      spelled(results) === spelled(due.results), `seat ${seat} was not paid by the rules`);
    return { unpaid: unpaid.slice(1) };
  },
  no_roll(game, { seats }) {
    require(betsAreClosed(game), 'a roll was voided before bets closed');
    for (const seat of seats) {
      require(game.commits[seat - 1], `seat ${seat} is blamed for a share that it never promised`);
    }
    return { ...nextRoll(game), last: undefined };
  },
  left: (game, { seat }) => withSeat(game, seat, { gone: true, ready: false }),
  vacated(game, { seat, gain }) {
    const { gone, rival, bets } = game.seats[seat];
    require(gone && (rival || !bets.length) && gain === gainOf(game.seats[seat]),
      `seat ${seat} was not sent off with what it had`);
    return withSeat(game, seat, { taken: false });
  },
  game_over(game, event) {
    const stayed = takenSeats(game).filter((seat) => !game.seats[seat].gone);
    const most = Math.max(...stayed.map((seat) => wealth(game.seats[seat])));
    const winners = stayed.filter((seat) =>
      game.shooters && game.rollsMade && wealth(game.seats[seat]) === most);
    require(isClosing(game) && !betsAreClosed(game), 'the game was ended before its time');
    require(`${event.winners}` === `${winners}`, 'the wrong winners were named');
    return { phase: 'over', over: event };
  },
};

/** The game after its next event, or throws what is wrong with it. One that a later version has
 * added changes nothing. @param {Craps} game @param {Message} event @returns {Craps} */
export function after(game, event) {
  const { type, seq, roll } = event;
  require(!game.over, 'the game was already over');
  require(seq === game.seq + 1, `event ${seq} came where event ${game.seq + 1} belongs`);
  if (!Object.hasOwn(EVENTS, type)) return { ...game, seq };
  require(!game.unpaid.length || (type === 'paid' && event.seat === game.unpaid[0]),
    `seat ${game.unpaid[0]} was not paid`);
  require(roll === undefined || roll === game.round - Number(type === 'paid'),
    `roll ${roll} came where roll ${game.round} belongs`);
  return { ...game, ...EVENTS[type](game, event), seq };
}

/** Which of a seat's counts an event adds to, if it is a roll that the host could have swayed while
 * the seat had a bet up.
 * @param {Craps} game Before it. @param {Message} event @param {number} seat */
export function doubtOf({ seats }, { type, shares }, seat) {
  const { bets, gone } = seats[seat];
  if (!bets.length) return undefined;
  if (type === 'no_roll') return 'voided';
  return type === 'rolled' && !gone && !shares[seat - 1] ? 'withoutShare' : undefined;
}
