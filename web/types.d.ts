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

interface Asker {
  ask(request: Message): Promise<Message>;
}

/** The rules of a table, and whatever else its game's `termFields` name. */
interface Terms {
  rules?: string;
  ante?: number;
}

/** What the events of any game have made public. Seats count from 1, up to 8, and 0 is nobody. */
interface Game extends Terms {
  seq: number;
  round: number;
  seats: Record<number, { taken?: boolean; name?: string; gone?: string | boolean }>;
  /** The last one. */
  prompt: Message;
  over?: Message;
  verified: number;
  scripted?: boolean;
}

/** A game for two. */
interface Duel extends Game {
  rules: string;
  phase: 'seating' | 'round' | 'settled' | 'voting' | 'over';
  roll: number;
  /** What the prompt now open asks, if any is. */
  asking: string;
  /** The server's, for this roll. */
  commit?: string;
  /** The actions of this betting. */
  acts: string[];
  firstGone: number;
  seats: Record<number, Seat>;
  settled?: Message;
}

/** A set of rules, as the screens offer it. */
interface Offering {
  title: string;
  hook: string;
  seats: number;
  hasAnte?: boolean;
  /** Of its bot. */
  hasLevels?: boolean;
  /** More for the requests that take a place. */
  joinFields?: Message;
  /** The fields of a message that are its terms, besides `rules`. */
  termFields?: string[];
  /** All that the name of some terms leaves out, for whoever is asked to agree to them. */
  particulars?(terms: Message, link: Asker): Promise<string>;
  load(): Promise<GameKind<any> | KindWithScreens<any>>;
}

/** All that the player knows of a game. `me` is 0 for a watcher. */
interface PlayedKind<G extends Game = Game> {
  createWitness(seat: number, acceptsScripted?: boolean, testimony?: Testimony): Witness<G>;
  hasBegun(game: G): boolean;
  /** Until it is, the table may replace the game with one on other terms. */
  isUnderWay(game: G): boolean;
  startsClock(event: Message): boolean;
  gain(game: G, seat: number): number;
  /** The answer to a question that takes no decision. The table may have set a last round. */
  unaskedAnswer(game: G, me: number, asked: string, lastRound?: number): Message | undefined;
  /** Saves the secret behind an answer, if the replay will need it. */
  keepSecret(saved: SavedSeat, game: G, asked: string, secret?: string): void;
  /** The name of a secret that the server has been sent, and has yet to publish. */
  unpublished(testimony: Testimony, game: G): string;
}

/** A game that brings its own screens. */
interface KindWithScreens<G extends Game = Game> extends PlayedKind<G> {
  showTable(guest: Guest, saved: SavedSeat, signal: AbortSignal): Promise<void>;
  showReplay(saved: SavedSeat, signal: AbortSignal): Promise<void>;
  /** As in play/past.js, for a game that can end for one player and go on for others. */
  fetchEnding(saved: SavedSeat, signal: AbortSignal): Promise<SavedSeat | undefined>;
}

/** A game that view/table.js shows. */
interface GameKind<G extends Game = Game> extends PlayedKind<G> {
  /** The path of the board's style sheet. */
  styles: string;
  /** What the game is waiting for from a seat, if anything. */
  asks(game: G, seat: number): string;
  scene(event: Message, game: G, saved: SavedSeat): Scene<G>;
  /** How long the next scene waits for this one to be seen. */
  pauseMs(scene: Scene<G>, me: number, latest: G): number;
  /** A sentence, or none for an event that is not worth one. */
  narrate(scene: Scene<G>, me: number): string;
  createBoard(): Board<G>;
  /** The controls for each thing that a person is asked. */
  questions: Record<string, (game: G, me: number, answer: (decision: Message) => void) => Node[]>;
  /** What to say while they are asked nothing. */
  status(game: G, me: number): string;
  /** What opens the review of a finished game, if it has one. */
  reviewOf(saved: SavedSeat): (() => unknown) | undefined;
}

/** Checks a game's events for one seat, and makes its moves. check/witness.js explains each part. */
interface Witness<G extends Game = Game> {
  seat: number;
  game: G;
  testimony: Testimony;
  acceptsScripted: boolean;
  doubt: string;
  readonly asked: string;
  readonly isOwedEvents: boolean;
  readonly unconfirmed: Message | undefined;
  answer(decision: Message): void;
  take(message: Message, timing?: Timing): Message | undefined;
  vouch(): void;
  rewound(): Witness<G>;
  expectRepeat(): number;
}

