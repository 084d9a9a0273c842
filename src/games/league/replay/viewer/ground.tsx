import type { JSX } from 'preact';
import { letterOf, TERRAINS } from '../../vocabulary.ts';
import { UNIT } from './layout.ts';

function outlineOf(letters: string, row: number, letter: string): string {
  const runs = [...letters.matchAll(new RegExp(`${letter}+`, 'g'))];
  return runs
    .map(
      ({ index, 0: { length } }) =>
        `M${index * UNIT} ${row * UNIT}h${length * UNIT}v${UNIT}H${index * UNIT}z`,
    )
    .join('');
}

/** One shape for each terrain of each row: few enough to build at once, and small enough to skip when out of sight. */
export const drawGround = (rows: readonly string[]): JSX.Element[] =>
  rows.flatMap((letters, row) =>
    TERRAINS.map((terrain) => <path class={terrain} d={outlineOf(letters, row, letterOf(terrain))} />),
  );
