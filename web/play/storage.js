// What this browser remembers. IndexedDB has the guests and their seats,
// since it says when a write is on disk.
import { draw } from '../check/fair.js';

const GAMES_KEPT = 100;
const GUESTS_KEPT = 200;
const TRIES = 3;

/** Gives the last choice, or notes a new one, or with null forgets it.
 * @param {string} name @param {string | null} [value] */
export function preference(name, value) {
  try {
    if (value === null) localStorage.removeItem(`dice.${name}`);
    else if (value !== undefined) localStorage.setItem(`dice.${name}`, value);
    return localStorage.getItem(`dice.${name}`);
  } catch {
    return null;
  }
}

/**
 * Rows in a database of their own. One that cannot be written is set aside, in local storage or
 * failing that in memory, and goes back with its next change. No error ever deletes one.
 * @template {{id: string}} Row
 */
export class Shelf {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Map<string, Row>} */
  #aside;
  /** @type {Promise<unknown>} */
  #lastJob = Promise.resolve();
  #databaseName;
  #name;

  /** @param {string} databaseName @param {string} name */
  constructor(databaseName, name) {
    this.#databaseName = databaseName;
    this.#name = name;
    this.#aside = new Map(JSON.parse(preference(`unsaved-${name}`) ?? '[]'));
  }

  /** Reads and replaces a row in one step, which no other tab can come between.
   * @param {string} id @param {(old: Row | undefined) => Row | undefined | false} change */
  update(id, change) {
    return this.#inTurn(async () => {
      /** @type {Row | undefined | false} */
      let row;
      try {
        await this.#transact((store) => {
          const reading = store.get(id);
          reading.onsuccess = () => {
            row = change(this.#aside.get(id) ?? reading.result);
            if (row) store.put(row);
          };
          return reading;
        });
        if (row && this.#aside.delete(id)) this.#keepAside();
      } catch {
        row = change(this.#aside.get(id));
        if (row) this.#aside.set(id, row);
        this.#keepAside();
      }
      return row || undefined;
    });
  }

  /** @param {string} id */
  forget(id) {
    return this.#inTurn(() => {
      if (this.#aside.delete(id)) this.#keepAside();
      return this.#transact((store) => store.delete(id)).catch(() => {});
    });
  }

  /** @returns {Promise<Row[]>} */
  all() {
    return this.#inTurn(async () => {
      const stored = await this.#transact((store) => store.getAll())
        .catch(() => (this.#keepAside(), []));
      return [...stored.filter(({ id }) => !this.#aside.has(id)), ...this.#aside.values()];
    });
  }

  #keepAside() {
    const kept = preference(`unsaved-${this.#name}`, JSON.stringify([...this.#aside]));
    if (kept === null) dispatchEvent(new Event('storageblocked'));
  }

  /** A write that is tried again must not overtake a later one.
   * @template T @param {() => Promise<T>} job */
  #inTurn(job) {
    const done = this.#lastJob.then(job);
    this.#lastJob = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.#databaseName, 1);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore(this.#name, { keyPath: 'id' });
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    });
  }

  /** WebKit loses its connection while a tab is in the background, so an error opens another.
   * @template T @param {(store: IDBObjectStore) => IDBRequest<T>} work @returns {Promise<T>} */
  async #transact(work) {
    for (let tried = 1; ; tried++) {
      try {
        const opened = await (this.#database ??= this.#open());
        const transaction = opened.transaction(this.#name, 'readwrite', { durability: 'strict' });
        const request = work(transaction.objectStore(this.#name));
        await new Promise((resolve, reject) => {
          transaction.oncomplete = resolve;
          transaction.onabort = reject;
        });
        return request.result;
      } catch (error) {
        this.#database = undefined;
        if (tried === TRIES) throw error;
      }
    }
  }
}

/** One for each game that has been played here. @type {Shelf<SavedSeat>} */
export const seats = new Shelf('dice', 'seats');

/** @param {Partial<SavedSeat>} wish @returns {SavedSeat} */
export const newSeat = (wish) => ({
  id: draw().slice(0, 12), began: Date.now(), table: '', name: '', ...wish,
});

/** The newest first. */
export async function savedSeats() {
  const all = (await seats.all()).sort((a, b) => b.began - a.began);
  for (const old of all.splice(GAMES_KEPT)) seats.forget(old.id);
  return all;
}

/** Who this browser is at each table. A database of their own leaves that of the seats as release
 * 1.1 made it, so a tab of that release holds nothing up. @type {Shelf<Guest>} */
export const guests = new Shelf('dice-guests', 'guests');

/** @param {Partial<Guest>} wish @returns {Guest} */
export const newGuest = (wish) =>
  ({ id: draw().slice(0, 12), secret: draw(), seen: Date.now(), table: '', name: '', ...wish });

/** The last seen first. */
export async function savedGuests() {
  const all = (await guests.all()).sort((a, b) => b.seen - a.seen);
  for (const old of all.splice(GUESTS_KEPT)) guests.forget(old.id);
  return all;
}

/** Whether some tab is this guest. One that was killed seems to be still. @param {Guest} guest */
export const isOpen = ({ id }) => !!preference(`open-${id}`);

/** Notes that this tab is the guest, until the screen is left.
 * @param {Guest} guest @param {AbortSignal} signal */
export function markOpen({ id, owner }, signal) {
  const name = `open-${id}`;
  const unmark = () => preference(name) === owner && preference(name, null);
  preference(name, owner);
  addEventListener('pageshow', () => preference(name) ?? preference(name, owner), { signal });
  addEventListener('pagehide', unmark, { signal });
  signal.addEventListener('abort', unmark);
}
