/** Colours for up to eight series, which stand out on the light and on the dark page. */
export const SERIES_COLORS = [
  '#3b82d6',
  '#e0762b',
  '#2f9e6e',
  '#c65cb5',
  '#b8960f',
  '#2aa5b8',
  '#d9534f',
  '#8a7fe0',
] as const;
