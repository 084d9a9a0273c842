const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** The one spelling of a number's value, with every digit kept. NaN, Infinity and all other words have none. */
function canonical(word: string): string | undefined {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMBER.exec(word) ?? [];
  if (whole === undefined) return undefined;
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first === -1) return '0';
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return `${sign === '-' ? '-' : ''}.${digits.slice(first, end)}e${Number(exponent) + whole.length - first}`;
}

/** Whether both words are numbers, whose absolute or relative difference is at most the tolerance. */
export function numbersAgree(expected: string, actual: string, tolerance: number): boolean {
  const [wanted, got] = [canonical(expected), canonical(actual)];
  if (wanted === undefined || got === undefined) return false;
  if (wanted === got) return true;
  const error = Math.abs(Number(got) - Number(wanted)) / Math.max(1, Math.abs(Number(wanted)));
  // In binary fractions, 1.1 is a little more than 0.1 from 1.
  return tolerance > 0 && error <= tolerance + Number.EPSILON;
}
