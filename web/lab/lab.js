// Chooses among the laboratory's screens:
//   #lab/compare, #lab/compare/FORM    the editors, as they were left or as given
//   #lab/FORM                          the same, and its answer: this is the link that is shared

/** @param {AbortSignal} signal @param {string} place */
export async function showLab(signal, place) {
  const [, , form = ''] = location.hash.split('/');
  const { showComparison } = await import('./compare.js');
  return !place || place === 'compare' ? showComparison(signal, form, false)
    : showComparison(signal, place, true);
}
