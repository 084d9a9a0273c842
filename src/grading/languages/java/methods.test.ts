import { describe, expect, it } from 'vitest';
import { classOf } from '../../marking/testing.ts';
import { needs } from '../../programs/testing.ts';
import { choose } from '../copies.ts';
import type { Source } from '../language.ts';

const ADD = `java.util.Scanner in = new java.util.Scanner(new java.io.File("data/" + name));
  try (java.io.PrintWriter out = new java.io.PrintWriter(path)) { out.println(in.nextInt() + in.nextInt() + calls++); }`;
const PLAY = 'static void play(String name, String path) throws Exception';
const game = (...members: string[]) =>
  `package app;\nclass Game { static int calls;\n${members.join('\n')}\n}`;
const OPTIONS = ['--language', 'java', '--input-dir', 'data', '--args', '{name} {output}'];

describe('--main with a method', () => {
  it('finds a static method that takes strings, by the end of its name', (test) => {
    needs(test, 'javac');
    const room = classOf({
      broken: { 'Game.java': game(`oops( ${PLAY} {`) },
      instance: { 'Game.java': game('void play(String name, String path) {}') },
      nested: { 'Main.java': `class Main { static class Game { ${PLAY} {} } }` },
      numbers: { 'Game.java': game('static void play(String name, int seed) {}') },
      other: { 'Tool.java': `class Tool { ${PLAY} {} }` },
    });
    const { stdout } = room.grade('--language', 'java', '--main', 'Game.play', '--dry-run');
    expect(stdout).toMatch(/broken\n.*starts in Game\.java/);
    expect(stdout).toMatch(/nested\n.*starts in Main\.java/);
    for (const name of ['instance', 'numbers', 'other'])
      expect(stdout).toMatch(new RegExp(`${name}\n.*no such method that is static and takes only strings`));
  });

  it('never takes a method for a main, nor for a class of its name', () => {
    const source = { path: 'Tool.java', text: '' } as Source;
    const method = { source, name: 'Tool', root: '', method: 'game' };
    for (const wanted of [undefined, 'Game', 'Tool']) expect(choose([method], [], wanted)).toEqual([]);
    expect(choose([method], [], 'Tool.game')).toEqual([method]);
  });

  it('calls it as a main would be called', { tags: ['slow'] }, (test) => {
    needs(test, 'javac');
    const room = classOf({
      array: {
        'Game.java': game(
          `static void play(String... all) throws Exception { String name = all[0], path = all[1]; ${ADD} }`,
        ),
      },
      exits: { 'hw/src/main/java/app/Game.java': game(`${PLAY} { ${ADD} System.exit(0); }`) },
      overloads: {
        'src/app/Game.java': game(
          'static void play(String one) {}',
          'static void play(String... all) {}',
          `private ${PLAY} { ${ADD} }`,
        ),
        'data/one.in': '0 0',
      },
      short: { 'Game.java': game('static void play(String one) {}') },
      throws: { 'Game.java': game(`${PLAY} { ${ADD} throw new IllegalStateException("no mana"); }`) },
    });
    room.grade(...OPTIONS, '--main', 'app.Game.play');
    expect(room.failing()).toEqual([
      ['short', 'crashed crashed'],
      ['throws', 'crashed crashed'],
    ]);
    expect(room.feedback('short')).toContain('There is no static app.Game.play(String, String)');
    expect(room.feedback('throws')).toMatch(
      /IllegalStateException: no mana.*at app\.Game\.play\(Game\.java:4\)/,
    );
    expect(room.feedback('throws')).not.toMatch(/reflect|Launcher/);
  });
});
