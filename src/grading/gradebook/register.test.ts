import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ADDER, classroom } from '../testing.ts';
import { WORKSHEET, worksheetRow } from './testing.ts';

const COURSE = `
roster: worksheet.csv
manual: { file: marks.csv, marks: [{ name: README, points: 2 }] }
late: { deadline: 2020-01-05 23:55, zone: Europe/Bucharest, penalty: 10% }
`;

const worksheet = (ana = '', ion = '') =>
  `${WORKSHEET}\n${worksheetRow(1, 'Ana', '5 January 2020, 9:00 PM', ana)}\n${worksheetRow(2, 'Ion', '6 January 2020, 9:00 PM', ion)}\n`;

const course = () =>
  classroom(
    { ana: ADDER, ion: ADDER },
    { 'course.yaml': COURSE, 'worksheet.csv': worksheet(), 'marks.csv': 'ana,1\nion,2\n' },
  );

describe("a course's sheets", () => {
  it('change the grades without running anything again', () => {
    const room = course();
    room.grade('--course', 'course.yaml');
    expect(room.read('out/gradebook.csv')).toBe(worksheet('75', '90'));
    room.write('marks.csv', 'ana,0\nion,2\n');
    room.write('course.yaml', COURSE.replace('01-05', '01-06'));
    expect(room.grade('--course', 'course.yaml').stdout).toContain('Reused 2 results');
    expect(room.read('out/gradebook.csv')).toBe(worksheet('50', '100'));
  });

  it(
    'are handed back from shards alone, but not from shards with different marks',
    { tags: ['slow'] },
    () => {
      const room = course();
      const shard = (part: number) =>
        room.sim(...room.args, '--course', 'course.yaml', '--shard', `${part}/2`, '--out', `shard${part}`);
      room.grade('--course', 'course.yaml');
      [1, 2].forEach(shard);
      room.write('marks.csv', 'ana,0\nion,2\n');
      room.sim('merge', 'shard1', 'shard2', '--out', 'merged');
      for (const file of ['gradebook.csv', 'feedback.zip'])
        expect(readFileSync(room.path(`merged/${file}`))).toEqual(readFileSync(room.path(`out/${file}`)));
      shard(2);
      expect(room.sim('merge', 'shard1', 'shard2', '--out', 'merged').stderr).toContain('another run');
    },
  );
});
