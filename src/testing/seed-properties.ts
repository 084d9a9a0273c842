import fc from 'fast-check';

// A fixed seed makes every run of the property tests the same. Set these two to search further.
fc.configureGlobal({
  seed: Number(process.env.SIM_FUZZ_SEED ?? 1),
  numRuns: Number(process.env.SIM_FUZZ_RUNS ?? 200),
});
