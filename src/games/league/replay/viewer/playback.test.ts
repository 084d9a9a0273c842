import { expect, it } from 'vitest';
import { rulebook } from '../../testing.ts';
import { record } from '../record.ts';
import { WIZARD_AND_ROGUE } from '../testing.ts';
import { parseLink } from './playback.ts';

it.each([
  ['', 0, undefined],
  ['#round=1', 1, undefined],
  ['#round=2&hero=0', 2, 0],
  ['#hero=1', 0, 1],
  ['#round=99&hero=2', 2, undefined],
  ['#round=-1&hero=', 0, undefined],
  ['#round=1.5&hero=%', 0, undefined],
])('reads the link "%s" as round %s and hero %s', (hash, round, hero) => {
  expect(parseLink(hash, record(WIZARD_AND_ROGUE, rulebook()))).toEqual({ round, hero });
});

it.each([
  ['#round=2&scene=1', 1],
  ['#round=2&scene=2', undefined],
  ['#round=99&scene=0', undefined],
])('reads the link "%s" as scene %s', (hash, scene) => {
  expect(parseLink(hash, record(WIZARD_AND_ROGUE, rulebook())).scene).toBe(scene);
});
