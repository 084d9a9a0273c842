import { ruleTable } from '../../../core/rule-table.ts';
import { ABILITY_RULES } from './ability-rules.ts';
import { ANGEL_RULES, type AngelKey } from './angel-rules.ts';
import { HERO_RULES } from './hero-rules.ts';
import { READINGS } from './readings.ts';

export const LEAGUE_RULES = ruleTable({ ...HERO_RULES, ...ABILITY_RULES, ...ANGEL_RULES, ...READINGS });

export type LeagueRules = typeof LEAGUE_RULES.defaults & Readonly<Partial<Record<AngelKey, number>>>;
