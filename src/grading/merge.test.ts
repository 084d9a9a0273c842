import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadShards } from '../core/shards.ts';
import { mergeGrades } from './merge.ts';
import { ADDER, classroom } from './testing.ts';

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /^[^.].*\./.test(name))
    .sort()
    .map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

function shardedClass() {
  const room = classroom(
    { cy: 'echo 3 > "$2"', Zoe: ADDER, ana: 'echo "$1" >&2; exit 1' },
    { 'weights.csv': 'one,2' },
  );
  const shard = (part: string, ...more: string[]) => {
    const out = room.path(`shard${part[0]!}`);
    expect(room.sim(...room.args, '--out', out, '--shard', part, ...more).status).toBe(0);
    return out;
  };
  return { ...room, shard };
}

describe('mergeGrades', () => {
  it('writes every file of the unsharded run, byte for byte', { tags: ['slow'] }, async () => {
    const room = shardedClass();
    room.grade();
    await mergeGrades(loadShards([room.shard('2/2'), room.shard('1/2')]), {
      folder: room.path('merged'),
    });
    expect(room.results('shard1').map(({ name }) => name)).toEqual(['ana', 'Zoe']);
    expect(filesUnder(room.path('merged'))).toHaveLength(3 + 3 * 3);
    expect(filesUnder(room.path('merged'))).toEqual(filesUnder(room.path('out')));
  });

  it(
    'lists the same files as the unsharded run, in place of those of a larger class',
    { tags: ['slow'] },
    () => {
      const room = shardedClass();
      room.grade();
      room.write('class/dan/main.sh', ADDER);
      room.sim(...room.args, 'class/dan', '--out', 'merged', '--keep-sources');
      expect(room.sim('merge', room.shard('1/2'), room.shard('2/2'), '--out', 'merged').stderr).toBe('');
      expect(filesUnder(room.path('merged'))).toEqual(filesUnder(room.path('out')));
      expect(room.read('merged/.written.json')).toBe(room.read('out/.written.json'));
    },
  );

  it('writes what there is of a partial run, and says what is missing', () => {
    const room = shardedClass();
    const args = ['merge', room.shard('1/2'), 'shard2', '--out', 'merged'];
    expect(room.sim(...args).status).toBe(2);
    const { status, stderr } = room.sim(...args, '--partial');
    expect([status, room.results('merged').map(({ name }) => name)]).toEqual([3, ['ana', 'Zoe']]);
    for (const text of [stderr, room.read('merged/report.html')])
      expect(text).toContain('these are missing: 2');
  });

  it('refuses shards that were scored differently', { tags: ['slow'] }, () => {
    const room = shardedClass();
    const folders = [room.shard('1/2'), room.shard('2/2', '--weights', 'weights.csv')];
    expect(() => loadShards(folders)).toThrow('belongs to another run');
  });
});
