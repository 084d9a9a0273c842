import { loadInput } from '../input/loader.ts';

/** An input on one line, with `/` for each line end. */
export const script = (lines: string) => loadInput({ name: 'test.in', text: lines.replaceAll('/', '\n') });
