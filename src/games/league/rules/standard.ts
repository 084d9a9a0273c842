import type { NumberRule } from '../../../core/rule-table.ts';
import { STANDARD_ANGELS } from '../angels.ts';
import { ABILITY_RULES } from './ability-rules.ts';
import { giftRules, type AngelKey } from './angel-rules.ts';
import { HERO_RULES } from './hero-rules.ts';
import { READINGS } from './readings.ts';

const ANGEL_RULES: Record<AngelKey, NumberRule> = {};
for (const [kind, angel] of STANDARD_ANGELS) Object.assign(ANGEL_RULES, giftRules(kind, angel));

/** It must stay plain data: the build works it out, and bundles its JSON in place of this file. */
export const RULES = { ...HERO_RULES, ...ABILITY_RULES, ...ANGEL_RULES, ...READINGS };
