import { letterOf, type AngelSpawn, type LeagueInput } from '../vocabulary.ts';

const formatAngels = (angels: readonly AngelSpawn[]): string =>
  [angels.length, ...angels.map(({ kind, row, col }) => `${kind},${row},${col}`)].join(' ');

/** Writes an input in the form that the loader reads. */
export function printInput({ terrain, heroes, moves, angels = [] }: LeagueInput): string {
  const lines = [
    `${terrain.length} ${terrain[0]?.length ?? 0}`,
    ...terrain,
    heroes.length,
    ...heroes.map((hero) => `${letterOf(hero.class)} ${hero.row} ${hero.col}`),
    moves.length,
    ...moves,
    ...angels.map(formatAngels),
  ];
  return `${lines.join('\n')}\n`;
}
