// Lines as programs write them, read with one pattern each, since going word by word takes a fifth of a large game.
// These give nothing for any other line, and leave its spelling or its fault to the loader.
import type { AngelKind } from '../angels.ts';
import { HERO_CLASSES, letterOf, type AngelSpawn, type HeroStart } from '../vocabulary.ts';
import type { MapSize } from './fields.ts';

const LETTERS = HERO_CLASSES.map(letterOf).join('');
const HERO = new RegExp(String.raw`^([${LETTERS}]) (\d+) (\d+)$`);
const ANGEL = / (\w+),(\d+),(\d+)/y;

export function tidyHero(line: string, { rows, cols }: MapSize): HeroStart | undefined {
  const match = HERO.exec(line);
  if (!match) return undefined;
  const hero = {
    class: HERO_CLASSES[LETTERS.indexOf(match[1]!)]!,
    row: Number(match[2]),
    col: Number(match[3]),
  };
  return hero.row < rows && hero.col < cols ? hero : undefined;
}

export function tidyAngels(
  line: string,
  { rows, cols }: MapSize,
  kinds: readonly AngelKind[],
): AngelSpawn[] | undefined {
  const count = line.split(' ', 1)[0]!;
  const angels: AngelSpawn[] = [];
  for (ANGEL.lastIndex = count.length; ANGEL.lastIndex < line.length;) {
    const match = ANGEL.exec(line);
    const kind = match && kinds[kinds.indexOf(match[1]!)];
    if (!kind) return undefined;
    const angel = { kind, row: Number(match[2]), col: Number(match[3]) };
    if (angel.row >= rows || angel.col >= cols) return undefined;
    angels.push(angel);
  }
  return count === String(angels.length) ? angels : undefined;
}
