import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { sumBy } from '../../../core/lists.ts';
import type { Random } from '../../../core/random.ts';
import { counted, unknown } from '../../../core/wording.ts';
import type { Narrator, Outcome, TurnConfig } from '../../../turns/contract.ts';
import { Catalogue, openCatalogueFiles } from '../content/catalogue.ts';
import { buildKit, findRemedy, type ItemOptions } from '../content/inventory.ts';
import type { Gear, Item, Potion } from '../content/items.ts';
import { findMapFile, readMap, type QuestMap } from '../content/map.ts';
import { buildKind, loadMonsters, type MonsterKind } from '../content/monsters.ts';
import { HERO_CLASSES, type HeroClass, type Options, type Rules } from '../rules.ts';
import {
  buildTemplate,
  copyHero,
  copyMonster,
  type Hero,
  type HeroTemplate,
  type Monster,
} from './fighters.ts';

export interface Setup {
  readonly rules: Rules;
  readonly map: QuestMap;
  readonly catalogue: Catalogue;
  readonly monsters: readonly MonsterKind[];
  readonly party: readonly HeroTemplate[];
  /** The potion that the naive bot drinks, from the option `remedy`. */
  readonly remedy: Potion | undefined;
}

function readClasses({ rules, options: { party }, placeOf }: TurnConfig<Rules, Options>): HeroClass[] {
  const most = rules['party.max_size'];
  if (party.length > most) {
    const reason = `a party has at most ${counted(most, 'hero', 'heroes')} (party.max_size), not ${party.length}`;
    throw new InputError(reason, placeOf('party'));
  }
  return party.map((name, at) => {
    const known = HERO_CLASSES.find((candidate) => candidate === name.toLowerCase());
    if (!known) throw new InputError(unknown('class', name, HERO_CLASSES), placeOf('party', at));
    return known;
  });
}

export function setUp(config: TurnConfig<Rules, Options>, host: Host): Setup {
  const { rules, options, placeOf } = config;
  const classes = readClasses(config);
  const map = readMap(findMapFile(options.map, placeOf('map'), host), host);
  const catalogue = new Catalogue(openCatalogueFiles({ options, host }), rules);
  const monsters = loadMonsters({ options, host }).map((entry) => buildKind(rules, entry));
  const named: ItemOptions = { ...options, placeOf };
  const kit = buildKit(named, catalogue, rules);
  const party = classes.map((name) => buildTemplate(name, kit, rules));
  return { rules, map, catalogue, monsters, party, remedy: findRemedy(named, catalogue, host) };
}

export const BATTLE_ENDS = ['victory', 'defeat', 'flight', 'stalemate'] as const;
export type BattleEnd = (typeof BATTLE_ENDS)[number];

export interface Battle {
  /** The party's level when the battle began. */
  readonly partyLevel: number;
  /** The dead stay in the list. */
  readonly monsters: readonly Monster[];
  round: number;
  /** The index of the hero whose turn it is. */
  actor: number;
}

export interface PastBattle {
  readonly partyLevel: number;
  readonly rounds: number;
  readonly end: BattleEnd;
}

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  readonly heroes: readonly Hero[];
  readonly pastBattles: PastBattle[];
  readonly purchases: Item[];
  block: number;
  battle: Battle | undefined;
  steps: number;
  /** The item that the party goes without, while that item's strength is measured. */
  withheld: Item | undefined;
  // A bot can be seated at any step, so the two things that it must recall are kept here.
  /** The party's level when it last left the Market, or 0. */
  shoppedAtLevel: number;
  /** What the last command sent from a slot to a bag. */
  displaced: { readonly hero: number; readonly item: Gear } | undefined;
}

/** Whether a hero stands, or a monster lives. */
export const isUp = ({ hp }: Hero | Monster): boolean => hp > 0;

export function countBattles({ pastBattles }: State, end: BattleEnd): number {
  let count = 0;
  for (const battle of pastBattles) if (battle.end === end) count++;
  return count;
}

export const countRounds = ({ pastBattles }: State): number => sumBy(pastBattles, ({ rounds }) => rounds);

export const ENDS = ['goal', 'step_cap'] as const;
export const CAPS = ['step_cap'];

/** Undefined while the run goes on. */
export function findEnd({
  setup: { rules },
  battle,
  heroes,
  steps,
}: State): (typeof ENDS)[number] | undefined {
  if (!battle && heroes.every(({ level }) => level >= rules.goal_level)) return 'goal';
  return steps >= rules.step_cap ? 'step_cap' : undefined;
}

export const hasTooManyDefeats = (state: State): boolean =>
  countBattles(state, 'defeat') > state.setup.rules.allowed_defeats;

export const isWon = (state: State): boolean => findEnd(state) === 'goal' && !hasTooManyDefeats(state);

export function outcome(state: State): Outcome | undefined {
  const end = findEnd(state);
  return end && { end, results: [isWon(state) ? 'win' : 'loss'] };
}

const copyBattle = ({ partyLevel, monsters, round, actor }: Battle): Battle => ({
  partyLevel,
  monsters: monsters.map(copyMonster),
  round,
  actor,
});

/** Nothing is hidden from the one seat but the dice. */
export const guess = (state: State, _seat: number, random: Random): State => ({
  setup: state.setup,
  random,
  narrate: undefined,
  heroes: state.heroes.map((hero) => copyHero(hero)),
  pastBattles: state.pastBattles.slice(),
  purchases: state.purchases.slice(),
  block: state.block,
  battle: state.battle && copyBattle(state.battle),
  steps: state.steps,
  withheld: state.withheld,
  shoppedAtLevel: state.shoppedAtLevel,
  displaced: state.displaced,
});

export const cards = (): string[] => [];
