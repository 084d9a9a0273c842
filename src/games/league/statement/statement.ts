// The rules as a student reads them. `docs/league.md` starts with this text too, and its test writes it there.
import { capitalised, listed } from '../../../core/wording.ts';
import { playScript } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { printInput } from '../input/loader.ts';
import { writeReport } from '../output/writer.ts';
import { TITLE, type LeagueInput } from '../vocabulary.ts';
import {
  bullets,
  code,
  codeBlock,
  joinBlocks,
  sentences,
  table,
  type MarkdownBlocks,
  type StatementScope,
} from './markdown.ts';
import { describePlay } from './play.ts';

const DUEL: LeagueInput = {
  terrain: ['L'],
  heroes: [
    { class: 'wizard', row: 0, col: 0 },
    { class: 'rogue', row: 0, col: 0 },
  ],
  moves: ['__', '__'],
};
const DUEL_WITH_ANGEL: LeagueInput = { ...DUEL, angels: [[], [{ kind: 'LifeGiver', row: 0, col: 0 }]] };

const introduce = ({ stages }: StatementScope): MarkdownBlocks => [
  stages.length > 1 ? `# ${TITLE}` : `# ${TITLE}, stage ${stages[0]!}`,
  'Heroes of four classes walk a grid by a fixed script, and fight whenever they share a cell. Your program reads the script, plays it and writes what happened. Nothing is random: each input has exactly one right output.',
  sentences(
    stages.length > 1 &&
      '**Stage 1** is movement and fights. **Stage 2** adds strategies, angels and a log of events.',
    stages.includes(2)
      ? 'Rows, columns, hero ids and levels start at 0; rounds start at 1.'
      : 'Rows, columns, hero ids and levels start at 0.',
  ),
];

const describeInput = ({ stages }: StatementScope): MarkdownBlocks => [
  '## Input',
  table(
    ['Lines', 'Content', 'Example'],
    ['1', 'The numbers of rows and columns', code('1 2')],
    ['one a row', 'A letter for each cell: `L` land, `V` volcanic, `D` desert, `W` woods', code('LV')],
    ['1', 'The number of heroes, 1 or more', code('2')],
    ['one a hero', 'Its class (`K`, `P`, `R` or `W`), row and column. Ids follow this order', code('K 0 0')],
    ['1', 'The number of rounds', code('2')],
    [
      'one a round',
      'A letter for each hero: `U` row - 1, `D` row + 1, `L` column - 1, `R` column + 1, `_` stay',
      code('R_'),
    ],
    stages.includes(2) && [
      'one a round',
      `${stages.length > 1 ? 'Stage 2 only: the' : 'The'} number of angels, then each as ${code('kind,row,column')}`,
      code('1 LifeGiver,0,1'),
    ],
  ),
  stages.includes(2) ? 'Heroes and angels always start on the map.' : 'Heroes always start on the map.',
];

const RESULTS = 'the result lines and then an empty line.';
const LOG =
  "for each round `~~ Round <n> ~~`, the round's events and an empty line. Then come `~~ Results ~~` and the result lines.";

const EVENTS = [
  'In events, a hero is its class and id, as in `Knight 0`.',
  table(
    ['Event', 'Line'],
    ['A hero dies in a fight', '`Player <hero> was killed by <hero>`'],
    ['A hero gains a level (a line for each)', '`<hero> reached level <n>`'],
    ['An angel comes, whether or not anyone is there', '`Angel <kind> was spawned at <row> <column>`'],
    ['It visits a hero (before any consequence)', '`<kind> helped <hero>` or `<kind> hit <hero>`'],
    ['The visit kills', '`Player <hero> was killed by an angel`'],
    ['The visit revives', '`Player <hero> was brought to life by an angel`'],
  ),
];

const describeOutput = ({ stages }: StatementScope): MarkdownBlocks => [
  '## Output',
  'Each hero gets a result line, in id order: `<letter> <level> <xp> <hp> <row> <column>`, or `<letter> dead`.',
  stages.length > 1
    ? bullets(`Stage 1 writes ${RESULTS}`, `Stage 2 writes ${LOG}`)
    : `Write ${stages.includes(2) ? LOG : RESULTS}`,
  ...(stages.includes(2) ? EVENTS : []),
];

const ARITHMETIC = [
  '## Arithmetic',
  "Use 32-bit floats (`float` in Java and C) for every fraction, and multiply in the order written here. Doubles give other results on some hits. `round(x)` is `floor(x + 0.5)`, as Java's `Math.round`. `a div b` drops the remainder.",
];

/** The engine plays the example, so it is right under any rules. */
function describeExample({ rules, stages }: StatementScope): MarkdownBlocks {
  const rulebook = new Rulebook(rules);
  const input = stages.includes(2) ? DUEL_WITH_ANGEL : DUEL;
  const hits: string[] = [];
  playScript({ ...DUEL, moves: ['__'] }, rulebook, {
    hit: ({ ability, damage }) => hits.push(`${capitalised(ability)} ${damage}`),
  });
  return [
    '## Example',
    stages.length > 1 && 'This input is of stage 2. Without its last two lines it is of stage 1.',
    codeBlock(printInput(input)),
    `In the first fight, the abilities deal this damage: ${listed(hits, 'and')}. The output is:`,
    codeBlock(writeReport(input, rulebook)),
  ];
}

/** Gives all that it takes to write a right program, in Markdown. */
export function formatStatement(subject: StatementScope): string {
  const blocks = [
    ...introduce(subject),
    ...describeInput(subject),
    ...describeOutput(subject),
    ...ARITHMETIC,
    ...describePlay(subject),
    ...describeExample(subject),
  ];
  return `${joinBlocks(blocks, '\n\n')}\n`;
}
