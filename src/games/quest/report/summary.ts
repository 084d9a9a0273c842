import { counted } from '../../../core/wording.ts';
import type { Sheet } from '../../../reports/sheet.ts';
import { formatTable } from '../../../reports/table.ts';
import { heroName, type Hero } from '../engine/hero.ts';
import { findEnd, hasTooManyDefeats, isWon } from '../engine/outcome.ts';
import { isUp, type State } from '../engine/state.ts';
import { tellMonster } from './story.ts';
import { listSlotIds, countTotals } from './views.ts';

/** A row a hero, each with the totals of the whole run, so that the sheets of many runs can be stacked. */
export function sheet(state: State): Sheet {
  const totals = countTotals(state);
  const runCells = [findEnd(state) ?? 'script_end', Number(isWon(state)), ...Object.values(totals)];
  return {
    header: ['hero', 'class', 'level', 'xp', 'money', 'kills', 'end', 'won', ...Object.keys(totals)],
    rows: state.heroes.map((hero) => [
      hero.number,
      hero.class,
      hero.level,
      hero.xp,
      hero.money,
      hero.kills,
      ...runCells,
    ]),
  };
}

const formatParty = (heroes: readonly Hero[]): string =>
  formatTable({
    header: ['hero', 'level', 'XP', 'money', 'kills', 'HP', 'MP', 'STR', 'DEX', 'AGI', 'slot 1', 'slot 2'],
    rows: heroes.map((hero) => {
      const { level, xp, money, kills, hp, maxHp, mp, maxMp, str, dex, agi } = hero;
      const pools = [`${hp}/${maxHp}`, `${mp}/${maxMp}`];
      return [heroName(hero), level, xp, money, kills, ...pools, str, dex, agi, ...listSlotIds(hero)];
    }),
  });

function describeTotals(state: State): string {
  const { steps, rounds, victories, defeats, flights, stalemates } = countTotals(state);
  const battles = [
    counted(victories, 'victory', 'victories'),
    counted(defeats, 'defeat') +
      (hasTooManyDefeats(state) ? ` (${state.setup.rules.allowed_defeats} allowed)` : ''),
    counted(flights, 'flight'),
    counted(stalemates, 'stalemate'),
  ];
  return `${counted(steps, 'step')} and ${counted(rounds, 'round')}: ${battles.join(', ')}.`;
}

function describePlace({ setup: { map }, block, battle, heroes }: State): string[] {
  const place = `The party is on ${map.label(block)}`;
  if (!battle) return [`${place}.`];
  return [
    `${place}, in round ${battle.round} of a battle, and ${heroName(heroes[battle.actor]!)} is to act against:`,
    ...battle.monsters.filter(isUp).map(tellMonster),
  ];
}

export const summary = (state: State): string =>
  [formatParty(state.heroes), ...describePlace(state), describeTotals(state)].join('\n');
