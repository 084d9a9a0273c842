import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { ruleValuesSchema } from './fields.ts';
import { readYaml } from './yaml.ts';

const SCHEMA = z.strictObject({
  seed: z.int().min(0),
  rules: ruleValuesSchema.optional(),
  seats: z.array(z.strictObject({ bot: z.enum(['first', 'greedy']).optional() })).optional(),
});
const read = (text: string) => readYaml({ name: 'f', text }).read(SCHEMA);

describe('a YAML or JSON file', () => {
  it('is read in either form', () => {
    expect(read('seed: 7\r\nseats:\r\n  - bot: first\r\n')).toEqual({ seed: 7, seats: [{ bot: 'first' }] });
    expect(read('# Saved with CR alone\rseed: 7\r')).toEqual({ seed: 7 });
    expect(read('{\n\t"seed": 7\n}')).toEqual({ seed: 7 });
  });

  it('may close a bracket below its key', () => {
    expect(read('seats: [\n  {},\n]\nrules: {\n  a: 1\n}\nseed: 7')).toEqual({
      seats: [{}],
      rules: { a: 1 },
      seed: 7,
    });
  });

  it('is read as YAML 1.1 if it says so', () => {
    expect(read('%YAML 1.1\n---\nseed: 1_000').seed).toBe(1000);
  });

  it('is refused past 4 MiB', () => {
    expect(() => read(' '.repeat(4 * 2 ** 20 + 1))).toThrow(
      'f: longer than the limit of 4,194,304 characters',
    );
  });

  it('keeps a key as it is spelt', () => {
    expect(read('seed: 7\nrules: { 1.50: 1, 010: 2, "null": 3 }').rules).toEqual({
      '1.50': 1,
      '010': 2,
      null: 3,
    });
  });

  it.each([
    ['', 'f:1:1: seed is missing'],
    ['sead: 1', 'f:1:1: unknown field "sead"; did you mean "seed"?'],
    ['seed: 1\nseats:\n  - bott: first', 'f:3:5: unknown field "bott"; did you mean "bot"?'],
    ['seed: 1\nseats:\n  - bot: gredy', 'f:3:10: unknown bot "gredy"; did you mean "greedy"?'],
    [
      'seed: 1\nseats: [greedy]',
      'f:2:9: an entry of seats must be a set of `name: value` fields, not "greedy"',
    ],
    ['seed: 1\nrules: { teams: true }', 'f:2:17: teams must be a number or text, not true'],
    ['seed: -1', 'f:1:7: seed must be at least 0, not -1'],
    ['seed: 1.5', 'f:1:7: seed must be a whole number, not 1.5'],
    ['seed: 1\nseed: 2', 'f:2:1: not valid YAML or JSON'],
    ['- 1', 'f:1:1: the file must be a set of `name: value` fields, not a list'],
    ['seed:\u00a01\ngame: quest', 'f:1:6: not valid YAML or JSON: this is a no-break space'],
    ['seed: *nowhere', 'f:1:8: not valid YAML'],
    ['seed: "x"', 'f:1:7: seed must be'],
    ['rules: {}\nseed:', 'f:2:1: seed'],
  ])('has its fault located in %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
