import { counted, grouped, quote } from '../../../core/wording.ts';
import { looksLikeStats, readStats, type WrittenStats } from './fixed-stats.ts';
import { MAX_ENTRIES } from './limits.ts';
import type { Species } from './monsters.ts';
import type { SourceFile } from './source-file.ts';

const FIELDS = ['name', 'description', 'image'] as const;
const FORM = `"${FIELDS.join(' - ')}"`;

export interface MonsterLine extends Omit<Species, 'fixed'> {
  readonly stats?: WrittenStats;
}

interface LinePiece {
  readonly text: string;
  readonly at: number;
}

/** A dash between spaces comes first, so that a name may hold a hyphen. */
function splitLine(line: string, lineStart: number): LinePiece[] {
  const dash = line.includes(' - ') ? ' - ' : '-';
  let start = lineStart;
  return line.split(dash).map((padded) => {
    const at = start + Math.max(0, padded.search(/\S/));
    start += padded.length + dash.length;
    return { text: padded.trim(), at };
  });
}

function readLine(source: SourceFile, line: string, pieces: readonly LinePiece[]): MonsterLine {
  const [name, description, image, fourth, fifth] = pieces;
  const stats = fourth && looksLikeStats(fourth.text) ? fourth : undefined;
  const extra = stats ? fifth : fourth;
  if (!name || !description || !image || extra) {
    const hint = /[–—]/.test(line) && !extra ? '; a long dash does not separate them' : '';
    const reason = `expected the 3 pieces ${FORM} and perhaps stats, as in "- hp 120, atk 60", but found ${counted(pieces.length, 'piece')}${hint}`;
    throw source.error(reason, (extra ?? pieces.at(-1)!).at);
  }
  const empty = pieces.findIndex(({ text }) => text === '');
  if (empty !== -1) throw source.error(`the ${FIELDS[empty]!} is empty; expected ${FORM}`, pieces[empty]!.at);
  return {
    name: source.normalise('name', name.text, name.at),
    description: source.normalise('text', description.text, description.at),
    image: source.normalise('text', image.text, image.at),
    ...(stats && { stats: readStats(source, stats.text, stats.at) }),
  };
}

export function loadMonsters(source: SourceFile): MonsterLine[] {
  const monsters: MonsterLine[] = [];
  const namedAt = new Map<string, number>();
  for (const { 0: line, index } of source.text.matchAll(/[^\n]+/g)) {
    if (line.trim() === '') continue;
    const pieces = splitLine(line, index);
    const { at } = pieces[0]!;
    if (monsters.length === MAX_ENTRIES)
      throw source.error(`more than the limit of ${grouped(MAX_ENTRIES)} monsters`, at);
    const species = readLine(source, line, pieces);
    const earlier = namedAt.get(species.name);
    if (earlier !== undefined)
      throw source.error(
        `line ${source.lineAt(earlier)} already has a monster called ${quote(species.name)}`,
        at,
      );
    namedAt.set(species.name, at);
    monsters.push(species);
  }
  if (monsters.length === 0)
    throw source.error(`there are no monsters; expected lines of the form ${FORM}`, 0);
  return monsters;
}
