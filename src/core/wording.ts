import { closestMatch } from 'leven';

const LONGEST_QUOTE = 40;
const MOST_CHOICES_LISTED = 12;
const MOST_NAMES_LISTED = 5;

/** Users' text inside a message: short, and with what cannot be seen spelled out. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  const spell = (hidden: string): string => `\\u{${hidden.codePointAt(0)!.toString(16)}}`;
  return `"${short.replace(/\p{C}/gu, spell)}"`;
}

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** `end_reasons` as `end reasons`. */
export const toWords = (name: string): string => name.replaceAll('_', ' ');

export const toTitle = (name: string): string => capitalised(toWords(name));

/** `1234567` as `1,234,567`, whatever the machine's locale. */
export const grouped = (number: number): string =>
  String(number).replace(/(?<=^-?\d+)(?=(\d{3})+(\.|$))/g, ',');

/** `1 hero`, `2 heroes`. */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** `a, b or c`. */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'or'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)!}`;
}

/** `a, b, c, d, e and 3 more`. */
export function listFirst(names: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const more = names.length - MOST_NAMES_LISTED;
  return listed(
    more > 0 ? [...names.slice(0, MOST_NAMES_LISTED), `${grouped(more)} more`] : names,
    conjunction,
  );
}

export function nearMiss(word: string, choices: readonly string[]): string | undefined {
  const lowered = choices.map((choice) => choice.toLowerCase());
  const maxDistance = Math.min(Math.floor((word.length + 1) / 3), 4);
  const match = closestMatch(word.toLowerCase(), lowered, { maxDistance });
  return match === undefined ? undefined : choices[lowered.indexOf(match)];
}

/** Refuses a name, with a near miss, or else the choices, or else a hint on where to find them. */
export function unknown(what: string, word: string, choices: readonly string[], hint?: string): string {
  const refusal = `unknown ${what} ${quote(word)}`;
  const near = nearMiss(word, choices);
  if (near !== undefined) return `${refusal}; did you mean "${near}"?`;
  if (choices.length > 0 && choices.length <= MOST_CHOICES_LISTED)
    return `${refusal}; expected ${listed(choices)}`;
  return hint === undefined ? refusal : `${refusal}; ${hint}`;
}
