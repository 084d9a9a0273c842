import {
  END_REASONS,
  GAME_LENGTH,
  mean,
  measureMatchups,
  rate,
  share,
  type Count,
  type ExportedGame,
  type Measure,
  type Sampler,
} from '../../../core/sampler.ts';
import { counted, listed } from '../../../core/wording.ts';
import { playRound } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { World } from '../engine/world.ts';
import { printInput } from '../input/loader.ts';
import { angelKey } from '../rules/angel-rules.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, TERRAINS, toLetter, type HeroClass, type Move, type Terrain } from '../vocabulary.ts';
import { STAY } from './arena-draws.ts';

interface Duel {
  readonly classes: readonly [HeroClass, HeroClass];
  readonly terrain: Terrain;
  readonly level: number;
}

interface DuelResult {
  readonly duel: Duel;
  /** Null when both die, or both reach the last round. */
  readonly winner: HeroClass | null;
  readonly rounds: number;
  /** Each hero's HP at the end, or 0 if it is dead. */
  readonly hp: readonly number[];
}

const PAIRS = HERO_CLASSES.flatMap((first, at) =>
  HERO_CLASSES.slice(at + 1).map((second) => [first, second] as const),
);

/** Why a duel ended, indexed by the number of heroes left alive. */
const ENDS = ['mutual_kill', 'kill', 'round_cap'];

const stay = (): Move => STAY;

const CAPTIONS = {
  wins_by_opponent:
    "A cell is the share of their duels in which the row's class beats the column's. Where two opposite cells add up to less than 100%, the rest have no winner.",
  wins_by_terrain: "A cell is the share of its duels on the row's terrain that the column's class wins.",
  wins_by_level: "A cell is the share of its duels at the row's level that the column's class wins.",
};

const PHRASES: Sampler['phrases'] = {
  wins_by_opponent: (winner, loser) => `the share of games that ${winner} wins against ${loser}`,
  wins_by_terrain: (terrain, winner) => `the share of games that ${winner} wins on ${terrain}`,
  wins_by_level: (level, winner) => `the share of games that ${winner} wins at ${level}`,
};

const AXES = {
  wins_by_opponent: { row: 'winner', column: 'loser' },
  wins_by_terrain: { row: 'terrain', column: 'winner' },
  wins_by_level: { row: 'level of both heroes', column: 'winner' },
};

/** One world serves all duels, since making a world takes longer than playing a duel. */
function createDuelPlayer(rulebook: Rulebook, mostRounds: number): (duel: Duel) => DuelResult {
  const heroes = PAIRS[0]!.map((name) => ({ class: name, row: 0, col: 0 }));
  const hpLeft = (): number[] => world.heroes.map(({ hp }) => Math.max(hp, 0));
  let terrain: Terrain | undefined;
  // The kill's XP may bring a level and full HP, which would hide how close the fight was.
  const hpAtKills: number[][] = [];
  const world: World = new World({ stage: 2, heroes, terrainAt: () => terrain }, rulebook, {
    killedInFight: () => void hpAtKills.push(hpLeft()),
  });
  const { experience } = rulebook;

  return (duel) => {
    const { classes, level } = duel;
    terrain = duel.terrain;
    hpAtKills.length = 0;
    heroes.forEach((hero, id) => (hero.class = classes[id]!));
    world.restart();
    for (const hero of world.heroes) experience.award(hero, experience.toReach(level), {});

    let rounds = 0;
    while (rounds < mostRounds && hpAtKills.length === 0 && world.heroes.every(({ alive }) => alive))
      playRound(world, { number: ++rounds, angels: [], moveOf: stay });
    const left = hpAtKills[0] ?? hpLeft();
    const standing = classes.filter((_, id) => left[id]! > 0);
    return { duel, winner: standing.length === 1 ? standing[0]! : null, rounds, hp: left };
  };
}

/** An input's heroes start at level 0, so above it they first stand apart for a round and get their XP from angels. */
function exportDuel({ duel, rounds }: DuelResult, rules: LeagueRules): ExportedGame {
  const { classes, terrain, level } = duel;
  const xp = new Rulebook(rules).experience.toReach(level);
  const cells = [0, xp > 0 ? 1 : 0].map((col) => ({ row: 0, col }));
  const moves = xp > 0 ? ['__', '_L'] : ['__'];
  moves.push(...Array<string>(rounds - 1).fill('__'));
  const angels = cells.map((cell) => ({ kind: 'XPAngel' as const, ...cell }));
  const gifts = xp > 0 ? classes.map((name) => [angelKey('XPAngel', name, 'xp'), xp] as const) : [];
  const text = printInput({
    terrain: [toLetter(terrain).repeat(2)],
    heroes: classes.map((name, id) => ({ class: name, ...cells[id]! })),
    moves,
    angels: moves.map((_, at) => (xp > 0 && at === 0 ? angels : [])),
  });
  return { extension: 'in', text, rules: { ...rules, ...Object.fromEntries(gifts) } };
}

