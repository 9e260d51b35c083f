// The types that the modules' comments name. This file is not served.

/** A message of the protocol. Events among them have their fields checked by check/events.js. */
type Message = Record<string, any>;

type Child = Node | string | false | undefined | (Node | string)[];

interface Seat {
  taken?: boolean;
  name?: string;
  brought: number;
  balance: number;
  /** The question now open. */
  answered?: boolean;
  /** Its commitment, as the next event implies. */
  opened?: boolean;
  /** Why it has gone, if it has. */
  gone?: string;
  /** What it is to open next. */
  commit?: string;
  // Of this round:
  staked: number;
  dice: number[];
  shares: string[];
  lastMove?: Message;
}

/** All that a game's events have made public. Seats are numbered 1 and 2, and 0 is nobody. */
interface Game {
  rules: string;
  ante?: number;
  phase: 'seating' | 'round' | 'settled' | 'voting' | 'over';
  seq: number;
  round: number;
  roll: number;
  /** What the prompt now open asks, if any is. */
  asking: string;
  prompt: Message;
  /** The server's, for this roll. */
  commit?: string;
  /** The actions of this betting. */
  acts: string[];
  firstGone: number;
  seats: Record<number, Seat>;
  settled?: Message;
  over?: Message;
  verified: number;
  scripted?: boolean;
}

/** What happens from a round's start to its settling, as in common/duel/rules/rules.h. */
interface Rules {
  waitsFor(game: Game, seat: number): boolean;
  /** Gives what the rules decide of a move, or throws if it is illegal. */
  allows(game: Game, move: Message): Message;
  due(game: Game): Message | undefined;
  apply(game: Game, event: Message): void;
  /** Gives what chance decided of a due event, or throws if it was not honest. */
  verify(game: Game, told: Message): Message;
  nameTrick(game: Game, told: Message): string | false | undefined;
  /** The request that opens the player's commitment as far as the game now asks. */
  open(game: Game, secret: string): Message;
}

/** What a player must remember to hold the server to the game, even after a reload. */
interface Testimony {
  seq: number;
  /** Of every event up to seq. */
  digest: string;
  /** The request that was sent, but not yet seen as an event. */
  move?: Message;
  /** Behind the player's last commitment. */
  secret?: string;
  /** What opens the commitment has been sent, but not yet published. */
  opened?: boolean;
  leaving?: boolean;
}

/** What the clock and the connection say about a timeout, should the next event be one. */
interface Timing {
  wasAway?: boolean;
  awayTooLong?: boolean;
  answeredLate?: boolean;
  hadTimeLeft?: boolean;
}

/** All that is saved of a seat. */
interface SavedSeat {
  id: string;
  began: number;
  /** Games won before this one in a run of rematches: the player's, then the opponent's. */
  score: number[];
  // What was asked for:
  table: string;
  name: string;
  rules: string;
  ante?: number;
  bot?: string;
  anyTable?: boolean;
  rematch?: boolean;
  // Once seated:
  game?: string;
  seat?: number;
  token?: string;
  scripted?: boolean;
  /** The one tab that may play the seat. */
  owner?: string;
  opponent?: string;
  testimony?: Testimony;
  /** The player's keys under the bluff rules, by round. */
  keys?: Record<number, string | undefined>;
  /** The seq of the last question, and when its time runs out. */
  turn?: number[];
  chat?: string[][];
  // Once it has ended for this player:
  events?: Message[];
  won?: number;
  /** What was wrong with the server's last message, if that ended it. */
  charge?: string;
}

/** What a tab is doing at a table. It is kept in the tab's history, so a reload finds it. */
interface Visit {
  savedId?: string;
  watch?: boolean;
}

/** An event, the game after it, and the dice that only the reader knows. */
interface Scene {
  event: Message;
  game: Game;
  dice: number[];
}

/** What notices have said of each seat. */
interface Company {
  /** Until when it is held, or 0 while its player is there. */
  absent: Record<number, number>;
  /** Of a rematch. */
  offers: Record<number, boolean>;
}

interface PlayerListener {
  /** A new game begins: the first, or a rematch. */
  seated(): void;
  event(event: Message, game: Game): void;
  notice(notice: Message): void;
  /** The connection's state, or what the player is asked, has changed. */
  changed(): void;
}
