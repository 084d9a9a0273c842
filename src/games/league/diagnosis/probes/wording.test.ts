import { expect, it } from 'vitest';
import { LeagueReference } from '../../assignment/reference.ts';
import { parse } from '../../testing.ts';
import { TOKENS } from '../testing.ts';
import { Judgement, ProgramModel } from './judgement.ts';
import { describeMistake } from './wording.ts';

const reference = new LeagueReference({});

const probeOf = (heroes: string) => ({
  script: parse(`1 2\nDD\n2\n${heroes}\n1\n__\n`),
  parents: [],
  group: 1,
  openRule: undefined,
});

it('says how often a mistake shows where no condition tells when', () => {
  const probes = ['K 0 0\nK 0 0', 'K 0 0\nR 0 0', 'K 0 0\nK 0 1'].map(probeOf);
  const outputs = new Map(probes.map((probe) => [probe, reference.play(probe.script)]));
  const output = 'K 0 0 99 0 0\nK 0 0 99 0 0\n';
  const judgement = new Judgement(new ProgramModel(reference), probes, outputs.set(probes[0]!, output));
  const { probe, fault } = judgement.listFaults(TOKENS)[0]!;
  const { subject } = fault.blamed[0]!;
  const example = { probe, fault, script: probe.script, output, isPure: true };
  const counts = { wrong: 1, right: 1, tried: judgement.countTesting(subject) };
  const mistake = { pattern: { subject, conditions: [] }, sure: [], example, isSlight: false, ...counts };
  expect(describeMistake(reference, [mistake])).toMatchObject({
    title: 'An attack deals the wrong damage in at least 1 of the 2 tiny games that test it.',
    topic: 'An attack deals the wrong damage.',
  });
});
