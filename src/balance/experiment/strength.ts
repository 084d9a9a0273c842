import { mean, share, type Ablated, type Measure, type Sampler } from '../../core/sampler.ts';
import { STRENGTHS } from '../statistics/figure-names.ts';

/** The sampler with two more measures for each component: what it adds to a side's rate, and how often it is used. */
export function withStrengths(sampler: Sampler): Sampler<[unknown, Ablated]> {
  const ablation = sampler.ablation!;
  const ofComponent = (name: string): Measure<[unknown, Ablated]>[] => [
    mean(STRENGTHS, name, 'effect', ([, { count, without }]) => [
      count[0] - (without.get(name) ?? count[0]),
      count[1],
    ]),
    share(STRENGTHS, name, 'used', ([, { without, used = without }]) => [Number(used.has(name)), 1]),
  ];
  return {
    ...sampler,
    measures: [
      ...sampler.measures.map((own): Measure<[unknown, Ablated]> => ({
        ...own,
        count: ([played]) => own.count(played),
      })),
      ...ablation.components.flatMap(ofComponent),
    ],
    play(seed, number) {
      // First, since a sampler's next game may reuse what its last one returned.
      const ablated = ablation.play(seed, number);
      return [sampler.play(seed, number), ablated];
    },
  };
}
