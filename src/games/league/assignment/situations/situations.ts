import { distinct } from '../../../../core/lists.ts';
import { joinObservers, type Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/round-runner.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { detectStage, type LeagueInput } from '../../vocabulary.ts';
import { longLists, meetings, places } from './map-watchers.ts';
import { angels, attacks, effects, executions, kills, levels, revivals, strategies } from './watchers.ts';

const WATCHERS = [
  attacks,
  executions,
  effects,
  kills,
  levels,
  strategies,
  angels,
  revivals,
  places,
  meetings,
  longLists,
];

/**
 * Lists the situations that a game tests. They are where mistakes of logic hide, which no number or reading stands for.
 * Programs tend to repeat a rule's code for each class, angel and source of a level, and to get one copy wrong, so most
 * situations name those too.
 */
export function listSituations(input: LeagueInput, rules: LeagueRules, rulebook: Rulebook): string[] {
  const perHero = (): string[][] => input.heroes.map(() => []);
  const [inResult, inHp, inXp] = [perHero(), perHero(), perHero()];
  const inLog: string[] = [];
  const context = {
    input,
    rules,
    rulebook,
    round: 0,
    inLog: (situation: string): void => void inLog.push(situation),
    inResult: (situation: string, { id }: Hero): void => void inResult[id]!.push(situation),
    inHp: (situation: string, { id }: Hero): void => void inHp[id]!.push(situation),
    inXp: (situation: string, { id }: Hero): void => void inXp[id]!.push(situation),
  };
  const overwriteHp = ({ hero }: { hero: Hero }): void => void (inHp[hero.id] = []);
  const overwrites: Observer = {
    roundStarted: ({ round }) => void (context.round = round),
    levelReached: overwriteHp,
    revived: overwriteHp,
    angelVisited({ kind, hero, hpBefore }) {
      if (hero.hp === hero.maxHp && hpBefore !== hero.hp) overwriteHp({ hero });
      if (kind === 'LevelUpAngel') inXp[hero.id] = [];
    },
  };

  const heroes = playScript(
    input,
    rulebook,
    joinObservers(overwrites, ...WATCHERS.map((watch) => watch(context))),
  );
  return distinct([
    ...(detectStage(input) === 2 ? inLog : []),
    ...heroes.flatMap(({ id, alive }) => (alive ? [...inResult[id]!, ...inHp[id]!, ...inXp[id]!] : [])),
  ]);
}
