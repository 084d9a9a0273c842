import { stripVTControlCharacters } from 'node:util';

const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Cs}|\p{Noncharacter_Code_Point}/gu;

/** Users' text without the colour codes and control characters that would steer a terminal or break XML. */
export const printable = (text: string): string =>
  stripVTControlCharacters(text).replaceAll('\r\n', '\n').replace(UNPRINTABLE, '\ufffd');

/** Includes combining accents, since a letter followed by one looks the same as the single accented letter. */
const INVISIBLE = /(?![ \t])[\p{Z}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]|(?<=[a-z])\p{M}/giu;
const NAMES: Partial<Record<string, string>> = { '\r': 'CR', '\x1b': 'ESC' };

/** Spells out a line's invisible characters, as in `<U+00A0>`, so that different lines never look the same. */
export const visible = (line: string): string =>
  printable(
    line.replace(INVISIBLE, (hidden) => {
      const code = hidden.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
      return `<${NAMES[hidden] ?? `U+${code}`}>`;
    }),
  );
