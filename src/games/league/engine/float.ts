// The reference outputs were computed with Java floats; doubles round some hits the other way.

export const float = Math.fround;
export const times = (a: number, b: number): number => Math.fround(a * b);
export const plus = (a: number, b: number): number => Math.fround(a + b);

/** Halves go up, as in Java's `Math.round`. */
export const round = (value: number): number => Math.floor(value + 0.5);

export const div = (dividend: number, divisor: number): number => Math.trunc(dividend / divisor);
