import type { Measure, Tally } from '../../core/experiment.ts';
import type { Result } from '../../turns/contract.ts';
import { ELEMENTS, type Breed, type Species } from './monster.ts';
import type { State } from './state.ts';

const COLUMNS = ['offered', 'picked', 'win_rate'] as const;
const [OFFERED, PICKED, WIN_RATE] = [0, 1, 2];

const rowOf = (table: string, row: string): Measure[] =>
  COLUMNS.map((column) => ({ table, row, column, unit: 'share' }));

/** A row a monster, and then a row an element. */
export const monsterMeasures = (monsters: readonly Species[]): Measure[] => [
  ...monsters.flatMap(({ name }) => rowOf('monsters', name)),
  ...ELEMENTS.flatMap((element) => rowOf('elements', element)),
];

export function measureMonsters(
  { monsters, vault, teams }: State,
  results: readonly Result[],
  tally: Tally,
): void {
  function measureRow(index: number, belongs: (breed: Breed) => boolean): void {
    const row = index * COLUMNS.length;
    const offered = vault.public.some(belongs);
    tally.add(row + OFFERED, Number(offered), 1);
    if (!offered) return;
    teams.forEach((team, seat) => {
      const picked = team.monsters.some(({ breed }) => belongs(breed));
      tally.add(row + PICKED, Number(picked), 1);
      if (picked) tally.add(row + WIN_RATE, Number(results[seat] === 'win'), 1);
    });
  }
  monsters.forEach((species, index) => measureRow(index, (breed) => breed.species === species));
  ELEMENTS.forEach((element, index) =>
    measureRow(monsters.length + index, (breed) => breed.element === element),
  );
}
