/** A player's running figures for one round. */
export interface RoundRecord {
  readonly round: number;
  readonly initialArmy: number;
  readonly initialHarvest: number;
  finalArmy: number;
  finalHarvest: number;
  armyLost: number;
  attackBonus: number;
  defBonus: number;
  moneySpent: number;
  moneyLostRound: number;
  /** Since the game began. */
  moneyLost: number;
}

export const COUNTS = [
  'initialArmy',
  'finalArmy',
  'armyLost',
  'attackBonus',
  'defBonus',
  'moneySpent',
  'moneyLostRound',
  'moneyLost',
] as const;
export const PERCENTAGES = ['armyPercentage', 'armyLostPercentage', 'moneyPercentage'] as const;

export type RoundStatistics = Readonly<
  Record<'round' | (typeof COUNTS)[number], number> & Record<(typeof PERCENTAGES)[number], number | null>
>;

export const openRecord = (round: number, army: number, harvest: number, moneyLost: number): RoundRecord => ({
  round,
  initialArmy: army,
  initialHarvest: harvest,
  finalArmy: army,
  finalHarvest: harvest,
  armyLost: 0,
  attackBonus: 0,
  defBonus: 0,
  moneySpent: 0,
  moneyLostRound: 0,
  moneyLost,
});

export const copyRecord = (record: RoundRecord): RoundRecord => ({
  round: record.round,
  initialArmy: record.initialArmy,
  initialHarvest: record.initialHarvest,
  finalArmy: record.finalArmy,
  finalHarvest: record.finalHarvest,
  armyLost: record.armyLost,
  attackBonus: record.attackBonus,
  defBonus: record.defBonus,
  moneySpent: record.moneySpent,
  moneyLostRound: record.moneyLostRound,
  moneyLost: record.moneyLost,
});

/** To two decimals, with halves away from zero. There is no percentage of nothing. */
export function toPercentage(part: number, whole: number): number | null {
  if (whole === 0) return null;
  // Adding 0 turns -0 into 0.
  return (Math.sign(part) * Math.round((10_000 * Math.abs(part)) / whole)) / 100 + 0;
}

export function toStatistics({ initialHarvest, finalHarvest, ...counts }: RoundRecord): RoundStatistics {
  return {
    ...counts,
    armyPercentage: toPercentage(counts.finalArmy - counts.initialArmy, counts.initialArmy),
    armyLostPercentage: toPercentage(counts.armyLost, counts.initialArmy) ?? 0,
    moneyPercentage: toPercentage(finalHarvest - initialHarvest, initialHarvest),
  };
}
