import { sumBy } from '../../../core/lists.ts';
import type { Policy } from '../../../turns/contract.ts';
import { sumStats } from '../content/cards.ts';
import { sumStat, type Personality } from '../engine/army.ts';
import { planCommitment, sumDefence } from '../engine/battle.ts';
import { sumHarvest } from '../engine/holdings.ts';
import { findBest, sortBy, listUntapped } from '../engine/lists.ts';
import { FIGHT, PASS, type Move } from '../engine/moves.ts';
import type { Player, Province } from '../engine/player.ts';
import type { Setup } from '../engine/setup.ts';
import type { State } from '../engine/state.ts';
import type { Rules } from '../rules.ts';
import { chooseAttacker, buildPolicy, listReady, chooseRival } from './policy.ts';
import { chooseDiscard, chooseEquipment, choosePurchase, rateCard } from './spending.ts';

/** Buys what is worth most by its numbers, and attacks for a win or for a repulse that costs the rival more. */
export const greedy = ({ rules }: Setup): Policy<State, Move> =>
  buildPolicy({
    equip: chooseEquipment,
    attack: (mover, rivals) => chooseAttack(mover, rivals, rules),
    muster: (mover, rival) => chooseMuster(mover, rival, rules),
    buy: choosePurchase,
    discard: chooseDiscard,
  });

/** What a rival loses with a province's card. One that it cannot pay for is clogging the province, and may stay. */
function estimateLoss({ card }: Province, rival: Player, rules: Rules): number {
  if (!card) return -Number.MAX_VALUE;
  return card.cost > sumHarvest(listUntapped(rival.holdings)) ? -card.cost : rateCard(card, rival, rules);
}

/** The might that a repulse is likely to take from the defenders, less that of the raiders, who all die. */
function estimateRaidGain(raiders: readonly Personality[], rival: Player, rules: Rules): number {
  const attack = sumStat('attack', raiders);
  if (attack < rules.province_defence || attack >= sumDefence(rival, rules)) return 0;
  const { committed, defence } = planCommitment(rival, attack, rules);
  // However little is due, one of the committed is drawn.
  const share = Math.max(1 / committed.length, (defence - attack) / sumStat('attack', committed));
  return Math.min(share, 1) * sumBy(committed, sumStats) - sumBy(raiders, sumStats);
}

/** The one or two personalities who gain most by being repulsed, if any do. */
function planRaid(rival: Player, mover: Player, rules: Rules): Personality[] | undefined {
  const ready = sortBy(listReady(mover), sumStats);
  const parties: Personality[][] = [];
  for (let at = 0; at < ready.length; at++) parties.push(ready.slice(at, at + 1), ready.slice(at, at + 2));
  return findBest(parties, (raiders) => {
    const gain = estimateRaidGain(raiders, rival, rules);
    return gain > 0 ? gain : -Infinity;
  });
}

function chooseAttack(mover: Player, rivals: readonly Player[], rules: Rules): Move {
  const standing = rivals.filter(({ provinces }) => provinces.length > 0);
  // A raid weakens both sides, which would only help a third.
  const raided = standing.length === 1 ? standing : [];
  const rival = chooseRival(mover, standing, rules) ?? raided.find((last) => planRaid(last, mover, rules));
  if (!rival) return PASS;
  const province = findBest(rival.provinces, (candidate) => estimateLoss(candidate, rival, rules))!;
  return { verb: 'attack', seat: rival.seat, province: province.number };
}

function chooseMuster(mover: Player, rival: Player, rules: Rules): Move {
  const raiders = chooseRival(mover, [rival], rules) ? undefined : planRaid(rival, mover, rules);
  if (!raiders) return chooseAttacker(mover, rival, rules);
  const [next] = listUntapped(raiders);
  return next ? { verb: 'send', id: next.id } : FIGHT;
}
