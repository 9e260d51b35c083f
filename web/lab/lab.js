// Chooses among the laboratory's screens:
//   #lab                 the trip's question, as it was left
//   #lab/trip/FORM       that question as given, and its answer
//   #lab/compare         the editors, as they were left
//   #lab/compare/FORM    the editors, as given
//   #lab/FORM            the same, and their answer

/** @param {AbortSignal} signal @param {string} place */
export async function showLab(signal, place) {
  // A page of release 1.1 that was left open asks for this by a path without a version, and its
  // modules do not fit the laboratory's.
  if (!/\/v\/\d+\/lab\/lab\.js$/.test(import.meta.url)) return location.reload();
  const [, , form = ''] = location.hash.split('/');
  if (!place || place === 'trip') return (await import('./trip.js')).showTrip(signal, form);
  const { showComparison } = await import('./compare.js');
  return place === 'compare' ? showComparison(signal, form, false)
    : showComparison(signal, place, true);
}
