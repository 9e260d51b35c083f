// The house rules that no form has a field for. They come from a table that a terminal opened.

/** @type {Record<string, string>} */
const RARE = {
  hop: 'hop pays', fire: 'for 1 to 6 points, fire pays', small_tall_all: 'small, tall and all pay',
  working: 'also working on a come-out:', off: 'also off on a come-out:',
};

export const RARE_RULES = Object.keys(RARE);

/** @param {Message} house */
export const describeRareRules = (house) =>
  RARE_RULES.flatMap((rule) => (house[rule] ? `${RARE[rule]} ${house[rule].join(', ')}` : []));

/** As a link carries them. @param {string | null} text @returns {Message} */
export function readRareRules(text) {
  try {
    const rules = Object.entries(JSON.parse(text || '{}'));
    if (rules.every(([rule, items]) => RARE_RULES.includes(rule) && Array.isArray(items))) {
      return Object.fromEntries(rules);
    }
  } catch {
    // Said below.
  }
  throw Error('The house rules in this link are damaged');
}
