import { nearMiss, quote } from '../../../../core/wording.ts';
import type { SourceFile } from '../source-file.ts';
import type { CardNumbers } from './card-numbers.ts';
import { KNOWN_STRINGS, type Formula } from './card.ts';
import type { Headers } from './headers.ts';
import type { Token } from './lexer.ts';
import { HEADERS, isOneOf, type DeclaredType, type Side } from './syntax.ts';

export type ValueType = 'number' | 'bool' | 'string';

export interface TypedFormula {
  readonly type: ValueType;
  readonly formula: Formula;
}

export interface Variable {
  readonly name: Token;
  readonly index: number;
  readonly type: ValueType;
  readonly whole: boolean;
  read: boolean;
}

/** All that one card's code has named so far. */
export class Scope {
  readonly variables = new Map<string, Variable>();
  readonly needs: Record<Side, boolean> = { own: false, enemy: false };
  /** What the keys of the numbers in the present statement are called. */
  statement = '';
  private readonly strings = new Map(KNOWN_STRINGS.map((text, index) => [text, index]));

  constructor(
    readonly source: SourceFile,
    private readonly headers: Headers,
    readonly numbers: CardNumbers,
  ) {}

  introduce(name: Token, declared: DeclaredType | ValueType): Variable {
    const { source, variables } = this;
    if (isOneOf(HEADERS, name.text))
      throw source.error(`"${name.text}" is a header, so no variable can have that name`, name.at);
    const earlier = variables.get(name.text);
    if (earlier)
      throw source.error(
        `${quote(name.text)} is already a variable, since line ${source.lineAt(earlier.name.at)}`,
        name.at,
      );
    const type = declared === 'int' || declared === 'float' ? 'number' : declared;
    const variable: Variable = { name, index: variables.size, type, whole: declared === 'int', read: false };
    variables.set(name.text, variable);
    return variable;
  }

  read({ text, at }: Token): TypedFormula {
    if (text === 'position') return { type: 'number', formula: { op: 'slot' } };
    if (isOneOf(HEADERS, text)) return this.constant(this.headers[text]);
    const variable = this.variables.get(text);
    if (!variable) {
      const known = [...this.variables.keys(), ...HEADERS, 'True', 'False'];
      const near = nearMiss(text, known);
      const advice = near ? `did you mean "${near}"?` : 'declare it or assign to it before it is read';
      throw this.source.error(`unknown variable ${quote(text)}; ${advice}`, at);
    }
    variable.read = true;
    return { type: variable.type, formula: { op: 'variable', index: variable.index } };
  }

  constant(value: number | boolean | string): TypedFormula {
    if (typeof value !== 'string')
      return {
        type: typeof value === 'number' ? 'number' : 'bool',
        formula: { op: 'constant', value: Number(value) },
      };
    if (!this.strings.has(value)) this.strings.set(value, this.strings.size);
    return { type: 'string', formula: { op: 'constant', value: this.strings.get(value)! } };
  }
}
