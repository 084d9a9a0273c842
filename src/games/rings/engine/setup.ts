import { InputError } from '../../../core/input-error.ts';
import { counted } from '../../../core/wording.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import {
  FOLLOWERS,
  HOLDINGS,
  ITEMS,
  namesIn,
  PERSONALITIES,
  type Card,
  type CardKind,
  type DynastyCard,
  type FateCard,
  type HoldingCard,
  type PersonalityCard,
} from '../content.ts';
import type { Options, Rules } from '../rules.ts';

type FateName = keyof typeof FOLLOWERS | keyof typeof ITEMS;

/** The rule table's card statistics, gathered into cards. */
interface Cards {
  readonly dynastyCards: readonly DynastyCard[];
  readonly fateCards: readonly FateCard[];
  readonly cards: readonly Card[];
}

export interface Setup extends Cards {
  readonly rules: Rules;
  readonly seats: readonly { readonly name: string; readonly honour: number }[];
}

function cardsUnder(rules: Rules): Cards {
  let kinds = 0;
  const kind = (name: keyof (typeof PERSONALITIES & typeof HOLDINGS) | FateName): CardKind => ({
    name,
    index: kinds++,
    count: rules[`${name}.count`],
    cost: rules[`${name}.cost`],
  });
  const personality = (name: keyof typeof PERSONALITIES): PersonalityCard => ({
    ...kind(name),
    type: 'personality',
    attack: rules[`${name}.attack`],
    defence: rules[`${name}.defence`],
    honour: rules[`${name}.honour`],
  });
  const holding = (name: keyof typeof HOLDINGS): HoldingCard => ({
    ...kind(name),
    type: 'holding',
    harvest: rules[`${name}.harvest`],
  });
  const fateCard = (name: FateName, durability?: number): FateCard => ({
    ...kind(name),
    type: durability === undefined ? 'follower' : 'item',
    attack: rules[`${name}.attack`],
    defence: rules[`${name}.defence`],
    minHonour: rules[`${name}.min_honour`],
    effectBonus: rules[`${name}.effect_bonus`],
    effectCost: rules[`${name}.effect_cost`],
    durability,
  });

  const dynastyCards = [...namesIn(PERSONALITIES).map(personality), ...namesIn(HOLDINGS).map(holding)];
  const fateCards = [
    ...namesIn(FOLLOWERS).map((name) => fateCard(name)),
    ...namesIn(ITEMS).map((name) => fateCard(name, rules[`${name}.durability`])),
  ];
  return { dynastyCards, fateCards, cards: [...dynastyCards, ...fateCards] };
}

export function setUp(config: TurnConfig<Rules, Options>): Setup {
  const {
    rules,
    options: { honours },
    seats,
  } = config;
  if (honours && honours.length !== seats.length) {
    const reason = `honours takes one value for each of the ${seats.length} seats, not ${counted(honours.length, 'value')}`;
    throw new InputError(reason, config.placeOf('honours'));
  }
  return {
    rules,
    seats: seats.map((name, seat) => ({ name, honour: honours?.[seat] ?? rules.stronghold_honour })),
    ...cardsUnder(rules),
  };
}
