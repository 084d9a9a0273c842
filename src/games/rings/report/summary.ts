import type { Sheet } from '../../../reports/sheet.ts';
import { formatTable } from '../../../reports/table.ts';
import type { Personality } from '../engine/army.ts';
import type { Holding } from '../engine/holdings.ts';
import { seatId, type Player } from '../engine/player.ts';
import type { State } from '../engine/state.ts';
import { COUNTS, PERCENTAGES, toStatistics } from '../engine/statistics.ts';
import { formatIds, formatProvinces, formatStats } from './story.ts';

// The headings of `COUNTS` and `PERCENTAGES`, short enough for a terminal.
const COUNT_HEADINGS = ['Army', 'After', 'Died', 'Attack+', 'Defence+', 'Spent', 'Lost', 'All lost'];
const PERCENTAGE_HEADINGS = ['Army %', 'Died %', 'Harvest %'];

/** One row for each round and player who took part in it. */
export function sheet({ players }: State): Sheet {
  const lines = players.flatMap(({ seat, name, history }) =>
    history.map((record) => ({ seat: seat + 1, name, ...toStatistics(record) })),
  );
  lines.sort((first, second) => first.round - second.round);
  const header = ['round', 'seat', 'name', ...COUNTS, ...PERCENTAGES] as const;
  return { header, rows: lines.map((line) => header.map((field) => line[field])) };
}

function formatStatistics({ history }: Player): string {
  const rows = history
    .map(toStatistics)
    .map((statistics) => [
      statistics.round,
      ...COUNTS.map((field) => statistics[field]),
      ...PERCENTAGES.map((field) => statistics[field]?.toFixed(2) ?? '-'),
    ]);
  return formatTable({ header: ['Round', ...COUNT_HEADINGS, ...PERCENTAGE_HEADINGS], rows });
}

function formatPersonality(personality: Personality): string {
  const { id, honour, attachments, tapped } = personality;
  const notes = [formatStats(personality), `honour ${honour}`];
  if (attachments.length > 0) notes.push(`with ${formatIds(attachments)}`);
  if (tapped) notes.push('tapped');
  return `${id} (${notes.join(', ')})`;
}

const formatHolding = ({ id, harvest, tapped }: Holding): string =>
  `${id} (${harvest}${tapped ? ', tapped' : ''})`;

function summarisePlayer(player: Player): string {
  return [
    `${player.name} (${seatId(player.seat)})`,
    `  Provinces: ${formatProvinces(player.provinces)}`,
    `  Hand: ${player.hand.map(({ name }) => name).join(', ') || 'none'}`,
    `  Holdings: ${player.holdings.map(formatHolding).join(', ')}`,
    `  Army:${player.army.map((member) => `\n    ${formatPersonality(member)}`).join('') || ' none'}`,
    '',
    formatStatistics(player).replace(/^(?=.)/gm, '  '),
  ].join('\n');
}

export const summary = ({ players }: State): string => players.map(summarisePlayer).join('\n');
