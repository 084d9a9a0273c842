// The baseline for speed ratios: node baseline.cjs <input>
// Reads a League input, moves every hero every round and counts shared cells. No checks, fights, angels or report.
const lines = require('node:fs').readFileSync(process.argv[2], 'latin1').split('\n');
const [rows, cols] = lines[0].split(' ').map(Number);
const heroes = Number(lines[rows + 1]);
const cells = Int32Array.from(lines.slice(rows + 2, rows + 2 + heroes), (line) => {
  const [, row, col] = line.split(' ');
  return Number(row) * cols + Number(col);
});
const roundsAt = rows + 2 + heroes;

const steps = new Int32Array(128);
for (const [letter, step] of Object.entries({ U: -cols, D: cols, L: -1, R: 1 }))
  steps[letter.charCodeAt(0)] = step;
const lastVisited = new Int32Array(rows * cols);
let meetings = 0;

function play(moves, round) {
  for (let id = 0; id < heroes; id++) {
    const cell = (cells[id] += steps[moves.charCodeAt(id)]);
    if (lastVisited[cell] === round) meetings++;
    lastVisited[cell] = round;
  }
}
for (let round = 1; round <= Number(lines[roundsAt]); round++) play(lines[roundsAt + round], round);
console.log(meetings);
