// The reference outputs were computed with Java floats; doubles round some hits the other way.

export const float = Math.fround;
export const times = (a: number, b: number): number => Math.fround(a * b);
export const plus = (a: number, b: number): number => Math.fround(a + b);

/** Halves go up, as in Java's `Math.round`. */
export const round = (value: number): number => Math.floor(value + 0.5);

export const div = (dividend: number, divisor: number): number => Math.trunc(dividend / divisor);

/** One line of a hit's arithmetic. */
export interface WorksheetStep {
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
  readonly steps: WorksheetStep[] = [];

  note(name: string, formula: string, operands: WorksheetStep['operands'], result: number): void {
    this.steps.push({ name, formula, operands, result });
  }

  noteRounded(name: string, product: string, operands: WorksheetStep['operands'], unrounded: number): void {
    this.steps.push({ name, formula: `round(${product})`, operands, unrounded, result: round(unrounded) });
  }
}
