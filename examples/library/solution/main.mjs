import { readFileSync, writeFileSync } from 'node:fs';

const [input, output] = process.argv.slice(2);
const { books, members, commands } = JSON.parse(readFileSync(input, 'utf8'));
const loans = [];

const countLeft = ({ id, copies }) => copies - loans.filter((loan) => loan.book === id).length;

const OPERATIONS = {
  lend({ day, member, book }) {
    const { limit } = members.find(({ name }) => name === member);
    if (loans.filter((loan) => loan.member === member).length >= limit) return { error: 'Too many loans.' };
    if (countLeft(books.find(({ id }) => id === book)) === 0) return { error: 'No copy is left.' };
    loans.push({ member, book, due: day + 14 });
    return { due: day + 14 };
  },
  return({ day, member, book }) {
    const at = loans.findIndex((loan) => loan.member === member && loan.book === book);
    if (at === -1) return { error: 'No such loan.' };
    const [{ due }] = loans.splice(at, 1);
    return { fine: 2 * Math.max(0, day - due) };
  },
  shelf() {
    const titles = books.filter((book) => countLeft(book) > 0).map(({ title }) => title);
    return { titles: titles.sort() };
  },
};

const answers = commands.map((command) => ({
  op: command.op,
  day: command.day,
  ...OPERATIONS[command.op](command),
}));
writeFileSync(output, `${JSON.stringify(answers, null, 2)}\n`);
