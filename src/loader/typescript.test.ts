import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, SIM, workspace } from '../testing/command.ts';

/** Nodes load modules in different ways, so `SIM_NODES` may list others to try, as `PATH` does. */
const NODES = [process.execPath, ...(process.env.SIM_NODES?.split(delimiter) ?? [])];

/** A race to 3, in which a step is 1 and a leap is 2. It imports in each way that TypeScript projects do. */
const RACE = {
  'race.ts': `
    import { GameModule } from 'league-sim';
    import type { Bot } from 'league-sim';
    import { State, start } from './state.js';
    import { Stride } from './stride';
    import { advance } from './engine';
    import { name } from './name.mts';
    import limits from './limits.json';

    const greedy: Bot<State> = () => 'Leap';
    export default {
      name, seats: 2, start, bots: { greedy },
      turn: ({ at, seat }) => (at < limits.goal ? seat : undefined),
      moves: () => [Stride[Stride.Step], Stride[Stride.Leap]],
      apply: advance,
      winners: ({ seat }) => [3 - seat],
    } satisfies GameModule<State>;`,
  'state.ts': `
    export interface State { at: number; seat: number }
    export const start = (): State => ({ at: 0, seat: 1 });`,
  'state.js': 'throw new Error("this is a stale compiled copy");',
  'stride.ts': 'export enum Stride { Step = 1, Leap }',
  'engine/index.ts': `
    import { State } from '../state.ts';
    import { Stride } from '../stride.js';
    export function advance(state: State, move: string): void {
      state.at += Stride[move as keyof typeof Stride];
      state.seat = 3 - state.seat;
    }`,
  'name.mts': 'export const name: string = "race";',
  'limits.json': '{ "goal": 3 }',
  'walker.ts': `
    import { Bot } from 'league-sim';
    import { Stride } from './stride';
    export default ((): string => Stride[Stride.Step]) as Bot;`,
  'game.yaml': 'seats: [{ bot: greedy }, { bot: greedy }]',
};

describe.each(NODES)('TypeScript under %s', (node) => {
  function raceFolder(files: Record<string, string> = {}) {
    const place = workspace({ ...RACE, ...files });
    const run = (...args: string[]) => spawnSync(node, args, { cwd: place.folder, encoding: 'utf8' });
    return { ...place, run, play: (game = 'race.ts') => run(SIM, 'game.yaml', '--game', game) };
  }
  const SECOND_SEAT_WINS = {
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/at: 4\nseat: 1/) as string,
  };

  it.each(['{}', '{ "type": "module" }', '{ "type": "commonjs" }'])(
    'is played, with no warning, beside the package.json %s',
    (manifest) => {
      expect(raceFolder({ 'package.json': manifest }).play()).toMatchObject(SECOND_SEAT_WINS);
    },
  );

  it.each(['{}', '{ "type": "commonjs" }'])('may import either kind of .js file beside %s', (manifest) => {
    const place = raceFolder({
      'package.json': manifest,
      'name.mts': 'export { name } from "./bundled";',
      'bundled.js': 'export { name } from "./required";',
      'required.js': 'exports.name = "race";',
    });
    expect(place.play()).toMatchObject(SECOND_SEAT_WINS);
  });

  it('names an import of a kind that cannot be loaded', () => {
    const place = raceFolder({ 'name.mts': 'export { name } from "./board.tsx";', 'board.tsx': '' });
    expect(place.play().stderr).toMatch(/race\.ts: one of its imports cannot be loaded: .* board\.tsx/);
  });

  it('may be imported by a JavaScript module', () => {
    const place = raceFolder({ 'outer.mjs': 'export { default } from "./race.ts";' });
    expect(place.play('outer.mjs')).toMatchObject(SECOND_SEAT_WINS);
  });

  it('may import a folder of a package, as bundlers allow', () => {
    const place = raceFolder({
      'name.mts': 'export { name } from "names/race";',
      'node_modules/names/race/package.json': '{ "main": "../main.js" }',
      'node_modules/names/main.js': 'exports.name = "race";',
    });
    expect(place.play()).toMatchObject(SECOND_SEAT_WINS);
  });

  it('gives a game and a bot to the workers', { tags: ['slow'] }, () => {
    const place = raceFolder();
    const flags = '--game race.ts --bot walker=walker.ts --bots walker --games 2000 --workers 2 --out out';
    const { stdout, stderr } = place.run(SIM, 'balance', ...flags.split(' '));
    // Of three steps, the first seat takes the last.
    expect(stdout).toContain('The strongest is seat 1, with 100.0%');
    expect(stderr).not.toContain('Warning');
  });

  // Each fault stands at the ‸, below an enum and an interface, which compile to other numbers of lines.
  it.each([
    ['a throw as it loads', 'const n: number = 1; throw ‸new Error("no");', 'loading it threw Error: no'],
    [
      'a throw in play',
      'advance = (state: A, move: string): void => (state as any).a.‸b;',
      '`apply` threw TypeError',
    ],
    ['bad syntax', '\tconst name: string = "漢😀"; let a = ‸;', 'SyntaxError: Expression expected'],
    ['a repeated name', 'let a: number; let ‸a: string;', "'a' has already been declared"],
    ['a missing export', 'import { type State, ‸stop } from "../state"; stop();', "export named 'stop'"],
  ])('places %s', (_, line, reason) => {
    const above = 'enum E { A, B }\r\ninterface A {\r\n  a: 1;\r\n} export { advance };\r\n';
    const below = '\nvar advance: unknown;';
    const { status, stderr } = raceFolder({
      'engine/index.ts': above + line.replace('‸', '') + below,
    }).play();
    expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
    expect(stderr).toContain(`engine/index.ts:5:${line.indexOf('‸') + 1}: `);
  });

  it('names an import that is not there', () => {
    const { status, stderr } = raceFolder({ 'name.mts': 'export { name } from "./nam";' }).play();
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot find module 'nam' .* name\.mts/)]);
  });

  it("leaves the imports of the library's host as they were", () => {
    const place = raceFolder({
      'host.mjs': `
        import { balance } from ${JSON.stringify(join(ROOT, 'dist/index.js'))};
        const { variants } = await balance({ game: './race.ts', games: 10, workers: 1 });
        const attempt = (path) => import(path).then(() => 'loaded', () => 'refused');
        console.log(variants.length, await attempt('./stride'), await attempt('./walker.ts'));`,
    });
    expect(place.run('host.mjs').stdout).toBe('1 refused refused\n');
  });
});
