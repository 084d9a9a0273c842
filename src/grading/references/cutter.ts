import { MEBIBYTE } from '../../core/files.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { isArray, isObject, readJson } from '../suite/json.ts';
import type { Cuttable } from './cuttable.ts';
import { learnRules, type InputRules } from './input-rules.ts';
import { cutByStructure } from './json-cuts.ts';
import { cutByLines } from './line-cuts.ts';

/** Every cut that is offered costs time in proportion to the input. */
const LARGEST_INPUT = MEBIBYTE;
const MOST_BYTES_LEARNT = 4 * MEBIBYTE;

/** Undefined for any text but a JSON array or object. */
function readStructure(text: string): unknown {
  const data = unlessRefused(() => readJson('', Buffer.from(text)));
  return isArray(data) || isObject(data) ? data : undefined;
}

/** Knows the safe ways to cut the inputs of one suite. */
export class Cutter {
  private readonly learnt = new Set<string>();
  private readonly rules: InputRules | undefined;

  /** Fewer inputs can only give more rules, so those of a large suite are learnt from its first few megabytes. */
  constructor(
    inputs: readonly string[],
    private readonly hasValidator: boolean,
  ) {
    let bytes = 0;
    for (const text of inputs.toSorted((a, b) => a.length - b.length))
      if (text.length <= LARGEST_INPUT && (bytes += text.length) <= MOST_BYTES_LEARNT) this.learnt.add(text);
    this.rules = learnRules(given(...[...this.learnt].map(readStructure)));
  }

  /** Undefined if no cut of an input is safe. */
  open(text: string): Cuttable | undefined {
    if (text.length > LARGEST_INPUT) return undefined;
    const data = readStructure(text);
    if (data === undefined) return this.hasValidator ? cutByLines(text) : undefined;
    const rules = this.learnt.has(text)
      ? this.rules
      : learnRules([...this.learnt, text].flatMap((one) => given(readStructure(one))));
    return rules && cutByStructure(text, data, rules);
  }
}
