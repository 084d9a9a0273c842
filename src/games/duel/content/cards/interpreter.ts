import type { Rules } from '../../rules.ts';
import type { Monster, Stat } from '../monsters.ts';
import { MAX_NUMBER } from '../source-file.ts';
import {
  KNOWN_STRINGS,
  type Card,
  type Code,
  type Formula,
  type Instruction,
  type Operator,
  type Query,
  type CastSide,
} from './syntax.ts';

export type FizzleReason = 'division' | 'overflow' | 'budget';

/** The slot of a cast, and each side's monster in it. */
export interface CastTargets extends Readonly<Record<CastSide, Monster>> {
  readonly slot: number;
}

export interface StatChange {
  readonly side: CastSide;
  readonly stat: Stat;
  readonly from: number;
  readonly to: number;
}

/** What a cast did. After a fault it has changed nothing. */
export interface CastResult {
  readonly changes: readonly StatChange[];
  readonly fault: FizzleReason | undefined;
}

class Fizzle extends Error {
  constructor(readonly fault: FizzleReason) {
    super(fault);
  }
}

// Made once, since an error's stack trace costs far more than most casts.
const DIVISION = new Fizzle('division');
const OVERFLOW = new Fizzle('overflow');
const BUDGET = new Fizzle('budget');

function checkBounds(result: number): number {
  if (Math.abs(result) > MAX_NUMBER) throw OVERFLOW;
  return result;
}

function checkDivisor(value: number): number {
  if (value === 0) throw DIVISION;
  return value;
}

const OPERATIONS: Record<Exclude<Operator, '&&' | '||'>, (left: number, right: number) => number> = {
  '+': (left, right) => checkBounds(left + right),
  '-': (left, right) => checkBounds(left - right),
  '*': (left, right) => checkBounds(left * right),
  '/': (left, right) => checkBounds(left / checkDivisor(right)),
  '//': (left, right) => checkBounds(Math.trunc(left / checkDivisor(right))),
  '%': (left, right) => left % checkDivisor(right),
  '==': (left, right) => Number(left === right),
  '!=': (left, right) => Number(left !== right),
  '<': (left, right) => Number(left < right),
  '<=': (left, right) => Number(left <= right),
  '>': (left, right) => Number(left > right),
  '>=': (left, right) => Number(left >= right),
};

const NO_VARIABLES: number[] = [];

class Interpreter {
  readonly changes: StatChange[] = [];
  private readonly variables: number[];
  private steps = 0;

  constructor(
    card: Card,
    private readonly targets: CastTargets,
    private readonly rules: Rules,
  ) {
    this.variables = card.variables === 0 ? NO_VARIABLES : new Array<number>(card.variables).fill(0);
  }

  run(code: Code): void {
    for (const instruction of code) this.execute(instruction);
  }

  private execute(instruction: Instruction): void {
    switch (instruction.op) {
      case 'assign': {
        const value = this.step(instruction.value);
        this.variables[instruction.index] = instruction.whole ? Math.trunc(value) : value;
        break;
      }
      case 'effect':
        this.add(instruction.side, instruction.stat, instruction.sign * this.step(instruction.amount));
        break;
      case 'if':
        this.run(this.step(instruction.condition) ? instruction.body : instruction.otherwise);
        break;
      case 'while':
        while (this.step(instruction.condition)) this.run(instruction.body);
    }
  }

  /** Each thing that costs a step evaluates exactly one formula. */
  private step(formula: Formula): number {
    if (++this.steps > this.rules.step_budget) throw BUDGET;
    return this.evaluate(formula);
  }

  private evaluate(formula: Formula): number {
    switch (formula.op) {
      case 'constant':
        return formula.value;
      case 'variable':
        return this.variables[formula.index]!;
      case 'slot':
        return this.targets.slot;
      case 'query':
        return this.ask(formula.query, this.targets[formula.side]);
      case '&&':
        return this.evaluate(formula.left) && this.evaluate(formula.right);
      case '||':
        return this.evaluate(formula.left) || this.evaluate(formula.right);
      default:
        return OPERATIONS[formula.op](this.evaluate(formula.left), this.evaluate(formula.right));
    }
  }

  private ask(query: Query, monster: Monster): number {
    switch (query) {
      case 'GetHP':
        return monster.hp;
      case 'GetMaxHP':
        return monster.template.hp;
      case 'GetATK':
        return monster.atk;
      case 'GetDEF':
        return monster.def;
      case 'GetType':
        return KNOWN_STRINGS.indexOf(monster.template.element);
    }
  }

  private add(side: CastSide, stat: Stat, amount: number): void {
    const monster = this.targets[side];
    if (monster.hp === 0) return;
    const { heal_cap, stat_max } = this.rules;
    const from = monster[stat];
    const ceiling = stat === 'hp' && heal_cap ? monster.template.hp : stat_max;
    const to = Math.min(Math.max(0, from + Math.trunc(amount)), ceiling);
    monster[stat] = to;
    this.changes.push({ side, stat, from, to });
  }
}

/** Runs a card on its targets, all or nothing. */
export function runCard(card: Card, targets: CastTargets, rules: Rules): CastResult {
  const interpreter = new Interpreter(card, targets, rules);
  try {
    interpreter.run(card.code);
    return { changes: interpreter.changes, fault: undefined };
  } catch (error) {
    if (!(error instanceof Fizzle)) throw error;
    for (const { side, stat, from } of interpreter.changes.reverse()) targets[side][stat] = from;
    return { changes: [], fault: error.fault };
  }
}
