// One WebSocket to the server: requests and their replies, and a heartbeat.
import { RULES } from '../games.js';

export const HOME = new URL(document.baseURI);
const PING_MS = 4000;
const SILENCE_MS = 20000;
const PROBE_MS = 5000;

export const LOST = { type: 'error', code: 'lost', message: 'The server cannot be reached.' };

/** @param {number} ms */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

let lastWasLost = false;

/** Firefox delays each WebSocket after one that failed, by up to a minute, but not a fetch. So
 * after a loss, none is opened until a fetch is answered. @param {URL} url */
async function probe(url) {
  const { status } = await fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(PROBE_MS) });
  if (status >= 500) throw LOST; // a proxy, with no server behind it
}

export class Link {
  /** @type {(message: Message) => void} Takes events and notices. */
  onmessage = () => {};
  /** Whatever comes from now on was sent after this time, even if the page was asleep. */
  heardAt = 0;
  /** @type {Map<number, (reply: Message) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #lastMessageAt = Date.now();
  /** @type {WebSocket | undefined} */
  #socket;

  /** @param {AbortSignal} signal @param {string} [table] */
  constructor(signal, table) {
    this.welcome = this.#reply(0);
    // Nothing answers this one, so it settles when the connection ends.
    this.ended = this.#reply(-1).catch(() => {});
    const watch = setInterval(() => this.#isSilent() && this.#lose(), 1000);
    const close = () => this.close();
    signal.addEventListener('abort', close);
    addEventListener('pagehide', close); // a page that is kept for Back would seem to be there
    this.ended.then(() => {
      clearInterval(watch);
      signal.removeEventListener('abort', close);
      removeEventListener('pagehide', close);
    });
    this.welcome.then(() => this.#beat()).catch(close);
    if (signal.aborted) close();
    else this.#open(new URL(table ? `ws?table=${table}` : 'ws', HOME)).catch(close);
  }

  /** Gives the reply, or throws it if it is an error. @param {Message} request */
  async ask(request) {
    const sentAt = Date.now();
    if (this.#socket?.readyState !== WebSocket.OPEN) throw LOST;
    this.#socket.send(JSON.stringify({ ...request, id: ++this.#lastId }));
    const reply = await this.#reply(this.#lastId);
    this.heardAt = Math.max(this.heardAt, sentAt);
    return reply;
  }

  close() {
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#waiting.forEach((settle) => settle(LOST));
  }

  /** @param {URL} url */
  async #open(url) {
    if (lastWasLost) await probe(url);
    if (!this.#waiting.size) return; // closed meanwhile
    lastWasLost = false;
    this.#socket = new WebSocket(url.href.replace('http', 'ws'));
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.#lose();
  }

  #lose() {
    lastWasLost = true;
    this.close();
  }

  /** @param {number} id @returns {Promise<Message>} */
  #reply(id) {
    return new Promise((resolve, reject) => this.#waiting.set(id, (reply) => {
      this.#waiting.delete(id);
      (reply.type === 'error' ? reject : resolve)(reply);
    }));
  }

  #isSilent() {
    return Date.now() - this.#lastMessageAt > SILENCE_MS;
  }

  /** Each timer starts from a pong, since a hidden tab's repeating timers run once a minute. */
  async #beat() {
    for (;;) {
      await sleep(PING_MS);
      await this.ask({ type: 'ping' });
    }
  }

  /** @param {string} text */
  #receive(text) {
    // What a phone finds on waking is stale: the server has hung up since.
    if (this.#isSilent()) return this.#lose();
    this.#lastMessageAt = Date.now();
    const message = JSON.parse(text);
    const settle = message.seq ? undefined : this.#waiting.get(message.id ?? 0);
    (settle ?? this.onmessage)(message);
  }
}

/** A game's stored events. @param {Pick<Link, 'ask'>} link @param {string | undefined} game
 * @param {number} after */
export async function fetchEvents(link, game, after) {
  /** @type {Message[]} */
  const events = [];
  for (let more = true; more;) {
    const request = { type: 'history', game, after: after + events.length, rules: RULES };
    const page = await link.ask(request);
    events.push(...page.events);
    more = page.more && page.events.length;
  }
  return events;
}
