// Links to hand on.
import { HOME } from '../play/link.js';
import { button, fill, h, row } from './dom.js';

const COPIED_MS = 3000;

export const publicUrl =
  document.querySelector('[name=public-url]')?.getAttribute('content') || HOME;

/** @param {string} table */
export const tableLink = (table) => `${publicUrl}t/${table}`;

/** The clipboard's own interface is missing over plain HTTP, so this copies a selection. Chromium
 * copies nothing, and reports success, unless the field has room to show text.
 * @param {string} text @param {HTMLElement} near In the same dialog, if one is open. */
function copy(text, near) {
  const holder = h('textarea', { className: 'clipboard', readOnly: true, value: text });
  near.after(holder);
  holder.select();
  const copied = document.execCommand('copy');
  holder.remove();
  near.focus({ preventScroll: true });
  return copied;
}

/** @param {string} text */
export function copyButton(text, kind = '', label = 'Copy the link') {
  const control = button(label, () => {
    fill(control, copy(text, control) ? 'Copied' : 'This browser would not copy it');
    setTimeout(() => fill(control, label), COPIED_MS);
  }, kind);
  return control;
}

/** A table's link, to show or to send. @param {string} table */
export function invitation(table, heading = '') {
  const url = tableLink(table);
  const link = h('input', { id: 'link', value: url, readOnly: true, ariaLabel: 'The link' });
  const share = button('Share', () => navigator.share({ url }).catch(() => {}));
  return h('div', 'invitation stack',
    !!heading && h('h2', '', heading),
    h('img', { src: `t/${table}/qr.svg`, alt: 'The link as a QR code' }),
    link,
    row(copyButton(url, 'primary'), 'share' in navigator && share),
    /\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(url) &&
      h('p', '', 'This link works on this computer only.'));
}
