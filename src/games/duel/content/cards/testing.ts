import fc from 'fast-check';
import type { Monster, Stat } from '../monsters.ts';

/** The world of a model of the language, which shares no code with the interpreter. A fault is a `RangeError`. */
export interface World {
  readonly sides: Readonly<Record<number, Monster>>;
  readonly variables: Map<string, unknown>;
  stepsLeft: number;
}

/** A generated piece of a card: its text, and what it means. `rank` is how tightly its outer operator binds. */
export interface Piece<Value> {
  readonly text: string;
  readonly rank: number;
  readonly run: (world: World) => Value;
}

const [LOGIC, COMPARISON, SUM, PRODUCT, ATOM] = [1, 2, 3, 4, 5];

function fault(name: string): never {
  throw new RangeError(name);
}

const ARITHMETIC: [string, number, (left: number, right: number) => number][] = [
  ['+', SUM, (left, right) => left + right],
  ['-', SUM, (left, right) => left - right],
  ['*', PRODUCT, (left, right) => left * right],
  ['/', PRODUCT, (left, right) => left / (right || fault('division'))],
  ['//', PRODUCT, (left, right) => Math.trunc(left / (right || fault('division')))],
  ['%', PRODUCT, (left, right) => left % (right || fault('division'))],
];
const ORDERS: [string, (left: number, right: number) => boolean][] = [
  ['<', (left, right) => left < right],
  ['<=', (left, right) => left <= right],
  ['>', (left, right) => left > right],
  ['>=', (left, right) => left >= right],
];

const atom = <Value>(text: string, run: (world: World) => Value): Piece<Value> => ({ text, rank: ATOM, run });
const literal = <Value>(text: string, value: Value) => atom(text, () => value);
const variable = <Value>(name: string, start: Value) =>
  atom(name, ({ variables }) => (variables.get(name) ?? start) as Value);

/** Brackets go only where the grammar needs them, so that the parser's precedence is put to the test. */
const bound = ({ text, rank }: Piece<unknown>, least: number) => (rank < least ? `(${text})` : text);
const infix = <Value>(
  left: Piece<unknown>,
  operator: string,
  right: Piece<unknown>,
  rank: number,
  run: (world: World) => Value,
): Piece<Value> => ({
  text: `${bound(left, rank === COMPARISON ? SUM : rank)} ${operator} ${bound(right, rank + 1)}`,
  rank,
  run,
});

function step<Value>(piece: Piece<Value>, world: World): Value {
  if (world.stepsLeft-- === 0) fault('budget');
  return piece.run(world);
}

const side = fc.constantFrom(1, 2);
const stat = fc.constantFrom<Stat>('hp', 'atk', 'def');

const numbers: fc.Memo<Piece<number>> = fc.memo((depth) => {
  const leaves = [
    fc
      .oneof(fc.nat(60), fc.constantFrom(0, 0.5, 2.75, 40_000, 1e9))
      .map((value) => literal(String(value), value)),
    fc.constantFrom(variable('whole', 0), variable('toString', 0)),
    fc
      .tuple(stat, side)
      .map(([name, at]) => atom(`$Get${name.toUpperCase()}(${at})`, ({ sides }) => sides[at]![name])),
  ];
  if (depth <= 1) return fc.oneof(...leaves);
  const arithmetic = fc
    .tuple(numbers(), fc.constantFrom(...ARITHMETIC), numbers())
    .map(([left, [operator, rank, apply], right]) =>
      infix(left, operator, right, rank, (world) => {
        const result = apply(left.run(world), right.run(world));
        return Math.abs(result) > 1e9 ? fault('overflow') : result;
      }),
    );
  const negation = numbers().map((inner) => atom(`-${bound(inner, ATOM)}`, (world) => -inner.run(world)));
  return fc.oneof(...leaves, negation, { arbitrary: arithmetic, weight: 3 });
});

