import type { Random } from '../../../core/random.ts';
import { ELEMENTS, type MonsterTemplate, type Species } from '../content/monsters.ts';
import type { Rules } from '../rules.ts';

/** It never changes: a trade makes a new one, so that copies of a game can share it. */
export interface Vault {
  readonly coins: number;
  /** What both seats pick from. */
  readonly public: readonly MonsterTemplate[];
  readonly market: readonly MonsterTemplate[];
}

/** Recorded seeds depend on the order of these draws. A fixed stat is drawn too, so that it changes no other roll. */
function rollTemplate(species: Species, rules: Rules, random: Random): MonsterTemplate {
  const price = random.between(rules.price_min, rules.price_max);
  const atk = random.between(rules.attack_min, rules.attack_max);
  const def = random.between(rules.defense_min, rules.defense_max);
  const element = random.pick(ELEMENTS);
  const { fixed } = species;
  return {
    species,
    hp: fixed.hp ?? rules.monster_hp,
    price: fixed.price ?? price,
    atk: fixed.atk ?? atk,
    def: fixed.def ?? def,
    element: fixed.element ?? element,
  };
}

export function openVault(monsters: readonly Species[], rules: Rules, random: Random): Vault {
  const templates = monsters.map((species) => rollTemplate(species, rules, random));
  return {
    coins: rules.start_coins,
    public: templates.slice(0, rules.public_monsters),
    market: templates.slice(rules.public_monsters),
  };
}

export function buy(vault: Vault, index: number): Vault {
  const template = vault.market[index]!;
  return {
    coins: vault.coins - template.price,
    public: [...vault.public, template],
    market: vault.market.toSpliced(index, 1),
  };
}

export function sell(vault: Vault, index: number, rules: Rules): Vault {
  const template = vault.public[index]!;
  return {
    coins: vault.coins + Math.floor((template.price * rules.sell_percent) / 100),
    public: vault.public.toSpliced(index, 1),
    market: [...vault.market, template],
  };
}
