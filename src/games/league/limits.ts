export const LIMITS = {
  cells: 100_000_000,
  heroes: 1_000_000,
  rounds: 1_000_000,
  angels: 5_000_000,
  /** Changed XP rules can make levels grow geometrically, and each level is a step and a line of the log. */
  level: 1_000_000,
  /** Many angels over a crowd make a report far larger than its input. */
  reportCharacters: 400_000_000,
} as const;
