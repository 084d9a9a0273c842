import { describe, expect, it } from 'vitest';
import { CaseFinder } from './patterns.ts';

const find = (text: string, names: readonly string[]) =>
  new CaseFinder(names.map((name) => ({ name, path: `in/${name}.json` }))).find(text);

describe('a pattern of cases', () => {
  it.each([
    ['*invalid*', ['t1_invalid', 'a/b/Invalid2', 'invalid/3'], ['valid', 'in/valid']],
    ['secret/*', ['secret/1', 'secret/big/2', 'data/secret/3'], ['sample/1', 'top-secret/1', 'secret2']],
    ['secret', ['secret/1', 'data/secret/big/2'], ['secrets/1', 'secret2']],
    ['secret/', ['secret/1'], ['secret2']],
    ['*', ['a', 'b/c'], []],
    ['t?', ['t1'], ['t', 't12']],
    ['t[1-3]', ['t2'], ['t4']],
    ['t[!1]', ['t2'], ['t1']],
    ['{a,b}*', ['a1', 'b2'], ['c3']],
    ['big*.json', ['big1'], ['small']],
    ['*on*', ['one'], ['two']],
    ['test (1)*', ['test (1) b'], ['test 1 b']],
    ['a|b*', ['a|b1'], ['a', 'b1']],
    ['t[0-9]+', ['t1+'], ['t11']],
    ['!a*', ['!a1'], ['b']],
    ['é*', ['é1'.normalize('NFD')], ['e1']],
  ])('%s matches %j and not %j', (pattern, matched, others) => {
    expect(find(pattern, [...others, ...matched])).toEqual(matched);
  });

  it.each([
    ['a[1]', ['a1']],
    ['why?', ['why1']],
    ['1', ['secret/1']],
  ])('%s is only the case of that name, beside %j', (name, others) => {
    expect(find(name, [...others, name])).toEqual([name]);
    expect(find(`${name}.JSON`, [...others, name])).toEqual([name]);
  });

  it.each([
    ['in/secret/*', '"in/secret/*" matches no case; the cases have names such as "secret/1"'],
    ['secret/2', 'unknown case "secret/2"; did you mean "secret/1"?'],
    ['', 'unknown case ""'],
    ['/', 'unknown case "/"'],
    ['[', 'unknown case "["'],
    ['{a\\', 'unknown case "{a\\"'],
  ])('%j is refused', (pattern, message) => {
    expect(() => find(pattern, ['sample/1', 'secret/1'])).toThrow(message);
  });
});
