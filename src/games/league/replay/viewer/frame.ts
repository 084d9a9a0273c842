import type { Cell, HeroClass } from '../../vocabulary.ts';
import type { Condition, Fate, Recording, Scene, Timeline } from '../recording.ts';

/** A hero as it ends a round. */
export interface HeroFrame extends Cell, Condition {
  readonly id: number;
  readonly name: string;
  readonly class: HeroClass;
  readonly offMap: boolean;
  /** Present while it is dead. */
  readonly death: Fate | undefined;
}

function valueAt<Value>(timeline: Timeline<Value>, round: number): Value {
  return timeline.findLast(([since]) => since <= round)![1];
}

export function heroesAt({ heroes, terrain }: Recording, round: number): HeroFrame[] {
  return heroes.map(({ name, class: heroClass, cells, conditions, fates }, id) => {
    const [row, col] = valueAt(cells, round);
    const condition = valueAt(conditions, round);
    const death = condition.hp > 0 ? undefined : fates.findLast((fate) => fate.round <= round);
    return { id, name, class: heroClass, row, col, offMap: !terrain[row]?.[col], death, ...condition };
  });
}

/** The scenes that a hero is in, or all if none is chosen. */
export const scenesOf = (scenes: readonly Scene[], hero: number | undefined): readonly Scene[] =>
  hero === undefined ? scenes : scenes.filter(({ heroes }) => heroes.includes(hero));

/** What holds a hero back, if anything. */
export function statusOf({ death, effect, offMap }: HeroFrame): string {
  const state = death ? `Dead: ${death.text} in round ${death.round}` : effect?.text;
  return [offMap && 'Off the map', state].filter(Boolean).join('. ');
}

export const aliveOf = (heroes: readonly HeroFrame[]): string =>
  `${heroes.filter(({ death }) => !death).length} of ${heroes.length} alive`;
