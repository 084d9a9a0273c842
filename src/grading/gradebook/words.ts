/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

/** `Ștefan O'Neill` as `stefan oneill`. */
export const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '')
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN[letter]!);

/** Without accents, capitals and punctuation, and without the leading zeros that a spreadsheet drops. */
export const splitWords = (text: string): string[] =>
  (plain(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map((word) => word.replace(/^0+(?=\d+$)/, ''));

/** Whether one name has only words of the other, as `Ana` and `Ana Maria Pop` do beside `Ana Pop`. */
export function isOneWithinOther(one: string, other: string): boolean {
  const [few, many] = [splitWords(one), splitWords(other)].sort((a, b) => a.length - b.length);
  return few!.length > 0 && few!.every((word) => many!.includes(word));
}

/** `Pop, Ștefan` as `pop stefan`. */
export const folded = (text: string): string => splitWords(text).join(' ');
