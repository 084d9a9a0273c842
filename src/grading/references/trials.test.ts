import { expect, it } from 'vitest';
import { Budget } from '../../core/shrinker.ts';
import type { OwnProgram } from '../marking/own-program.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import { OutputPatterns } from '../suite/symptoms.ts';
import { Cutter } from './cutter.ts';
import { Trials } from './trials.ts';

function toProgram(solve: (input: never) => unknown): OwnProgram {
  const run = ({ files }: ProgramInput): Promise<Run> => {
    try {
      const output = solve(JSON.parse(files.get('a.json') as string) as never);
      if (output === 'loop') return Promise.resolve({ fault: 'timeout', reason: 'Too slow.', log: '' });
      return Promise.resolve({ output: Buffer.from(JSON.stringify(output)), log: '' });
    } catch (error) {
      return Promise.resolve({ fault: 'crashed', reason: 'It crashed.', log: String(error) });
    }
  };
  return { run, runProbe: run };
}

async function shrink(
  data: unknown,
  failing: OwnProgram,
  references: OwnProgram[],
  { budget = new Budget(400), others = [] as string[] } = {},
) {
  const text = JSON.stringify(data);
  const input = { path: 'a.json', files: new Map([['a.json', text]]), outputLimit: 1000 };
  const { output: expected } = (await references[0]!.run(input)) as { output: Buffer };
  const judging = { compare: 'json', checkerFolder: '.', timeout: 1 } as const;
  const judges = {
    judging,
    patterns: new OutputPatterns([{ expected, isHidden: false }]),
    validator: undefined,
  };
  const trials = new Trials(
    { input, expected, expectedPath: 'a.out' },
    { failing, references },
    judges,
    budget,
  );
  const cuttable = new Cutter([text, ...others], false).open(text)!;
  const { smaller } = await trials.shrink((await trials.tryWhole(cuttable.script, text, 'run'))!, cuttable);
  return smaller && (JSON.parse(smaller.input) as unknown);
}

const add = (numbers: number[]) => numbers.reduce((a, b) => a + b);
const RIGHT = toProgram(add);
const IGNORES_SIGNS = toProgram((numbers: number[]) => add(numbers.map(Math.abs)));
const NUMBERS = [50, 30, -70, 90, 20];

it('leaves what the failure needs', async () => {
  expect(await shrink(NUMBERS, IGNORES_SIGNS, [RIGHT])).toEqual([-70]);
});

it('keeps no cut on which a reference fails, or the references disagree', async () => {
  const needsTwo = toProgram((numbers: number[]) => (numbers.length < 2 ? add([]) : add(numbers)));
  const floorsAtZero = toProgram((numbers: number[]) => Math.max(0, add(numbers)));
  expect(await shrink(NUMBERS, IGNORES_SIGNS, [needsTwo])).toHaveLength(2);
  expect(
    add((await shrink(NUMBERS, IGNORES_SIGNS, [RIGHT, floorsAtZero])) as number[]),
  ).toBeGreaterThanOrEqual(0);
});

it('does not slip to another crash, or from a wrong output to a crash', async () => {
  const crashes = toProgram((numbers: number[]) => {
    if (numbers.length < 3) throw new RangeError('short');
    if (numbers.includes(90)) throw new TypeError('large');
    return 1;
  });
  expect(await shrink(NUMBERS, crashes, [RIGHT])).toSatisfy(
    (left: number[]) => left.length === 3 && left.includes(90),
  );
  expect(await shrink(NUMBERS.with(3, 10), crashes, [RIGHT])).toHaveLength(3);
});

it('keeps the message that was wrong', async () => {
  const right = toProgram((numbers: number[]) => (numbers.length > 2 ? 'Too many.' : 'Fine.'));
  expect(
    await shrink(
      NUMBERS,
      toProgram(() => 'Oops.'),
      [right],
    ),
  ).toHaveLength(3);
});

it('keeps the fields of the element that is wrong', async () => {
  const answer = (numbers: number[], size: number) => [
    { op: 'sum', size, ...(numbers.length > 2 && { sum: add(numbers) }) },
    { op: 'sum' },
    { op: 'end' },
  ];
  const [wrong, right] = [0, 1].map((size) => toProgram((numbers: number[]) => answer(numbers, size)));
  expect(await shrink(NUMBERS, wrong!, [right!])).toHaveLength(3);
});

it('cuts a table only while the values stay the same', async () => {
  interface Shop {
    prices: { item: string; price: number }[];
    orders: string[];
  }
  const total = (extra: number) =>
    toProgram(
      ({ prices }: Shop) =>
        extra + add(prices.filter(({ item }) => item !== 'pen').map(({ price }) => price)),
    );
  const prices = [
    { item: 'tea', price: 10 },
    { item: 'tax', price: 20 },
    { item: 'pen', price: 40 },
  ];
  const others = [JSON.stringify({ prices: prices.slice(0, 1), orders: ['tea'] })];
  expect(await shrink({ prices, orders: Array(4).fill('tea') }, total(1), [total(0)], { others })).toEqual({
    prices: prices.slice(0, 2),
    orders: ['tea'],
  });
});

it('shows nothing that holds only in a warm process', async () => {
  const cold = toProgram((numbers: number[]) => (numbers.length === NUMBERS.length ? 0 : add(numbers)));
  expect(await shrink(NUMBERS, { ...IGNORES_SIGNS, run: cold.run }, [RIGHT])).toBeUndefined();
});

it('stops after its runs, and sooner if cuts make a program loop', async () => {
  const numbers = Array.from({ length: 500 }, (_, at) => -7 * at);
  const needsAll = (otherwise: (numbers: number[]) => unknown) =>
    toProgram((given: number[]) => (given.length === 500 ? 1 : otherwise(given)));
  const [plain, looping] = [new Budget(200), new Budget(200)];
  await shrink(numbers, needsAll(add), [RIGHT], { budget: plain });
  await shrink(
    numbers,
    needsAll(() => 'loop'),
    [RIGHT],
    { budget: looping },
  );
  expect([plain.runs, looping.runs]).toEqual([200, 3]);
});
