import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyInput, rulebook } from '../testing.ts';
import { recordGame, recordResult } from './result.ts';
import { writeReport } from './writer.ts';

it('records in one play what the data and the text take one each for', () => {
  const book = rulebook();
  fc.assert(
    fc.property(anyInput, fc.boolean(), (input, explain) => {
      expect(recordGame(input, book, explain)).toEqual({
        ...recordResult(input, book, explain),
        text: writeReport(input, book, explain),
      });
    }),
  );
});
