import type { Runner } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { listChanges } from '../../core/rule-table.ts';
import { formatCsv } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import { Rulebook } from './engine/rulebook.ts';
import { recordResult, resultSheet } from './output/result.ts';
import { formatReplay } from './replay/page.tsx';
import { LEAGUE_RULES } from './rules/table.ts';
import { load, textRunner } from './run.ts';

export const runInAnyFormat: Runner['run'] = (source, request, host) => {
  const { format, settings, options } = request;
  if (format === 'text') return textRunner.run(source, request, host);
  const explain = options.explain === true;
  if (explain && format === 'csv')
    throw new InputError('--explain has no CSV form; use --format text or json');
  const rules = LEAGUE_RULES.resolve(settings);
  const rulebook = new Rulebook(rules);
  const input = load(source, options, rulebook.angelKinds);
  switch (format) {
    case 'json':
      return formatJson(recordResult(input, rulebook, explain));
    case 'csv':
      return formatCsv(resultSheet(input, rulebook));
    case 'html':
      return formatReplay(input, rulebook, listChanges(LEAGUE_RULES.forRun({ settings }), rules));
  }
};
