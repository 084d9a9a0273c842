import type { Ablation, Sampler } from '../../core/sampler.ts';
import type { RuleValues } from '../../core/rule-table.ts';
import { samplersOf, tableOf, type Experiment } from '../experiment/experiment.ts';

/** What a report needs to know of the game, beside the results. */
export interface Legend extends Required<Pick<Sampler, 'captions' | 'axes'>> {
  readonly title: string;
  /** Of the baseline's rules. */
  readonly defaults: RuleValues;
  readonly ablation: Pick<Ablation, 'kind' | 'without'> | undefined;
}

export function legendOf({ game, variants, files }: Experiment): Legend {
  const shown = variants.filter(({ kind }) => kind === 'baseline' || kind === 'named');
  const samplers = samplersOf({ game, variants: shown, files });
  return {
    title: game.title,
    defaults: tableOf({ game, files }, variants[0]!).defaults,
    captions: Object.fromEntries(samplers.flatMap(({ captions = {} }) => Object.entries(captions))),
    axes: Object.fromEntries(samplers.flatMap(({ axes = {} }) => Object.entries(axes))),
    ablation: samplers[0]!.ablation,
  };
}
