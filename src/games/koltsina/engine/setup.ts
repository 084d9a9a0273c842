import { InputError } from '../../../core/input-error.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import { describeUnevenDeal, type Options, type Rules } from '../rules.ts';

export interface Setup {
  readonly rules: Rules;
  readonly seats: readonly string[];
  /** A side is a seat, or a team of two. */
  readonly sides: readonly string[];
}

export function setUp(config: TurnConfig<Rules, Options>): Setup {
  const { rules, seats } = config;
  const uneven = describeUnevenDeal(rules, [seats.length]);
  if (uneven !== undefined) throw new InputError(uneven, config.placeOf('seats'));
  return {
    rules,
    seats,
    sides: rules.teams ? [0, 1].map((side) => `${seats[side]!} & ${seats[side + 2]!}`) : seats,
  };
}

export const sides = (setup: Setup): number => setup.sides.length;

export const findSide = (setup: Setup, seat: number): number => seat % sides(setup);
