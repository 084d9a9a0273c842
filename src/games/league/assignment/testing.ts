import { parse } from '../testing.ts';

/** An input on one line, with `/` for each line end. */
export const script = (lines: string) => parse(lines.replaceAll('/', '\n'));
