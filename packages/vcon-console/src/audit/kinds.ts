/** In stacking order, from the bottom of a bar. */
export const KINDS = ['Changes', 'Reads', 'Reveals', 'Other', 'Refusals'] as const;
export type Kind = (typeof KINDS)[number];

const PATTERNS: [Kind, RegExp][] = [
  ['Reveals', /reveal/],
  ['Reads', /read|list|search$|search_(hit|masked)|transcript|versions|export|verify|legal_holds/],
  ['Other', /^(mcp|health|key_info|openapi|csp_report|listener_full|clock_jump)$/],
];

/**
 * What an action that succeeded counts as. Setting a tenant's search mode is a change, although its action's name
 * contains `search`.
 */
export function kindOf(action: string): Kind {
  return (action !== 'tenant_search' && PATTERNS.find(([, pattern]) => pattern.test(action))?.[0]) || 'Changes';
}