const strings = fc.oneof(
  fc.constantFrom('', 'Fire', 'Dark', 'a;b').map((text) => literal(`'${text}'`, text)),
  fc.constant(variable('texto', '')),
  side.map((at) => atom<string>(`$GetType(${at})`, ({ sides }) => sides[at]!.template.element)),
);

const equality = <Value>(operands: fc.Arbitrary<Piece<Value>>) =>
  fc
    .tuple(operands, fc.boolean(), operands)
    .map(([left, equal, right]) =>
      infix(
        left,
        equal ? '==' : '!=',
        right,
        COMPARISON,
        (world) => (left.run(world) === right.run(world)) === equal,
      ),
    );

const bools: fc.Memo<Piece<boolean>> = fc.memo((depth) => {
  const leaves = [
    fc.constantFrom(literal('True', true), literal('False', false), variable('señal', false)),
    fc
      .tuple(numbers(3), fc.constantFrom(...ORDERS), numbers(3))
      .map(([left, [operator, apply], right]) =>
        infix(left, operator, right, COMPARISON, (world) => apply(left.run(world), right.run(world))),
      ),
    equality(numbers(2)),
    equality(strings),
  ];
  if (depth <= 1) return fc.oneof(...leaves);
  const logic = fc
    .tuple(bools(), fc.boolean(), bools())
    .map(([left, both, right]) =>
      infix(left, both ? '&&' : '||', right, LOGIC, (world) =>
        left.run(world) === both ? right.run(world) : !both,
      ),
    );
  const negation = bools().map((inner) => atom(`!${bound(inner, ATOM)}`, (world) => !inner.run(world)));
  return fc.oneof(...leaves, negation, equality(bools()), { arbitrary: logic, weight: 3 });
});

const assignment = <Value>(
  name: string,
  values: fc.Arbitrary<Piece<Value>>,
  store = (value: Value) => value,
) =>
  values.map((value) =>
    atom<unknown>(`${name} = ${value.text}`, (world) => world.variables.set(name, store(step(value, world)))),
  );

const effect = fc.tuple(fc.boolean(), stat, side, numbers(4)).map(([up, name, at, amount]) =>
  atom<unknown>(`$${up ? 'In' : 'De'}crement${name.toUpperCase()}(${at}, ${amount.text})`, (world) => {
    const [target, change] = [world.sides[at]!, Math.trunc(step(amount, world))];
    const sum = up ? target[name] + change : target[name] - change;
    if (target.hp > 0) target[name] = Math.max(0, Math.min(sum, name === 'hp' ? 100 : 9999));
  }),
);

const blocks: fc.Memo<Piece<unknown>> = fc.memo((depth) => {
  const simple = [
    ...[
      effect,
      effect,
      effect,
      assignment('whole', numbers(4), Math.trunc),
      assignment('toString', numbers(4)),
    ],
    ...[assignment('señal', bools(3)), assignment('texto', strings)],
  ];
  const compound = () => [
    fc
      .tuple(bools(3), blocks(), blocks())
      .map(([test, body, otherwise]) =>
        atom(`if (${test.text}) {${body.text}} else {${otherwise.text}}`, (world) =>
          (step(test, world) ? body : otherwise).run(world),
        ),
      ),
    fc.tuple(bools(2), blocks()).map(([test, body]) =>
      atom<unknown>(`while (${test.text}) [< again >] {${body.text}}`, (world) => {
        while (step(test, world)) body.run(world);
      }),
    ),
  ];
  return fc
    .array(fc.oneof(...simple, ...(depth > 1 ? compound() : [])), { maxLength: 5 })
    .map((statements) =>
      atom<unknown>(statements.map(({ text }) => text).join(';\n'), (world) =>
        statements.forEach(({ run }) => run(world)),
      ),
    );
});

/** The code of a valid card. */
export const programs = blocks(3).map((body) => ({
  ...body,
  text: `int whole; float toString; bool señal; string texto;\n${body.text}`,
}));
