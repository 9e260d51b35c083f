// The types of the craps table's modules. This file is not served.

/** A bet on the felt, or a change to one, as the protocol writes it. */
interface Stake {
  bet: string;
  cents: number;
  commission?: number;
  /** The player's call, against the house's custom. */
  working?: boolean;
}

/** What a roll did to a bet. */
interface Result extends Stake {
  result: string;
  gain: number;
  /** As in 7 to 6. */
  price?: number[];
}

/** A seat's money. */
interface Holding {
  cash: number;
  bets: Stake[];
}

interface Settlement extends Holding {
  results: Result[];
}

interface CrapsSeat extends Holding {
  taken?: boolean;
  name?: string;
  rival?: boolean;
  /** A rival that sat down in the middle of a hand starts with the next. */
  waits?: boolean;
  gone?: boolean;
  ready?: boolean;
  /** Its bets or cash, since the last roll. */
  changed?: boolean;
  /** The seq at which it was taken. */
  arrived: number;
  brought: number;
}

/** What the dealer's markers show. */
interface Markers {
  /** 0 when it is off. */
  point: number;
  pointsMade: number[];
  totalsSinceSeven: number[];
  shooterHasRolled: boolean;
}

interface Throw {
  dice: number[];
  /** Before it. */
  point: number;
  seats: Record<number, CrapsSeat>;
  settlements: Record<number, Settlement | undefined>;
}

/** A craps table. Each event makes a new one, so an old one can be drawn later. */
interface Craps extends Game {
  house: Message;
  /** The length of a match. */
  shooters?: number;
  bankroll: number;
  phase: 'unbegun' | 'between' | 'bet' | 'commit' | 'reveal' | 'over';
  rollsMade: number;
  sevenOuts: number;
  shooter: number;
  markers: Markers;
  /** The server's, for the coming roll. */
  commit?: string;
  /** The seats that are asked to commit, and then what they committed to. */
  asked: number[];
  commits: (string | null)[];
  recent: number[][];
  seats: Record<number, CrapsSeat>;
  last?: Throw;
  /** The seats whose `paid` is due. Their money has moved already. */
  unpaid: number[];
}

interface CrapsTestimony extends Testimony {
  /** The roll that the secret is for. */
  secretRoll?: number;
  /** The seq of the last one, from which a page that has been reloaded can follow on. */
  snapshot?: number;
  // Rolls with the player's money at stake:
  voided?: number;
  withoutShare?: number;
  // What was sent:
  brings?: number;
  readyRoll?: number;
  /** The felt that the last `bet` asked for, and whether the server accepted it. */
  wanted?: { roll: number; felt: string; accepted?: boolean };
}

/** What the server says of a bet: see the `odds` request. */
interface BetFacts {
  bet: string;
  pays: string;
  when: string;
  moment: string;
  percent: number;
  percent_per_roll: number;
  unit: number;
  minimum: number;
  maximum: number;
  odds_limit?: number;
  contract: boolean;
  may_rest: boolean;
}

/** All that the layout draws. */
interface FeltView {
  game: Craps;
  me: number;
  /** With those that the server has yet to take. */
  bets: Stake[];
  isOpen(bet: string): boolean;
  /** The coach's changes. */
  advice: Stake[];
  results: Result[];
}

/** A strategy of the laboratory's. */
interface System {
  name: string;
  text: string;
}

/** A seat's part in one roll, as the `coach` and `craps_review` requests take it. */
interface PlayedRoll extends Partial<Holding> {
  dice: number[];
}

interface Coaching extends System {
  /** How things stood when it began. */
  point: number;
  opening: Holding;
  /** The rolls that the table had made before the first of these. */
  rollsBefore: number;
  rolls: PlayedRoll[];
  /** On those rolls, and on any before them. */
  departures: number;
  earlierDepartures: number;
}

interface Guest {
  /** The system to be coached in, until the coach has begun. */
  practises?: System;
  /** Until the link has been offered. */
  invites?: boolean;
  /** The table was opened to practise at. */
  isAlone?: boolean;
}

interface SavedSeat {
  /** The seq of a snapshot that the evening follows from. */
  from?: number;
  /** The seq at which the seat was taken. Others may have had it before, and may after. */
  arrived?: number;
  coaching?: Coaching;
}
