import fs from 'node:fs';

const data = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const stock = new Map(data.books.map((book) => [book.id, book.copies]));
const cards = new Map(data.members.map((member) => [member.name, { limit: member.limit, held: [] }]));

function answer({ op, day, member, book }) {
  const card = cards.get(member);
  if (op === 'lend') {
    if (card.held.length > card.limit) return { error: 'Too many loans.' };
    if (stock.get(book) === 0) return { error: 'No copy is left.' };
    stock.set(book, stock.get(book) - 1);
    card.held.push({ book, since: day });
    return { due: day + 14 };
  }
  if (op === 'return') {
    const loan = card.held.find((one) => one.book === book);
    if (!loan) return { error: 'No such loan.' };
    card.held = card.held.filter((one) => one !== loan);
    stock.set(book, stock.get(book) + 1);
    return { fine: Math.max(0, day - loan.since - 14) * 2 };
  }
  const there = data.books.filter(({ id }) => stock.get(id) > 0);
  return { titles: there.map(({ title }) => title).sort() };
}

fs.writeFileSync(
  process.argv[3],
  JSON.stringify(data.commands.map((one) => ({ op: one.op, day: one.day, ...answer(one) }))),
);
