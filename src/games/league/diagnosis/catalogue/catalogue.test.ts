import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { remember, spread } from '../../../../core/lists.ts';
import { listWrongValues } from '../../../../grading/cases/problem.ts';
import { leagueAssignment } from '../../assignment/assignment.ts';
import { LeagueReference } from '../../assignment/reference.ts';
import { printInput } from '../../input/loader.ts';
import { LEAGUE_RULES } from '../../rules/table.ts';
import type { Tag } from '../trace/recorder.ts';
import { traceGame } from '../trace/trace.ts';
import { buildCatalogue } from './catalogue.ts';
import { FREE_LAYOUT, packGames } from './packs.ts';

const right = new LeagueReference({});
const catalogue = buildCatalogue(right, 2);
const { probes } = catalogue;

describe('the catalogue of probes', { timeout: 120_000 }, () => {
  it('holds fair inputs of at most four heroes, each after its parents', () => {
    const seen = new Set();
    for (const probe of catalogue.probes) {
      const input = leagueAssignment.read({ name: 'probe.in', text: printInput(probe.script) }, {});
      expect(input.heroes.length).toBeLessThanOrEqual(4);
      expect(right.findAmbiguities(input)).toEqual([]);
      expect(probe.parents.every((parent) => seen.has(parent))).toBe(true);
      seen.add(probe);
    }
  });

  it('gives one meaning to the words of a condition, so that kept traces can share it', () => {
    const meanings = new Map<string, Tag>();
    const clashes = spread(probes, 300).flatMap(({ script }) =>
      traceGame(right, script).steps.flatMap(({ subject, conditions }) =>
        conditions.filter(
          (tag) =>
            !isDeepStrictEqual(
              tag,
              remember(meanings, `${subject.words} when ${tag.words}`, () => tag),
            ),
        ),
      ),
    );
    expect(clashes).toEqual([]);
  });

  it('notices a small change of any rule', { tags: ['slow'] }, () => {
    const outputs = probes.map(({ script }) => right.play(script));
    const unnoticed = [...LEAGUE_RULES.rules].filter(([key, rule]) => {
      const references = listWrongValues(rule, rule.default).map((value) =>
        leagueAssignment.reference({ [key]: value }),
      );
      const letter = /\b(knight|pyromancer|rogue|wizard)\b/.exec(key)?.[1];
      return !probes.some(
        ({ script }, at) =>
          (!letter || script.heroes.some((hero) => hero.class === letter)) &&
          references.some((wrong) => wrong.play(script) !== outputs[at]),
      );
    });
    expect(unnoticed.map(([key]) => key)).toEqual([]);
  });

  it('plays each probe of a pack as it would be played alone', () => {
    for (const group of [1, 2, 5]) {
      const scripts = probes.filter((probe) => probe.group === group).map(({ script }) => script);
      const pack = packGames(scripts, FREE_LAYOUT);
      const alone = scripts
        .slice(0, pack.places.length)
        .map((script) => right.play(script).replace(/\n+/g, '\n').trimEnd());
      expect(pack.places.length).toBeGreaterThan(50);
      expect(pack.unpack(right.play(pack.script))).toEqual(alone);
    }
  });

  it('keeps to one digit for a program that reads no more', () => {
    const scripts = probes.filter(({ group }) => group === 2).map(({ script }) => script);
    const { terrain } = packGames(scripts, { ...FREE_LAYOUT, longestSide: 10 }).script;
    expect([terrain.length, terrain[0]!.length]).toEqual([10, 10]);
  });
});
