import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../src/core/random.ts';
import type { NumberRule } from '../../src/core/rule-table.ts';
import { LEAGUE_RULES } from '../../src/games/league/rules/table.ts';
import type { GradedDiagnosis, GradeResults } from '../../src/grading/gradebook/results.ts';
import { checksum, inProject, race, ratio, run, scratchPath, sim } from './harness.ts';
import type { Command, Figure } from './harness.ts';

const SAMPLE_SIZE = 100;
const GENERATED = scratchPath('generated');
const OFFICIAL = join(process.env.SIM_CASES ?? inProject('../shared/cases'), 'league/stage2');
const OUT = scratchPath('diagnosed');

interface Planted {
  readonly key: string;
  readonly value: number;
}

/** Any number of the rules, off by up to half either way, in as many digits as a student might type. */
function plant(random: Random): Planted {
  const numbers = [...LEAGUE_RULES.rules].filter(
    (entry): entry is [string, NumberRule] => entry[1].kind !== 'choice',
  );
  for (;;) {
    const [key, rule] = random.pick(numbers);
    const value = Number((rule.default * (0.5 + random.fraction())).toFixed(rule.kind === 'whole' ? 0 : 2));
    if (value !== rule.default && value >= rule.min) return { key, value };
  }
}

const grade = (suite: string, folders: readonly string[]): Command =>
  sim(
    'grade',
    ...folders,
    '--inputs',
    join(suite, 'in'),
    '--expected',
    join(suite, 'res'),
    '--out',
    OUT,
    '--jobs',
    '1',
  );

const forgetResults = (): void => rmSync(OUT, { recursive: true, force: true });

function hitRates(title: string, suite: string): Figure[] {
  if (!existsSync(suite)) return [{ work: title, result: 'skipped: set SIM_CASES' }];
  const random = new Random(1);
  const sample = Array.from({ length: SAMPLE_SIZE }, () => plant(random));
  const folders = sample.map(({ key, value }, at) => {
    const folder = scratchPath(`${title}/${at}`);
    run(sim('check', join(suite, 'in'), folder, '--update', '--set', `${key}=${value}`));
    return folder;
  });
  const times = race({ class: grade(suite, folders) }, 1, forgetResults);

  const results = join(OUT, 'results.json');
  const { submissions } = JSON.parse(readFileSync(results, 'utf8')) as GradeResults;
  const failing = submissions.filter(({ score, maxScore }) => score < maxScore);
  const share = (what: string, holds: (diagnosis: GradedDiagnosis, planted: Planted) => boolean): Figure => {
    const hits = failing.filter(
      ({ name, diagnosis }) => diagnosis && holds(diagnosis, sample[Number(name)]!),
    );
    return { work: `${title}: ${what}`, result: `${hits.length} of ${failing.length}` };
  };
  return [
    { work: `${title}: wrong numbers noticed`, result: `${failing.length} of ${SAMPLE_SIZE}` },
    share('every failure explained', ({ explained, failed }) => explained === failed),
    share('the right key and value named', ({ set }, { key, value }) => set[key] === value),
    share('a wrong key or value named', ({ set }, { key, value }) =>
      Object.entries(set).some(([other, named]) => other !== key || named !== value),
    ),
    {
      work: `${title}: grading and diagnosis, a student`,
      result: `${(times.class / SAMPLE_SIZE).toFixed(0)} ms`,
      target: 'a few seconds',
      checksum: checksum(results),
    },
  ];
}

/** One student shares no work, and one whose every output is wrong for no reason leaves every number suspect. */
function worstCase(): Figure {
  const [right, lost] = [join(GENERATED, 'res'), scratchPath('lost')];
  const mistakes = ['knight', 'pyromancer', 'rogue', 'wizard'].flatMap((name) => ['--set', `${name}.hp=777`]);
  run(sim('check', join(GENERATED, 'in'), lost, '--update', ...mistakes));
  const times = race({ lost: grade(GENERATED, [lost]), right: grade(GENERATED, [right]) }, 3, forgetResults);
  return {
    work: 'one student beyond diagnosis / one who passes',
    result: ratio(times.lost, times.right),
    target: 'a few seconds more',
  };
}

function generation(stage: string, out: string): Figure {
  const times = race({ generate: sim('cases', 'generate', '--stage', stage, '--out', out) }, 1);
  const { cases, changes, noticed } = JSON.parse(
    run(sim('cases', 'coverage', join(out, 'in'), '--format', 'json')).stdout,
  ) as Record<'cases' | 'changes' | 'noticed', number>;
  return {
    work: `cases generate, stage ${stage} (${cases} cases notice ${noticed} of ${changes} changes)`,
    result: `${(times.generate / 1000).toFixed(1)} s`,
    target: '60 s',
  };
}

export const benchDiagnosis = (): Figure[] => [
  generation('1', scratchPath('generated-1')),
  generation('2', GENERATED),
  ...hitRates('generated suite', GENERATED),
  ...hitRates('official suite', OFFICIAL),
  worstCase(),
];
