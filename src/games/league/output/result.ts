import type { Sheet } from '../../../reports/table.ts';
import type { AngelKind } from '../angels.ts';
import { joinObservers, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { playScript } from '../engine/round-runner.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import {
  detectStage,
  type AbilityName,
  type HeroClass,
  type LeagueInput,
  type Stage,
} from '../vocabulary.ts';
import { formatFloat, formatStep } from './observers.ts';
import { createReportWriter, refuseHugeReport, type Writer } from './writer.ts';

/** A hero as it ends. A dead one has 0 HP and keeps its cell, level and XP. */
export interface HeroResult {
  readonly id: number;
  readonly class: HeroClass;
  readonly alive: boolean;
  readonly level: number;
  readonly xp: number;
  readonly hp: number;
  readonly row: number;
  readonly col: number;
}

/** Heroes are named by id. The events from `effect` on come only with `explain`. */
export type LeagueEvent =
  | { type: 'death'; hero: number; cause: 'fight'; killer: number }
  | { type: 'death'; hero: number; cause: 'effect' | 'angel' }
  | { type: 'level'; hero: number; level: number }
  | { type: 'angel'; angel: AngelKind; row: number; col: number }
  | { type: 'visit'; angel: AngelKind; hero: number; hpChange: number; shift: number }
  | { type: 'revival'; hero: number }
  | { type: 'effect'; hero: number; ability: AbilityName; damage: number; stunned: boolean }
  | { type: 'strategy'; hero: number; strategy: 'attack' | 'defend'; hpChange: number; shift: number }
  | { type: 'hit'; hero: number; victim: number; ability: AbilityName; damage: number; steps: string[] }
  | { type: 'xp'; hero: number; amount: number };

export interface LeagueResult {
  readonly game: 'league';
  readonly stage: Stage;
  readonly rounds: readonly { readonly round: number; readonly events: readonly LeagueEvent[] }[];
  readonly heroes: readonly HeroResult[];
}

type EventSink = (event: LeagueEvent) => void;

const toDecimal = (shift: number): number => Number(formatFloat(shift));

const mainEvents = (keep: EventSink): Observer => ({
  killedInFight: ({ hero, killer }) =>
    keep({ type: 'death', hero: hero.id, cause: 'fight', killer: killer.id }),
  killedByEffect: ({ hero }) => keep({ type: 'death', hero: hero.id, cause: 'effect' }),
  killedByAngel: ({ hero }) => keep({ type: 'death', hero: hero.id, cause: 'angel' }),
  levelReached: ({ hero }) => keep({ type: 'level', hero: hero.id, level: hero.level }),
  angelSpawned: ({ kind, row, col }) => keep({ type: 'angel', angel: kind, row, col }),
  angelVisited({ kind, hero, hpBefore, shift }) {
    const hpChange = Math.max(hero.hp, 0) - Math.max(hpBefore, 0);
    keep({ type: 'visit', angel: kind, hero: hero.id, hpChange, shift: toDecimal(shift) });
  },
  revived: ({ hero }) => keep({ type: 'revival', hero: hero.id }),
});

const explainingEvents = (keep: EventSink): Observer => ({
  effectRan({ hero, effect: { ability, damage, stuns } }) {
    keep({ type: 'effect', hero: hero.id, ability, damage, stunned: stuns });
  },
  strategyApplied({ hero, strategy, hpBefore, shift }) {
    keep({
      type: 'strategy',
      hero: hero.id,
      strategy,
      hpChange: hero.hp - hpBefore,
      shift: toDecimal(shift),
    });
  },
  hit({ attacker, victim, ability, damage, steps }) {
    keep({
      type: 'hit',
      hero: attacker.id,
      victim: victim.id,
      ability,
      damage,
      steps: steps.map(formatStep),
    });
  },
  xpGained: ({ hero, amount }) => keep({ type: 'xp', hero: hero.id, amount }),
});

function toHeroResult({ id, kind, alive, level, xp, hp, row, col }: Hero): HeroResult {
  return { id, class: kind.name, alive, level, xp, hp: Math.max(hp, 0), row, col };
}

/** A generous estimate of an event's length as indented JSON. A hit is longer because it lists its arithmetic. */
const estimateJsonSize = (event: LeagueEvent): number => (event.type === 'hit' ? 700 : 160);

function createResultWriter(input: LeagueInput, explain: boolean): Writer<LeagueResult> {
  const rounds: { round: number; events: LeagueEvent[] }[] = [];
  let size = input.heroes.length * 160;
  const keep: EventSink = (event) => {
    refuseHugeReport((size += estimateJsonSize(event)));
    rounds.at(-1)!.events.push(event);
  };
  const observer = joinObservers(
    { roundStarted: ({ round }) => void rounds.push({ round, events: [] }) },
    mainEvents(keep),
    explain ? explainingEvents(keep) : {},
  );
  const stage = detectStage(input);
  return {
    observer,
    finish: (heroes) => ({ game: 'league', stage, rounds, heroes: heroes.map(toHeroResult) }),
  };
}

/** Plays an input and keeps what happened as plain data. */
export function recordResult(input: LeagueInput, rulebook: Rulebook, explain = false): LeagueResult {
  const writer = createResultWriter(input, explain);
  return writer.finish(playScript(input, rulebook, writer.observer));
}

/** Plays an input once, for both the data and the course's output. */
export function recordGame(
  input: LeagueInput,
  rulebook: Rulebook,
  explain = false,
): LeagueResult & { readonly text: string } {
  const [data, text] = [createResultWriter(input, explain), createReportWriter(input, explain)];
  const heroes = playScript(input, rulebook, joinObservers(data.observer, text.observer));
  return { ...data.finish(heroes), text: text.finish(heroes) };
}

/** Plays an input and gives a row for each hero as it ends. */
export function buildResultSheet(input: LeagueInput, rulebook: Rulebook): Sheet {
  const heroes = playScript(input, rulebook).map(toHeroResult);
  const header = ['id', 'class', 'alive', 'level', 'xp', 'hp', 'row', 'col'] as const;
  const rows = heroes.map((hero) =>
    header.map((field) => (field === 'alive' ? Number(hero.alive) : hero[field])),
  );
  return { header, rows };
}
