import { sumBy } from '../../../core/lists.ts';
import type { Policy } from '../../../turns/contract.ts';
import { heals, type Potion } from '../content/items.ts';
import type { Hero } from '../engine/hero.ts';
import { isLegal, type Move } from '../engine/moves.ts';
import type { Setup } from '../engine/setup.ts';
import { isUp, type Battle, type State } from '../engine/state.ts';
import { chooseUpgrade, createTrader } from './outfitting.ts';
import { toFoe, listTactics, estimateThreat, estimateHpCost } from './toll.ts';
import { hasOutgrownKit, walk } from './walking.ts';

/** A hero drinks once its HP would last no more rounds than this. The half allows for bad luck. */
const ROUNDS_LEFT_TO_DRINK = 1.5;

/** The strongest HP potion, if the hero is in danger and it gives more than the turn costs. */
function chooseRemedy({ hp, inventory }: Hero, lossPerRound: number): Potion | undefined {
  if (hp > ROUNDS_LEFT_TO_DRINK * lossPerRound) return undefined;
  const [strongest] = inventory.bags.filter(heals).sort((one, other) => other.amount - one.amount);
  return strongest && strongest.amount > lossPerRound ? strongest : undefined;
}

/** Goes for the monster, and with the tactic, that ends the most threat for each HP that it costs. */
function fight(state: State, { actor: hero, monsters }: Battle): Move {
  const { heroes, setup } = state;
  const tactics = listTactics(heroes[hero]!);
  const foes = monsters.map((monster) => toFoe(monster, setup.rules));
  const threats = foes.map((foe) => (foe.hp > 0 ? estimateThreat(foe, tactics[0]!) : 0));
  const allThreat = sumBy(threats, (threat) => threat);
  const remedy = chooseRemedy(heroes[hero]!, allThreat / heroes.filter(isUp).length);
  if (remedy) return { verb: 'drink', hero, item: remedy };

  let best: Move | undefined;
  let bestRelief = 0;
  for (const [monster, threat] of threats.entries()) {
    for (const tactic of tactics) {
      const relief = threat / estimateHpCost(foes[monster]!, tactic, allThreat - threat);
      if (relief <= bestRelief) continue;
      const { spell: item } = tactic;
      const move: Move = item ? { verb: 'cast', hero, item, monster } : { verb: 'attack', hero, monster };
      if (!isLegal(state, move)) continue;
      best = move;
      bestRelief = relief;
    }
  }
  return best!;
}

/**
 * Fights and shops by the toll in HP that monsters would take. It never flees: a flight always works, so it would
 * then win nearly every run, whatever the heroes and the items.
 */
export function greedy({ catalogue }: Setup): Policy<State, Move> {
  const trade = createTrader(catalogue.stock);
  return (state, random) => {
    if (state.battle) return fight(state, state.battle);
    return (hasOutgrownKit(state) ? chooseUpgrade(state) : undefined) ?? walk(state, trade, random);
  };
}
