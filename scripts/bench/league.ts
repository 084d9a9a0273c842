import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../src/core/random.ts';
import { grouped } from '../../src/core/wording.ts';
import { playScript } from '../../src/games/league/engine/round-runner.ts';
import { Rulebook } from '../../src/games/league/engine/rulebook.ts';
import { printInput } from '../../src/games/league/input/loader.ts';
import { LEAGUE_RULES } from '../../src/games/league/rules/table.ts';
import { HERO_CLASSES } from '../../src/games/league/vocabulary.ts';
import {
  againstOther,
  baseline,
  checksum,
  inProject,
  largeInput,
  node,
  peakMemory,
  race,
  ratio,
  run,
  scenario,
  scratchPath,
  sim,
  type Command,
  type Figure,
} from './harness.ts';

const outputOf = (name: string): string => scratchPath(`${name}.out`);
const play = (input: string, name: string): Command => sim(input, outputOf(name));

function startUp(): Figure[] {
  const dense = join(process.env.SIM_CASES ?? inProject('../shared/cases'), 'league/stage2/in/dense.in');
  if (!existsSync(dense)) return [{ work: 'dense / node -e 0', result: 'skipped: set SIM_CASES' }];
  const [changes, table] = [scratchPath('changes.csv'), scratchPath('table.csv')];
  writeFileSync(changes, 'key,value\nknight.hp,800\nwizard.hp,500\nxp.kill,150\n');
  run(sim('rules', '-o', table));
  const runs = [
    { work: 'dense', args: [dense], target: '1.25x' },
    { work: 'dense --stage --set', args: [dense, '--stage', '2', '--set', 'knight.hp=800'], target: '1.4x' },
    { work: 'dense --rules, three changes', args: [dense, '--rules', changes], target: '1.4x' },
    { work: 'dense --rules, the whole table', args: [dense, '--rules', table], target: '1.4x' },
    ...['koltsina', 'rings', 'quest', 'duel'].map((game) => ({
      work: `scripted ${game}`,
      args: [inProject(`fixtures/${game}/scripted.yaml`)],
      target: '2.5x',
    })),
  ];
  const commands = Object.fromEntries(runs.map(({ work, args }) => [work, sim(...args, outputOf(work))]));
  const times = race<string>({ ...commands, node: node('-e', '0') }, 61);
  return [
    ...runs.map(({ work, target }) => ({
      work: `${work} / node -e 0`,
      result: ratio(times[work]!, times.node!),
      target,
      checksum: checksum(outputOf(work)),
    })),
    ...againstOther('dense', [dense, outputOf('dense')], 101, '1x'),
  ];
}

function large(): Figure[] {
  const times = race({ large: play(largeInput(), 'large'), baseline: baseline() }, 21);
  const memory = peakMemory(largeInput(), outputOf('large'));
  return [
    {
      work: 'large input / baseline',
      result: ratio(times.large, times.baseline),
      target: '1.5x',
      checksum: checksum(outputOf('large')),
    },
    { work: 'large input, peak memory', result: `${memory} MB`, target: '200 MB' },
    ...againstOther('large input', [largeInput(), outputOf('large')], 21, '1x'),
  ];
}

function growth(): Figure[] {
  const times = race(
    {
      large: play(largeInput(), 'large'),
      rounds: play(scenario(1000, 10_000, 10_000, 50), 'rounds'),
      // The heroes start at least 120 cells from the edge, so this side gives them ten times the area.
      heroes: play(scenario(2643, 100_000, 1000, 500), 'heroes'),
    },
    3,
  );
  return (['rounds', 'heroes'] as const).map((name) => ({
    work: `10x the ${name} / large input`,
    result: ratio(times[name], times.large),
    target: '12x',
    checksum: checksum(outputOf(name)),
  }));
}

function crowdOf(size: number): { command: Command; fights: number } {
  const random = new Random(1);
  const heroes = Array.from({ length: size }, () => ({ class: random.pick(HERO_CLASSES), row: 0, col: 0 }));
  const input = { terrain: ['L'], heroes, moves: Array<string>(10).fill('_'.repeat(size)) };
  const path = scratchPath(`crowd-${size}.in`);
  writeFileSync(path, printInput(input));
  let fights = 0;
  playScript(input, new Rulebook(LEAGUE_RULES.defaults), { fightStarted: () => fights++ });
  return { command: play(path, `crowd-${size}`), fights };
}

function crowd(): Figure {
  const [small, big] = [crowdOf(10_000), crowdOf(100_000)];
  const times = race({ small: small.command, big: big.command }, 5);
  return {
    work: `100,000 / 10,000 heroes on a cell (${grouped(big.fights)} / ${grouped(small.fights)} fights)`,
    result: ratio(times.big, times.small),
    target: `${(big.fights / small.fights).toFixed(1)}x`,
    checksum: checksum(outputOf('crowd-100000')),
  };
}

export const benchLeague = (): Figure[] => [...startUp(), ...large(), ...growth(), crowd()];
