import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { load as parse } from 'js-yaml';
import { ROOT, sim, workspace } from '../testing/command.ts';

function compileSchema(kind: string) {
  const validate = new Ajv().compile(JSON.parse(sim(['schema', kind]).stdout) as object);
  return (yaml: string) => validate(parse(yaml));
}

it('gives a schema that takes every scenario among the fixtures, and no misspelling', () => {
  const accepts = compileSchema('scenario');
  const paths = readdirSync(join(ROOT, 'fixtures'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.yaml'),
  );
  expect(paths.length).toBeGreaterThan(3);
  expect(paths.filter((path) => !accepts(readFileSync(join(ROOT, 'fixtures', path), 'utf8')))).toEqual([]);
  expect(accepts('{ game: koltsina, seats: [], rules: { must_capture: 0 } }')).toBe(true);
  expect(accepts('{ game: koltsina, seats: [], rules: { must_captur: 0 } }')).toBe(false);
  expect(accepts('{ game: koltsina, seats: [], party: [warrior] }')).toBe(false);
});

it("gives a schema that takes an experiment's fields by its game", () => {
  const accepts = compileSchema('experiment');
  expect(accepts('variants: { weak: { rules: { knight.hp: 700 } } }')).toBe(true);
  expect(accepts('variants: { weak: { rules: { knight.hp: 0 } } }')).toBe(false);
  expect(accepts('{ game: quest, party: [warrior] }')).toBe(true);
  expect(accepts('party: [warrior]')).toBe(false);
});

it("gives a schema that takes a course's options, as flags or the library spell them", () => {
  const accepts = compileSchema('course');
  expect(accepts('{ build-timeout: 5, inputNames: "a*", include: [a, b], rules: rules.csv }')).toBe(true);
  expect(accepts('{ checks: [{ name: Style, command: lint, points: 10 }], set: { knight.hp: 700 } }')).toBe(
    true,
  );
  for (const slip of [
    'langauge: java',
    'language: cobol',
    'checks: [{ name: Style }]',
    'set: { knight.hp: 0 }',
  ])
    expect(accepts(slip)).toBe(false);
});

it('lets a JSON file name its schema', () => {
  const scenario = {
    $schema: 'scenario.schema.json',
    game: 'koltsina',
    seats: [{ bot: 'first' }, { bot: 'first' }],
  };
  expect(workspace({ 'game.json': JSON.stringify(scenario) }).sim('game.json')).toMatchObject({
    status: 0,
    stderr: '',
  });
});
