import { expect, it } from 'vitest';
import type { Source } from '../language.ts';
import { unitOf } from './unit.ts';

const MAIN = 'public static void main(String[] args) {}';
const read = (text: string) => unitOf({ path: 'src/file.java', text } as Source);

it.each([
  [`package a . b; public final class Game { ${MAIN} }`, 'a.b.Game'],
  ['class Game { static public void main(final String... args) {} }', 'Game'],
  ['class Game { public static void main(String args[]) {} }', 'Game'],
  [`class Hero { char brace = '{'; Object type = Hero.class; } class Game { ${MAIN} }`, 'Game'],
  [`class Game { static class Start { ${MAIN} } }`, 'Game$Start'],
  [`/* package old; */ @Notes({"a"}) enum Ștart { A; ${MAIN} }`, 'Ștart'],
  ['void main() {}', 'file'],
  [`class Game { // ${MAIN}\n String s = "${MAIN}"; }`, undefined],
  ['class Game { void main(int level) {} }', undefined],
])('finds the main class of `%s`', (text, mainClass) => {
  expect(read(text).mainClass).toBe(mainClass);
});

it('names a file after its public type, or else as it is', () => {
  expect(read('class A { public class B {} } public interface C {}')).toMatchObject({
    name: 'C',
    types: ['A', 'C'],
  });
  expect(read('class A { public int b; } class C {}').name).toBe('file');
});
