// What a player sees while alone at a table: its link, to hand on.
import { button, h, row } from './dom.js';
import { copyButton, tableLink } from './sharing.js';

/** @param {SavedSeat} saved */
export function invitation({ table, anyTable }) {
  const url = tableLink(table);
  const link = h('input', { id: 'link', value: url, readOnly: true, ariaLabel: 'The link' });
  const share = button('Share', () => navigator.share({ url }).catch(() => {}));
  return h('div', 'invitation stack',
    h('h2', '', anyTable ? 'Waiting for a player' : 'Invite a friend'),
    h('img', { src: `t/${table}/qr.svg`, alt: 'The link as a QR code' }),
    link,
    row(copyButton(url, 'primary'), 'share' in navigator && share),
    /\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(url) &&
      h('p', '', 'This link works on this computer only.'));
}