interface Board<G extends Game = Game> {
  nodes: Node[];
  draw(scene: Scene<G>, me: number, animate: boolean): void;
  /** Where a seat's time left is written. */
  clock(seat: number): Element;
}

/** What the card under the felt shows. */
interface Panel {
  /** Differs whenever the contents do. */
  key: string;
  /** What it asks, if anything. */
  ask?: string;
  /** For the tab, if not the key. */
  title?: string;
  /** What the player is wanted back for, should they be in another tab. */
  call?: string;
  make(): Child[];
}

/** What happens from a round's start to its settling, as in common/duel/rules/rules.h. */
interface Rules {
  hasAnte?: boolean;
  waitsFor(game: Duel, seat: number): boolean;
  /** Gives what the rules decide of a move, or throws if it is illegal. */
  allows(game: Duel, move: Message): Message;
  due(game: Duel): Message | undefined;
  apply(game: Duel, event: Message): void;
  /** Gives what chance decided of a due event, or throws if it was not honest. */
  verify(game: Duel, told: Message): Message;
  nameTrick(game: Duel, told: Message): string | false | undefined;
  /** The request that opens the player's commitment as far as the game now asks. */
  open(game: Duel, secret: string): Message;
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
  /** The server replied that it had what was sent. */
  acknowledged?: boolean;
}

/** Who this browser is at one table. The terms are the table's, or those to open it with. */
interface Guest extends Terms {
  id: string;
  /** All that the server knows them by. */
  secret: string;
  /** Empty until the server has named it. */
  table: string;
  name: string;
  seen: number;
  /** The one tab that may be this guest. */
  owner?: string;
  /** Until the server has answered that. */
  wantsSeat?: boolean;
  bot?: string;
  anyTable?: boolean;
  /** Not the browser's usual person, so their name is not offered. */
  isAnother?: boolean;
  /** Of the game on show, if they play it. */
  seatId?: string;
  /** Who else has been there. */
  company?: string;
}

/** The notice `table`. */
interface Room extends Terms {
  table: string;
  game: string | null;
  playing: boolean;
  lasting: boolean;
  seats: number;
  people: Person[];
  you?: number;
  watchers: number;
  games: string[];
  proposal?: Terms & { by: number };
  last_round?: number;
  ms_left?: number;
  /** When `ms_left` runs out, by this device's clock. */
  endsAt?: number;
}

interface Person {
  name: string | null;
  seat: number | null;
  present: boolean;
  wins: number;
  cents: number;
  place?: number;
  ready?: boolean;
  bot?: boolean;
}

/** All that is saved of a seat at one game. */
interface SavedSeat extends Terms {
  id: string;
  guestId?: string;
  began: number;
  table: string;
  name: string;
  bot?: string;
  game?: string;
  seat?: number;
  token?: string;
  scripted?: boolean;
  /** The one tab that may play the seat. */
  owner?: string;
  /** Set once the game has begun. */
  opponent?: string;
  testimony?: Testimony;
  /** The player's keys under the bluff rules, by round. */
  keys?: Record<number, string | undefined>;
  /** The seq of the last question, and when its time runs out. */
  turn?: number[];
  /** Only as release 1.1 saved it. */
  chat?: string[][];
  // Once it has ended for this player:
  events?: Message[];
  won?: number;
  /** Whether `events` are whole, where they need not end with the game. */
  ended?: boolean;
  /** What was wrong with the server's last message, if that ended it. */
  charge?: string;
  /** What was sent, and is said never to have arrived. */
  doubt?: string;
}

/** What a tab is doing at a table. It is kept in the tab's history, so a reload finds it. */
interface Visit {
  guestId?: string;
  /** Another screen of this page lies behind it. */
  inner?: boolean;
}

/** An event, the game after it, and the dice that only the reader knows. */
interface Scene<G extends Game = Game> {
  event: Message;
  game: G;
  dice: number[];
}

interface PlayerListener {
  /** Another game is on show, or none. */
  entered(): void;
  event(event: Message, game: Game): void;
  notice(notice: Message): void;
  /** The connection's state, or what the player is asked, has changed. */
  changed(): void;
}
