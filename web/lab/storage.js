// What the laboratory keeps in the browser: each form as it was left, and the player's systems.

const PREFIX = 'laboratory 1 ';

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null; // storage is blocked, which the first write will say
  }
}

/** Says whether it was kept. @param {string} key @param {string} text */
function write(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} screen */
export const loadDraft = (screen) => new URLSearchParams(read(screen) ?? '');

/** @param {string} screen @param {URLSearchParams} values */
export const saveDraft = (screen, values) => write(screen, `${values}`);

/** Texts by name. */
export const loadSystems = () => new Map(new URLSearchParams(read('systems') ?? ''));

/** @param {string} name @param {string | undefined} text None, to forget it. */
export function saveSystem(name, text) {
  const systems = loadSystems();
  if (text === undefined) systems.delete(name);
  else systems.set(name, text);
  return write('systems', `${new URLSearchParams([...systems])}`);
}
