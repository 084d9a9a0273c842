import type { Host } from '../../../core/game-input.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import type { Card } from '../content/cards/card.ts';
import type { Species } from '../content/monsters.ts';
import { loadContent } from '../content/sources.ts';
import type { Options, Rules } from '../rules.ts';

export interface Setup {
  readonly rules: Rules;
  readonly monsters: readonly Species[];
  readonly deck: readonly Card[];
}

export const setUp = ({ rules, options }: TurnConfig<Rules, Options>, host: Host): Setup => ({
  rules,
  ...loadContent(rules, options, host),
});
