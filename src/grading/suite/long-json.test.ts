import fc from 'fast-check';
import { parse, stringify } from 'lossless-json';
import { describe, expect, it } from 'vitest';
import { LongJson } from './long-json.ts';

const RUN_BYTES = 8;

function catchMessage(read: () => unknown): string {
  try {
    return stringify(read())!;
  } catch (error) {
    return (error as Error).message;
  }
}

describe('a long JSON file', () => {
  const texts = fc
    .array(fc.jsonValue({ stringUnit: 'binary', maxDepth: 3 }), { minLength: 3, maxLength: 5 })
    .map((value) => JSON.stringify(value));

  it('reads as the parser reads it whole', () => {
    fc.assert(
      fc.property(texts, (text) => {
        expect(stringify(new LongJson(Buffer.from(text), RUN_BYTES).read())).toBe(text);
      }),
    );
  });

  it('has the error that the parser finds in the whole, at the same place', () => {
    fc.assert(
      fc.property(texts, fc.nat(), fc.constantFrom(...Array.from(',]}["x')), (text, place, slip) => {
        const characters = Array.from(text);
        const spoilt = characters.with(place % characters.length, slip).join('');
        const file = new LongJson(Buffer.from(spoilt), RUN_BYTES);
        const message = catchMessage(() => file.read()).replace(/(?<= at position )\d+$/, (offset) =>
          String(file.readBefore(Number(offset)).length),
        );
        expect(message).toBe(catchMessage(() => parse(spoilt)));
      }),
    );
  });

  it('keeps a long string out of its outline, unless that is a key', () => {
    const text = JSON.stringify({ 'a long key': 'a long "value"' });
    const file = new LongJson(Buffer.from(text), RUN_BYTES);
    expect(file.outline).toMatch(/^\{"a long key":"[\w-]+"\}$/);
    expect(stringify(file.read())).toBe(text);
  });

  it('keeps the elements of its arrays out of its outline, and a sample has the first of them', () => {
    const numbers = Array.from({ length: 1000 }, (_, at) => 1000 + at);
    const file = new LongJson(Buffer.from(JSON.stringify({ numbers })), 2495, 100);
    expect(file.outline).toMatch(/^\{"numbers":\["[\w-]+","[\w-]+"\]\}$/);
    expect(stringify(file.read())).toBe(JSON.stringify({ numbers: numbers.slice(0, 500) }));
  });
});
