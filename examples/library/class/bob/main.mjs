import fs from 'node:fs';

const library = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const results = [];
let out = [];

for (const command of library.commands) {
  const result = { op: command.op, day: command.day };
  const book = library.books.find((one) => one.id === command.book);
  const mine = out.filter((loan) => loan.who === command.member);
  if (command.op === 'shelf') {
    result.titles = library.books.filter((one) => one.copies > 0).map((one) => one.title);
    result.titles.sort();
  } else if (command.op === 'return') {
    const loan = mine.find((one) => one.book === book);
    if (loan === undefined) continue;
    out = out.filter((one) => one !== loan);
    book.copies++;
    result.fine = command.day > loan.due ? command.day - loan.due : 0;
  } else if (mine.length >= library.members.find((one) => one.name === command.member).limit) {
    result.error = 'Too many loans.';
  } else if (book.copies === 0) {
    result.error = 'No copy is left.';
  } else {
    book.copies--;
    result.due = command.day + 14;
    out.push({ who: command.member, book, due: result.due });
  }
  results.push(result);
}
fs.writeFileSync(process.argv[3], JSON.stringify(results));
