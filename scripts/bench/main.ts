// npm run bench [-- <section>...]
import { availableParallelism, cpus } from 'node:os';
import { unknown } from '../../src/core/wording.ts';
import { formatTable } from '../../src/reports/table.ts';
import { benchDiagnosis } from './diagnosis.ts';
import { benchBalance } from './balance.ts';
import { benchGrading } from './grading.ts';
import type { Figure } from './harness.ts';
import { benchLeague } from './league.ts';
import { benchSearch, benchSearchSpeed } from './search.ts';
import { benchTurnGames } from './turn-games.ts';
import { benchQuest } from './quest.ts';
import { benchShrinking } from './shrinking.ts';

const SECTIONS = new Map<string, () => Figure[] | Promise<Figure[]>>([
  ['league', benchLeague],
  ['grading', benchGrading],
  ['diagnosis', benchDiagnosis],
  ['shrinking', benchShrinking],
  ['balance', benchBalance],
  ['quest', benchQuest],
  ['turn-games', benchTurnGames],
  ['search', benchSearch],
  ['search-speed', benchSearchSpeed],
]);

const asked = process.argv.slice(2);
console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown CPU'}`,
);
for (const name of asked.length > 0 ? asked : SECTIONS.keys()) {
  const section = SECTIONS.get(name);
  if (!section) throw new Error(unknown('section', name, [...SECTIONS.keys()]));
  const rows = (await section()).map(({ work, result, target = '', checksum = '' }) => [
    work,
    result,
    target,
    checksum,
  ]);
  console.log(`\n${formatTable({ header: [name, 'measured', 'target', 'checksum'], rows })}`);
}
