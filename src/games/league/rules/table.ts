import { growingTable, ruleTable, toSettings, type RuleValues } from '../../../core/rule-table.ts';
import type { AngelKind } from '../angels.ts';
import { addedAngelRules, ANGEL_KEY } from './added-angels.ts';
import { angelsOf, type AngelKey } from './angel-rules.ts';
import { RULES } from './standard.ts';

const STANDARD = ruleTable(RULES);

export const LEAGUE_RULES = growingTable(ANGEL_KEY, ({ settings }) => {
  const added = addedAngelRules(settings);
  return added ? (ruleTable({ ...RULES, ...added }) as typeof STANDARD) : STANDARD;
});

export type LeagueRules = typeof LEAGUE_RULES.defaults & Readonly<Partial<Record<AngelKey, number>>>;

export const angelKindsUnder = (changes?: RuleValues): AngelKind[] => [
  ...angelsOf(LEAGUE_RULES.resolve(toSettings(changes))).keys(),
];
