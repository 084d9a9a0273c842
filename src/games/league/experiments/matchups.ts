import { rate, type Experiment, type ExportedGame, type Measure } from '../../../core/experiment.ts';
import { playRound } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { World } from '../engine/world.ts';
import { printInput } from '../input/printer.ts';
import { angelKey } from '../rules/angel-rules.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, letterOf, TERRAINS, type HeroClass, type Terrain } from '../vocabulary.ts';
import { STAY } from './arena-draws.ts';

interface Duel {
  readonly classes: readonly [HeroClass, HeroClass];
  readonly terrain: Terrain;
  readonly level: number;
}

interface Ending {
  /** Null when both die, or both reach the last round. */
  readonly winner: HeroClass | null;
  readonly rounds: number;
  /** Of each hero, and 0 for the dead. */
  readonly hp: readonly number[];
}

const PAIRS = HERO_CLASSES.flatMap((first, at) =>
  HERO_CLASSES.slice(at + 1).map((second) => [first, second] as const),
);

const xpAt = (level: number, { experience }: Rulebook): number =>
  level === 0 ? 0 : experience.toLeave(level - 1);

function fight({ classes, terrain, level }: Duel, rulebook: Rulebook, mostRounds: number): Ending {
  const heroes = classes.map((name) => ({ class: name, row: 0, col: 0 }));
  const hpLeft = (): number[] => world.heroes.map(({ hp }) => Math.max(hp, 0));
  let hp: number[] | undefined;
  // The kill's XP may bring a level and full HP, which would hide how close the fight was.
  const world: World = new World({ stage: 2, heroes, terrainAt: () => terrain }, rulebook, {
    killedInFight: () => void (hp = hpLeft()),
  });
  for (const hero of world.heroes) rulebook.experience.award(hero, xpAt(level, rulebook), {});

  let rounds = 0;
  while (rounds < mostRounds && !(hp ?? hpLeft()).includes(0))
    playRound(world, { number: ++rounds, angels: [], moveOf: () => STAY });
  const left = hp ?? hpLeft();
  const standing = classes.filter((_, id) => left[id]! > 0);
  return { winner: standing.length === 1 ? standing[0]! : null, rounds, hp: left };
}

/** An input's heroes start at level 0, so above it they first stand apart for a round and get their XP from angels. */
function exportDuel({ classes, terrain, level }: Duel, rounds: number, rules: LeagueRules): ExportedGame {
  const xp = xpAt(level, new Rulebook(rules));
  const cells = [0, xp > 0 ? 1 : 0].map((col) => ({ row: 0, col }));
  const moves = xp > 0 ? ['__', '_L'] : ['__'];
  moves.push(...Array<string>(rounds - 1).fill('__'));
  const angels = cells.map((cell) => ({ kind: 'XPAngel' as const, ...cell }));
  const gifts = xp > 0 ? classes.map((name) => [angelKey('XPAngel', name, 'xp'), xp] as const) : [];
  const text = printInput({
    terrain: [letterOf(terrain).repeat(2)],
    heroes: classes.map((name, id) => ({ class: name, ...cells[id]! })),
    moves,
    angels: moves.map((_, at) => (xp > 0 && at === 0 ? angels : [])),
  });
  return { extension: 'in', text, rules: { ...rules, ...Object.fromEntries(gifts) } };
}

/** The figures that one hero's result in a duel counts towards. */
const measuresOf = ({ classes, terrain, level }: Duel, id: number): Measure[] => [
  rate(classes[id]!),
  { table: 'wins_by_opponent', row: classes[id]!, column: classes[1 - id]!, unit: 'share' },
  { table: 'wins_by_terrain', row: terrain, column: classes[id]!, unit: 'share' },
  { table: 'wins_by_level', row: `level ${level}`, column: classes[id]!, unit: 'share' },
];

/** Each pair of classes, on each terrain and at each level, alone on one cell. */
export function matchups(rules: LeagueRules, levels: readonly number[], mostRounds: number): Experiment {
  const rulebook = new Rulebook(rules);
  const duels = levels.flatMap((level) =>
    PAIRS.flatMap((classes) => TERRAINS.map((terrain): Duel => ({ classes, terrain, level }))),
  );
  const endingOf = (number: number): Ending => fight(duels[number - 1]!, rulebook, mostRounds);

  const measures: Measure[] = [];
  const indices = new Map<string, number>();
  const indexOf = (measure: Measure): number => {
    const key = JSON.stringify(measure);
    if (!indices.has(key)) indices.set(key, measures.push(measure) - 1);
    return indices.get(key)!;
  };
  const counted = duels.map((duel) => [0, 1].map((id) => measuresOf(duel, id).map(indexOf)));

  return {
    measures,
    rateMeaning: 'duels won',
    rivals: HERO_CLASSES,
    census: {
      games: duels.length,
      outcomeOf(number) {
        const { classes, terrain, level } = duels[number - 1]!;
        const { winner, rounds, hp } = endingOf(number);
        const [first, second] = classes;
        return { level, first, second, terrain, winner, rounds, first_hp: hp[0]!, second_hp: hp[1]! };
      },
    },
    play(_seed, number, tally) {
      const { winner } = endingOf(number);
      duels[number - 1]!.classes.forEach((name, id) => {
        for (const measure of counted[number - 1]![id]!) tally.add(measure, Number(name === winner), 1);
      });
    },
    export: (_seed, number) => exportDuel(duels[number - 1]!, endingOf(number).rounds, rules),
  };
}
