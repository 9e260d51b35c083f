// Chooses the screen from the address, and from what this tab was doing there.
import {
  button, byId, explain, fill, go, h, main, openDialog, screen, showDialog,
} from './view/dom.js';
import { guardAfterPress } from './view/presses.js';

let opening = new AbortController();

const tableName = () => /\/t\/([^/]+)$/.exec(location.pathname)?.[1] ?? '';

/** A screen's modules, markup and styles are fetched only when it opens.
 * @param {AbortSignal} signal Says when the screen is left. */
async function show(signal) {
  const /** @type {Visit} */ { guestId } = history.state ?? {};
  const [place, id = ''] = location.hash.slice(1).split('/');
  const table = tableName();
  if (guestId) return (await import('./view/table.js')).showTable(table, guestId, signal);
  if (table) return (await import('./view/join.js')).showJoin(table, signal);
  if (place === 'game') return (await import('./view/replay.js')).showReplay(id, signal);
  if (place === 'lab') return (await import('./lab/lab.js')).showLab(signal, id);
  if (place === 'practise') return (await import('./craps/opening.js')).practise(id, signal);
  if (place === 'craps') return (await import('./view/craps.js')).showCraps(signal);
  return (await import('./view/lobby.js')).showLobby(signal);
}

async function route() {
  opening.abort();
  const { signal } = (opening = new AbortController());
  screen.objects = () => false;
  guardAfterPress();
  document.title = 'dice';
  fill(main);
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  try {
    await show(signal);
  } catch (error) {
    if (signal.aborted) return;
    // A browser does not ask twice for a module that it failed to get, until a reload.
    explain('That did not work', /** @type {Error} */ (error).message,
      button('Try again', () => location.reload(), 'primary'));
  }
}

/** A screen may have help of its own. @param {string} id Of a dialog. */
async function openHelp(id) {
  const own = main.querySelector(`[data-replaces="${id}"]`);
  if (own) return openDialog(own.id);
  try {
    await (await import('./view/help.js')).showHelp(id, tableName());
  } catch {
    showDialog('No help just now', h('p', '', 'The server cannot be reached.'));
  }
}

addEventListener('click', (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const link = target.closest('a');
  const opens = target.dataset.opens;
  if (link && !link.download && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (!screen.objects()) go(link.href);
  } else if (opens) {
    openHelp(opens);
  } else if (target instanceof HTMLDialogElement) {
    target.close(); // its form fills it, so this is the backdrop
  }
});
addEventListener('storageblocked', () => (byId('blocked').hidden = false));
addEventListener('navigated', route);
addEventListener('popstate', () => screen.objects() || route());
route();
