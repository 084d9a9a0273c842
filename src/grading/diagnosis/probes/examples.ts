import type { Fault, Probe } from '../../../core/probing.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Judgement, Sighting } from './judgement.ts';
import type { Model } from './model.ts';
import type { Asking } from './runs.ts';
import type { Survey } from './survey.ts';

const MOST_EXAMPLES_TRIED = 2;

/** A fault that the program makes again when its probe is run alone. */
export interface Confirmed extends Sighting {
  readonly script: unknown;
  readonly output: string;
  /** No change of the rules that was found earlier plays a part in it. */
  readonly isPure: boolean;
}

/** Runs a probe alone, and looks for a fault in what the program then prints. */
export function* confirmAlone(
  probe: Probe,
  isSought: (fault: Fault) => boolean,
  model: Model,
  survey: Survey,
): Asking<Confirmed | undefined> {
  const example = yield* survey.runAlone(probe);
  if (!example || 'fault' in example.reply) return undefined;
  const { output } = example.reply;
  const fault = model.traceOf(probe).examine(output).faults.find(isSought);
  return fault && { probe, fault, script: example.script, output, isPure: model.playsRight(probe) };
}

/** Runs the plainest of these probes alone. `shows` has the last word on what the program prints. */
export function* confirm(
  sightings: readonly Sighting[],
  shows: (sighting: Sighting, output: string) => boolean,
  { model, judged, outputs }: Judgement,
  { problem, survey }: { readonly problem: Problem; readonly survey: Survey },
): Asking<Confirmed | undefined> {
  const candidates = sightings.filter((sighting) => shows(sighting, outputs.get(sighting.probe)!));
  const isMixed = candidates.some(({ fault }) => !fault.isSlight);
  const clutterOf = ({ probe, fault }: Sighting): number =>
    (model.playsRight(probe) ? 0 : 1000) +
    (isMixed && fault.isSlight ? 500 : 0) +
    20 * (judged.get(probe)!.faults.length + fault.steps.length) +
    problem.assignment.workOf(probe.script);
  candidates.sort((a, b) => clutterOf(a) - clutterOf(b));
  for (const { probe, fault } of candidates.slice(0, MOST_EXAMPLES_TRIED)) {
    const example = yield* confirmAlone(probe, ({ key }) => key === fault.key, model, survey);
    if (example && shows(example, example.output)) return example;
  }
  return undefined;
}
