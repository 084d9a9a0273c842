import type { Game, Runner } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { listChanges } from '../../core/rule-table.ts';
import { formatCsv } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import { leagueAssignment } from './assignment/assignment.ts';
import { Rulebook } from './engine/rulebook.ts';
import { createSampler, EXPERIMENT_OPTIONS } from './experiments/sampler.ts';
import { buildResultSheet, recordResult } from './output/result.ts';
import { formatReplay } from './replay/page.tsx';
import { LEAGUE_RULES } from './rules/table.ts';
import { loadGameInput, textRunner } from './run.ts';

const runInAnyFormat: Runner['run'] = (source, request, host) => {
  const { format, settings, options } = request;
  if (format === 'text') return textRunner.run(source, request, host);
  const explain = options.explain === true;
  if (explain && format === 'csv')
    throw new InputError('--explain has no CSV form; use --format text or json');
  const rules = LEAGUE_RULES.resolve(settings);
  const rulebook = new Rulebook(rules);
  const input = loadGameInput(source, options, rulebook.angelKinds);
  switch (format) {
    case 'json':
      return formatJson(recordResult(input, rulebook, explain));
    case 'csv':
      return formatCsv(buildResultSheet(input, rulebook));
    case 'html':
      return formatReplay(input, rulebook, listChanges(LEAGUE_RULES.forRun({ settings }), rules));
  }
};

export const league: Game = {
  ...textRunner,
  name: 'league',
  rules: LEAGUE_RULES,
  sideFiles: [],
  run: runInAnyFormat,
  experimentOptions: EXPERIMENT_OPTIONS,
  sampler: createSampler,
  assignment: leagueAssignment,
};