function listMeasures(levels: readonly number[]): Measure<DuelResult>[] {
  const wins =
    (name: HeroClass, applies: (duel: Duel) => boolean = () => true) =>
    ({ duel, winner }: DuelResult): Count =>
      duel.classes.includes(name) && applies(duel) ? [Number(winner === name), 1] : [0, 0];
  const forEachClass = (
    build: (name: HeroClass) => Measure<DuelResult> | Measure<DuelResult>[],
  ): Measure<DuelResult>[] => HERO_CLASSES.flatMap(build);
  return [
    ...forEachClass((name) => rate(name, wins(name))),
    ...measureMatchups(HERO_CLASSES, 'share', ({ duel, winner }: DuelResult, rival, opponent) => {
      const [name, other] = [HERO_CLASSES[rival]!, HERO_CLASSES[opponent]!];
      if (!duel.classes.includes(name) || !duel.classes.includes(other)) return [0, 0];
      return [winner === null ? 1 : 2 * Number(winner === name), 2];
    }),
    ...forEachClass((name) =>
      HERO_CLASSES.filter((other) => other !== name).map((other) =>
        share(
          'wins_by_opponent',
          name,
          other,
          wins(name, ({ classes }) => classes.includes(other)),
        ),
      ),
    ),
    ...TERRAINS.flatMap((terrain) =>
      forEachClass((name) =>
        share(
          'wins_by_terrain',
          terrain,
          name,
          wins(name, (one) => one.terrain === terrain),
        ),
      ),
    ),
    ...levels.flatMap((level) =>
      forEachClass((name) =>
        share(
          'wins_by_level',
          `level ${level}`,
          name,
          wins(name, (one) => one.level === level),
        ),
      ),
    ),
    mean(GAME_LENGTH, 'rounds', 'mean', ({ rounds }) => [rounds, 1]),
    ...ENDS.map((end, living) =>
      share<DuelResult>(END_REASONS, end, 'share', ({ hp }) => [
        Number(hp.filter((left) => left > 0).length === living),
        1,
      ]),
    ),
  ];
}

/** Each pair of classes, on each terrain and at each level, alone on one cell. */
export function createMatchupSampler(
  rules: LeagueRules,
  levels: readonly number[],
  mostRounds: number,
): Sampler<DuelResult> {
  const play = createDuelPlayer(new Rulebook(rules), mostRounds);
  const all = levels.flatMap((level) =>
    PAIRS.flatMap((classes) => TERRAINS.map((terrain): Duel => ({ classes, terrain, level }))),
  );
  const playNumbered = (number: number): DuelResult => play(all[number - 1]!);
  const isRun = levels.length > 2 && levels.every((level, at) => level === levels[0]! + at);
  const levelText = isRun ? `${levels[0]!} to ${levels.at(-1)!}` : listed(levels.map(String), 'and');
  const measures = listMeasures(levels);

  return {
    description: `matchups of each pair of classes on each terrain, at level ${levelText}, for at most ${counted(mostRounds, 'round')}`,
    measures,
    phrases: PHRASES,
    captions: CAPTIONS,
    axes: AXES,
    caps: ['round_cap'],
    capAdvice: 'The option rounds sets that cap.',
    draws: measures.filter(({ table, row }) => table === END_REASONS && row !== 'kill'),
    rateMeaning: 'duels won',
    rivals: HERO_CLASSES,
    seats: 2,
    exhaustive: {
      games: all.length,
      describeOutcome(number) {
        const { duel, winner, rounds, hp } = playNumbered(number);
        const { classes, terrain, level } = duel;
        const [first, second] = classes;
        return { level, first, second, terrain, winner, rounds, first_hp: hp[0]!, second_hp: hp[1]! };
      },
    },
    play: (_seed, number) => playNumbered(number),
    export: (_seed, number) => exportDuel(playNumbered(number), rules),
  };
}
