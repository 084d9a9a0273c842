import { round } from './float.ts';

/** One line of a hit's arithmetic. */
export interface Step {
  readonly name: string;
  /** The rule, with each operand's name in braces: `round({base} x {land})`. */
  readonly formula: string;
  readonly operands: Readonly<Record<string, number>>;
  /** The value before rounding, where the step rounds. */
  readonly unrounded?: number | undefined;
  readonly result: number;
}

/** Keeps the arithmetic of one ability. Call it as `sheet?.note(...)`, so that it costs nothing when absent. */
export class Worksheet {
  readonly steps: Step[] = [];

  note(name: string, formula: string, operands: Step['operands'], result: number): void {
    this.steps.push({ name, formula, operands, result });
  }

  noteRounded(name: string, product: string, operands: Step['operands'], unrounded: number): void {
    this.steps.push({ name, formula: `round(${product})`, operands, unrounded, result: round(unrounded) });
  }
}
