import { stripVTControlCharacters } from 'node:util';

const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Cs}|\p{Noncharacter_Code_Point}/gu;

/** Users' text without the colour codes and control characters that would steer a terminal or break XML. */
export const printable = (text: string): string =>
  stripVTControlCharacters(text).replaceAll('\r\n', '\n').replace(UNPRINTABLE, '\ufffd');
