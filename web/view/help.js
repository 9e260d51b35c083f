// How to play, and why the dice can be trusted.
import { HOME } from '../play/link.js';
import { byId, fill, loadMarkup, openDialog } from './dom.js';
import { tableLink } from './sharing.js';

/** @param {string} id Of a dialog. @param {string} table The one that is open, if any. */
export async function showHelp(id, table) {
  if (!byId('how')) {
    const markup = await loadMarkup('view/help.html', new AbortController().signal);
    if (!byId('how')) document.body.append(markup);
  }
  fill(byId('command'), `dice play ${table ? tableLink(table) : `--server ${HOME}`}`);
  byId('unencrypted').hidden = isSecureContext;
  openDialog(id);
}
