import type { Random } from '../../core/random.ts';
import { ELEMENTS, type Breed, type Species } from './monster.ts';
import type { DuelRules } from './rules.ts';

/** It never changes: a trade makes a new one, so that copies of a game can share it. */
export interface Vault {
  readonly coins: number;
  /** What both seats pick from. */
  readonly public: readonly Breed[];
  readonly market: readonly Breed[];
}

/** Recorded seeds depend on the order of these draws. */
const roll = (species: Species, rules: DuelRules, random: Random): Breed => ({
  species,
  price: random.between(rules.price_min, rules.price_max),
  atk: random.between(rules.attack_min, rules.attack_max),
  def: random.between(rules.defense_min, rules.defense_max),
  element: random.pick(ELEMENTS),
});

export function openVault(monsters: readonly Species[], rules: DuelRules, random: Random): Vault {
  const breeds = monsters.map((species) => roll(species, rules, random));
  return {
    coins: rules.start_coins,
    public: breeds.slice(0, rules.public_monsters),
    market: breeds.slice(rules.public_monsters),
  };
}

export function buy(vault: Vault, index: number): Vault {
  const breed = vault.market[index]!;
  return {
    coins: vault.coins - breed.price,
    public: [...vault.public, breed],
    market: vault.market.toSpliced(index, 1),
  };
}

export function sell(vault: Vault, index: number, rules: DuelRules): Vault {
  const breed = vault.public[index]!;
  return {
    coins: vault.coins + Math.floor((breed.price * rules.sell_percent) / 100),
    public: vault.public.toSpliced(index, 1),
    market: [...vault.market, breed],
  };
}
