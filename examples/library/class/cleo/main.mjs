import { readFile, writeFile } from 'node:fs/promises';

class Desk {
  dueDays = {};

  constructor({ books, members }) {
    this.books = Object.fromEntries(books.map((book) => [book.id, book]));
    this.room = Object.fromEntries(members.map(({ name, limit }) => [name, limit]));
  }

  lend(day, member, id) {
    if (this.room[member] === 0) return { error: 'Too many loans.' };
    if (this.books[id].copies === 0) return { error: 'No copy is left.' };
    this.room[member]--;
    this.books[id].copies--;
    (this.dueDays[`${member} ${id}`] ??= []).push(day + 14);
    return { due: day + 14 };
  }

  return(day, member, id) {
    const due = this.dueDays[`${member} ${id}`].shift();
    if (due === undefined) return { error: 'No such loan.' };
    this.room[member]++;
    this.books[id].copies++;
    return { fine: day > due ? 2 * (day - due) : 0 };
  }

  shelf() {
    return {
      titles: Object.values(this.books)
        .flatMap(({ title, copies }) => (copies > 0 ? title : []))
        .sort(),
    };
  }
}

const input = JSON.parse(await readFile(process.argv[2], 'utf8'));
const desk = new Desk(input);
const output = input.commands.map(({ op, day, member, book }) => ({
  op,
  day,
  ...desk[op](day, member, book),
}));
await writeFile(process.argv[3], JSON.stringify(output));
