import { nearMiss, quote } from '../../../../core/wording.ts';
import type { SourceFile } from '../source-file.ts';
import { ANY_SLOT, type Card } from './card.ts';
import type { Token } from './lexer.ts';
import { HEADERS, type CardSyntax, type Header, type Statement } from './syntax.ts';

export type Headers = Pick<Card, Header>;
type HeaderStatement = Extract<Statement, { kind: 'header' }>;

/** The statement that sets a header. Any other that tries to is an error. */
export const findHeader = ({ body }: CardSyntax, header: Header): HeaderStatement | undefined =>
  body.find(
    (statement): statement is HeaderStatement => statement.kind === 'header' && statement.header === header,
  );

/** Headers are constants, so code may read one above the line that sets it. */
export const readHeaders = (card: CardSyntax): Headers => ({
  description: String(findHeader(card, 'description')?.value ?? ''),
  image: String(findHeader(card, 'image')?.value ?? ''),
  price: Number(findHeader(card, 'price')?.value ?? 0),
  position: Number(findHeader(card, 'position')?.value ?? ANY_SLOT),
});

export function checkHeader(source: SourceFile, card: CardSyntax, statement: HeaderStatement): void {
  const { header, at, value } = statement;
  if (!card.body.includes(statement))
    throw source.error(`the ${header} cannot be set inside "if" or "while"`, at);
  const first = findHeader(card, header)!;
  if (first !== statement)
    throw source.error(`the ${header} is already set on line ${source.lineAt(first.at)}`, at);
  if (header === 'position' && Number(value) < ANY_SLOT)
    throw source.error(`the position is a slot from 0, or ${ANY_SLOT} to let the caster choose`, at);
}

/** To the grammar, a misspelt header is an assignment to a variable that nothing reads. */
export function checkMissingHeaders(source: SourceFile, card: CardSyntax, unread: readonly Token[]): void {
  const headers = readHeaders(card);
  for (const header of HEADERS) {
    const slip = findHeader(card, header) ? undefined : unread.find(({ text }) => nearMiss(text, [header]));
    const hint = slip && `${quote(slip.text)} is a variable that is never read; did you mean "${header}"?`;
    const value = headers[header];
    if (typeof value === 'string' && value.trim() === '') {
      const advice = hint ?? `set one, as in ${header} = '...'`;
      throw source.error(`the card ${quote(card.name.text)} has no ${header}: ${advice}`, card.at);
    }
    if (slip && hint) source.warn(hint, slip.at);
  }
}
