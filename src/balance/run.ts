import { fileHost } from '../core/file-host.ts';
import { InputError } from '../core/input-error.ts';
import { SHARD_FILE, type Shard } from '../core/shards.ts';
import { conduct, conductPart, type ProgressListener } from './conduct.ts';
import { claimFolder, conclude, FILES, writeReport, type Report } from './output.ts';
import { Order, type Request } from './plan/order.ts';
import { makePlan, type Plan } from './plan/plan.ts';
import type { GameRange } from './play/play-games.ts';
import type { BalanceResults } from './results.ts';
import { rangeOf, saveExperimentShard } from './shards.ts';

export interface Job extends Request {
  /** Other files that the caller read for it, which no output may replace. */
  readonly alsoRead?: readonly string[];
  readonly onProgress?: ProgressListener | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
}

function planJob(job: Job): { plan: Plan; inputs: string[] } {
  const { file, alsoRead = [], onWarning } = job;
  const host = fileHost(file ?? '.', onWarning);
  const plan = makePlan(new Order(job), host);
  return { plan, inputs: [...(file === undefined ? [] : [file]), ...alsoRead, ...host.paths] };
}

/** Runs an experiment, and writes nothing. */
export async function measureExperiment(job: Job): Promise<BalanceResults> {
  return conclude((await conduct(planJob(job).plan, job.onProgress)).measurements);
}

/** Runs an experiment, and writes its report into a folder. */
export async function runExperiment(job: Job, out: string): Promise<Report> {
  const { plan, inputs } = planJob(job);
  claimFolder(out, [FILES.page, FILES.json, FILES.csv, ...(plan.tuning ? [FILES.tuned] : [])], inputs);
  const { study, measurements } = await conduct(plan, job.onProgress);
  return writeReport(study, conclude(measurements), out, inputs);
}

/** Plays one shard's games, saves their sums in a folder, and tells which games they were. */
export async function runShard(job: Job, shard: Shard, out: string): Promise<GameRange> {
  const { plan, inputs } = planJob(job);
  if (plan.tuning || plan.precision !== undefined) {
    const option = plan.tuning ? '--tune' : '--precision';
    throw new InputError(`--shard cannot go with ${option}, which must see all games to choose the next`);
  }
  claimFolder(out, [SHARD_FILE], inputs);
  const range = rangeOf(shard, plan.study.games);
  saveExperimentShard(out, shard, plan.study, await conductPart(plan, range, job.onProgress));
  return range;
}
