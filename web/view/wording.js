// Words that every game uses.

/** A name written from right to left is fenced in, or it would reorder its sentence.
 * @param {string} name */
export const fenced = (name) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

/** @param {string | undefined} name @param {number} seat */
export const playerName = (name, seat) => (name ? fenced(name) : `Player ${seat}`);

/** @param {Game} game @param {number} seat */
export const nameAt = (game, seat) => playerName(game.seats[seat].name, seat);

/** @param {Room} room @param {number} index Among its people. */
export function personName({ people }, index) {
  const { name, seat } = people[index];
  return name ? fenced(name) : seat ? `Player ${seat}` : `Guest ${index + 1}`;
}

/** "4:59". @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** "Ada, Bob and Cy". @param {string[]} names */
export const listed = (names) => new Intl.ListFormat('en-GB').format(names);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} time */
export const dated = (time) =>
  new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
