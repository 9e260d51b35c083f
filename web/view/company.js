// Who is at the table: the standings, the queue for a seat, and the watchers.
import { gain } from '../money.js';
import { button, byId, fill, h, showDialog } from './dom.js';
import { counted, personName } from './wording.js';

/** Most games won first, then most money. @param {Room} room */
const ranked = (room) => room.people
  .map((person, i) => ({ ...person, name: personName(room, i), isMe: i === room.you }))
  .sort((a, b) => b.wins - a.wins || b.cents - a.cents);

/** @param {number} cents */
const money = (cents) => h('span', cents < 0 ? 'bad' : cents ? 'good' : 'soft', gain(cents));

/** @param {string} label @param {string[]} names */
const line = (label, names) =>
  names.length > 0 && h('span', '', `${label} `, h('b', '', names.join(', ')));

/** @param {Room} room */
export function drawCompany(room) {
  const { people, you, watchers, last_round: lastRound } = room;
  const scored = ranked(room)
    .filter(({ seat, place, cents, wins }) => seat || place || cents || wins);
  fill(byId('standings'), scored.some(({ wins }) => wins) && scored.map((person) =>
    h('li', person.isMe ? 'me' : '', h('b', '', person.name),
      h('span', 'soft', counted(person.wins, 'win')), money(person.cents))));

  const named = (/** @type {Person} */ person) =>
    people[you ?? -1] === person ? 'you' : personName(room, people.indexOf(person));
  const queue = people.filter(({ place }) => place)
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map((person) => named(person) + (person.present ? '' : ' (away)'));
  const watching = people.filter(({ seat, place, present, name }, i) =>
    present && !seat && !place && (name || i !== you));
  const known = watching.filter(({ name }) => name);
  const unknown = watching.length - known.length + (you === undefined ? watchers - 1 : watchers);
  const others = unknown < 1 ? [] : known.length ? [`${unknown} more`]
    : [unknown > 1 ? `${unknown} people` : 'someone'];
  fill(byId('others'),
    line(lastRound && room.playing ? `Next, by round ${lastRound}:` : 'Next:', queue),
    line('Watching:', [...known.map(named), ...others]));
  byId('company').hidden = !byId('others').firstChild && !byId('standings').firstChild;
}

/** @param {Person} person */
function role({ seat, place, present }) {
  const part = seat ? 'seated' : place ? `number ${place} in line` : present ? 'watching' : '';
  return [part, !present && 'away'].filter(Boolean).join(', ');
}

/** @param {Room} room @param {() => void} stand */
export function showPeople(room, stand) {
  const me = room.people[room.you ?? -1];
  const form = showDialog('At this table',
    h('ol', 'people', ranked(room).map((person) => h('li', '',
      h('span', '', h('b', '', person.name, person.isMe && ' (you)'), h('small', '', role(person))),
      h('span', 'soft', counted(person.wins, 'win')), money(person.cents)))),
    h('small', '', `${counted(room.games.length, 'game')} played.`,
      room.watchers > 0 && ` ${room.watchers} more watching.`,
      room.lasting && ' The link and the score last for 30 days after the last visit.'),
    room.lasting && !!me?.seat && button('Give up my seat, and watch', () => {
      form.closest('dialog')?.close();
      stand();
    }));
}
