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

export type Statistics = Readonly<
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

export const copyOfRecord = (record: RoundRecord): RoundRecord => ({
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
export function percentage(part: number, whole: number): number | null {
  if (whole === 0) return null;
  // Adding 0 turns -0 into 0.
  return (Math.sign(part) * Math.round((10_000 * Math.abs(part)) / whole)) / 100 + 0;
}

export function statisticsOf({ initialHarvest, finalHarvest, ...counts }: RoundRecord): Statistics {
  return {
    ...counts,
    armyPercentage: percentage(counts.finalArmy - counts.initialArmy, counts.initialArmy),
    armyLostPercentage: percentage(counts.armyLost, counts.initialArmy) ?? 0,
    moneyPercentage: percentage(finalHarvest - initialHarvest, initialHarvest),
  };
}
