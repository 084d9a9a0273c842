import type { Random } from '../../../../core/random.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { playScript } from '../../engine/script.ts';
import {
  ANGEL_KINDS,
  HERO_CLASSES,
  type AngelKind,
  type AngelSpawn,
  type Cell,
  type LeagueInput,
  type Stage,
} from '../../vocabulary.ts';
import { angelCount } from '../cuts.ts';
import { drawMelee, drawTerrain, several } from './melee.ts';
import { meeting, recruit, withRound, type Fighter } from './scripts.ts';

const MOST_HEROES = 24;
const MOST_ROUNDS = 80;
const MOST_ANGELS = 40;
const HIGHEST_LEVEL = 30;
const HP_BANDS = 8;
/** These come in numbers, to bring a hero to a level, an HP or a strength that no single angel would. */
const FLOCKING: readonly AngelKind[] = ['XPAngel', 'LevelUpAngel', 'DarkAngel', 'Dracula'];

export interface Drafting {
  readonly random: Random;
  readonly stage: Stage;
  readonly rulebook: Rulebook;
  readonly isFair: (script: LeagueInput) => boolean;
}

const sizeOf = (script: LeagueInput): number =>
  4 * script.heroes.length + script.moves.length + angelCount(script);

const leavesRoom = (script: LeagueInput): boolean =>
  script.heroes.length < MOST_HEROES && script.moves.length < MOST_ROUNDS && angelCount(script) < MOST_ANGELS;

/**
 * Some rules show only between veterans, whom chance alone never brings together. So the survivors of each draft are
 * kept, the smallest script for each class, level, band of HP and strength, and later drafts go on from them.
 */
class Stable {
  private readonly fighters: Fighter[] = [];
  private readonly stalls = new Map<string, number>();

  constructor(private readonly drafting: Drafting) {}

  draw(): Fighter {
    const { random, stage } = this.drafting;
    if (this.fighters.length > 0 && random.below(4) > 0) return random.pick(this.fighters);
    return recruit(
      random.pick(HERO_CLASSES),
      several(3, () => drawTerrain(random)),
      stage,
    );
  }

  offer(script: LeagueInput, ids: readonly number[]): void {
    if (!leavesRoom(script)) return;
    const heroes = playScript(script, this.drafting.rulebook);
    const survivors = ids.map((id) => heroes[id]!).filter((hero) => hero.alive);
    const [hero, other] = survivors;
    if (!hero || hero.level > HIGHEST_LEVEL || hero.row === other?.row) return;
    const stall = this.stalls.get(stallOf(hero)) ?? this.fighters.length;
    const rival = this.fighters[stall];
    if ((rival && sizeOf(rival.script) < sizeOf(script)) || !this.drafting.isFair(script)) return;
    const { id, row, col } = hero;
    this.fighters[stall] = {
      script,
      id,
      row,
      col,
      stunnedFor: hero.effect?.stuns ? hero.effectRoundsLeft : 0,
    };
    this.stalls.set(stallOf(hero), stall);
  }
}

function stallOf({ kind, level, hp, maxHp, modifiers }: Hero): string {
  const shift = modifiers[1]! - kind.modifiers[1]!;
  const strength = Math.max(-3, Math.min(1, Math.round(shift * 3)));
  return [kind.name, level, Math.floor((HP_BANDS * hp) / maxHp), strength].join();
}

function drawAngels(random: Random, { row, col }: Cell, most: number): AngelSpawn[] {
  return several(random.between(0, most), () => {
    const flocks = random.below(4) === 0;
    const kind = random.pick(flocks ? FLOCKING : ANGEL_KINDS);
    return several(flocks ? random.between(2, 8) : 1, () => ({ kind, row, col }));
  }).flat();
}

function* bout(stable: Stable, random: Random): Generator<LeagueInput> {
  const { script: approach, arrival, ring, ids } = meeting(stable.draw(), stable.draw(), drawTerrain(random));
  const mostAngels = random.pick([0, 0, 3]);
  let script = withRound(approach, arrival, drawAngels(random, ring, mostAngels));
  for (let more = random.pick([0, 0, 0, 1, 1, 2, 3]); more > 0; more--)
    script = withRound(script, {}, drawAngels(random, ring, mostAngels));
  yield script;

  const [leaver, stayer] = random.shuffle([...ids]) as [number, number];
  script = withRound(script, { [leaver]: 'U', [stayer]: 'D' });
  stable.offer(script, [leaver, stayer]);
}

function visit(stable: Stable, random: Random): LeagueInput {
  const fighter = stable.draw();
  let { script } = fighter;
  for (let rounds = random.pick([1, 1, 1, 2, 7]); rounds > 0; rounds--)
    script = withRound(script, {}, drawAngels(random, fighter, rounds === 1 ? 4 : 0));
  stable.offer(script, [fighter.id]);
  return script;
}

export function* drafts(drafting: Drafting): Generator<LeagueInput> {
  const { random, stage } = drafting;
  const stable = new Stable(drafting);
  for (;;) {
    const roll = random.below(10);
    if (roll === 0) yield drawMelee(random, stage);
    else if (roll <= (stage === 2 ? 3 : 1)) yield visit(stable, random);
    else yield* bout(stable, random);
  }
}
