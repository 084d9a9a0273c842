import {
  getDefault,
  fraction,
  whole,
  type NumberRule,
  type RuleValues,
} from '../../../../core/rule-table.ts';
import { printable } from '../../../../reports/printable.ts';
import { UniqueNames } from '../key-names.ts';
import { MAX_NUMBER } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { ANY_SLOT } from './card.ts';
import type { Headers } from './headers.ts';
import type { Token } from './lexer.ts';

/** How much of a number's statement its description shows on each side. */
const CONTEXT = 40;

/** The statement around a number, with the number in brackets. */
function quoteStatement({ text }: SourceFile, number: Token): string {
  const end = number.at + number.text.length;
  const before = text
    .slice(Math.max(0, number.at - CONTEXT), number.at)
    .split(/[;{}\n]/)
    .at(-1)!;
  const after = text.slice(end, end + CONTEXT).split(/[;{}\n]/, 1)[0]!;
  return printable(`${before}[${number.text}]${after}`.trim());
}

/** Makes a rule of each number in one card's text, and gives its value under the rules in force. */
export class CardNumbers {
  readonly rules: Record<string, NumberRule> = {};
  private readonly names = new UniqueNames();

  constructor(
    private readonly source: SourceFile,
    private readonly card: { readonly id: string; readonly name: string },
    private readonly values: RuleValues,
  ) {}

  headers(written: Headers): Headers {
    const { name } = this.card;
    const slots = { min: ANY_SLOT, max: MAX_NUMBER };
    return {
      ...written,
      price: this.add(
        'price',
        whole(written.price, `The price of ${name}, a label that its code can read`, { max: MAX_NUMBER }),
      ),
      position: this.add(
        'position',
        whole(written.position, `The slot on which ${name} acts; ${ANY_SLOT}: the caster chooses`, slots),
      ),
    };
  }

  /** A number of the code. `statement` names its key. It may be a fraction if it is written as one. */
  literal(number: Token, statement: string): number {
    const description = `In ${this.card.name}: ${quoteStatement(this.source, number)}`;
    const make = number.text.includes('.') ? fraction : whole;
    return this.add(statement, make(Number(number.text), description, { max: MAX_NUMBER }));
  }

  private add(name: string, rule: NumberRule): number {
    const key = `${this.card.id}.${this.names.take(name.toLowerCase())}`;
    this.rules[key] = rule;
    return Number(this.values[key] ?? getDefault(rule));
  }
}
