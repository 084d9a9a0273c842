import { expect } from 'vitest';
import { Random } from '../../core/random.ts';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { memoryHost } from '../../testing/host.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { naive } from './bot/naive.ts';
import { Inventory } from './content/inventory.ts';
import { meanLevel, type Hero, type Monster } from './engine/fighters.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, start } from './engine/play.ts';
import { setUp } from './engine/state.ts';
import { parse, print } from './notation.ts';
import { details } from './report.ts';
import { OPTIONS, RULES } from './rules.ts';

/** Rolls what a test says. After that every roll is the highest: no encounter, no dodge, the last hero as target. */
class LoadedDice extends Random {
  readonly rolls: number[] = [];
  /** The range of each draw so far, as `1..100`. */
  readonly asked: string[] = [];

  override between(low: number, high: number) {
    const roll = this.rolls.shift() ?? high;
    if (roll < low || roll > high) expect.fail(`${roll} is no roll from ${low} to ${high}`);
    this.asked.push(`${low}..${high}`);
    return roll;
  }
}

export interface Fixture {
  readonly party?: string[];
  readonly rules?: RuleValues;
  readonly options?: Record<string, unknown>;
  readonly files?: Record<string, string>;
  /** The rolls of the setup. */
  readonly rolls?: number[];
  /** Whose advice is asked. By default the naive bot's. */
  readonly bot?: typeof naive;
}

export function prepare({ party = ['warrior'], rules, options, files }: Fixture = {}) {
  const host = memoryHost(files);
  const sources = { settings: toSettings(rules), options: OPTIONS.parse({ party, ...options }), host };
  const config = {
    rules: RULES.forRun(sources).resolve(sources.settings),
    options: sources.options,
    seats: ['Seat 1'],
    placeOf: (option: string) => ({ file: option }),
  };
  return { setup: setUp(config, host), warnings: host.warnings };
}

/** The level 1 Exoskeleton of the worked examples. */
const EXOSKELETON = {
  name: 'Shellgrinder',
  kind: 'exoskeleton',
  level: 1,
  maxHp: 30,
  damage: 5,
  defence: 11,
  agility: 5,
} as const;

/** A run on its first block. Unless the fixture says otherwise, it is a lone Warrior who rolled 7, 5 and 9. */
export function setOut(fixture: Fixture = {}) {
  const { setup } = prepare(fixture);
  const dice = new LoadedDice();
  dice.rolls.push(...(fixture.rolls ?? [7, 5, 9]));
  const state = start(setup, dice);
  const random = new Random(1);

  function play(text: string, ...rolls: number[]) {
    dice.asked.length = 0;
    dice.rolls.push(...rolls);
    apply(state, parse(state, text));
    expect(dice.rolls).toEqual([]);
  }

  return {
    state,
    hero: state.heroes[0]!,
    heroes: state.heroes,
    /** The draws of the setup, or of the last command. */
    draws: dice.asked,
    play,
    legal: () => legalMoves(state).map((move) => print(state, move)),
    advice: () => print(state, (fixture.bot ?? naive)(setup)(state, random)),

    /** Why a command is illegal. Refusing it must change and draw nothing. */
    refusal: (text: string) => {
      const before = [details(state), dice.asked.length];
      try {
        parse(state, text);
      } catch (error) {
        if (!(error instanceof IllegalMove)) throw error;
        expect([details(state), dice.asked.length]).toEqual(before);
        return error.message;
      }
      return expect.fail(`"${text}" is legal`);
    },

    give: (hero: Hero, ...ids: string[]) => {
      const items = ids.map((id) => state.setup.catalogue.find(id)!);
      hero.inventory = new Inventory(hero.inventory.slots, [...hero.inventory.bags, ...items]);
    },

    /** Starts a battle against variations of the Exoskeleton. */
    meet: <const Changes extends Partial<Monster>[]>(...changes: Changes) => {
      const monsters = changes.map((change, at): Monster => {
        const monster = { ...EXOSKELETON, number: at + 1, debuffs: [], ...change };
        return { hp: monster.maxHp, ...monster };
      });
      state.battle = { partyLevel: meanLevel(state.heroes), monsters, round: 1, actor: 0 };
      return monsters as { [At in keyof Changes]: Monster };
    },
  };
}

/** On the first standard map, the Market is one move from the start. */
export function inMarket(fixture?: Fixture) {
  const game = setOut(fixture);
  game.play('move right');
  return game;
}

export const listSlots = ({ inventory }: Hero) => inventory.slots.map((gear) => gear?.id);
export const listBags = ({ inventory }: Hero) => inventory.bags.map(({ id }) => id);
export const copies = (count: number, id: string) => Array<string>(count).fill(id);
