// Prints a large stage 2 League input: node make-scenario.mjs <side> <heroes> <rounds> <angels a round>
const [side, heroes, rounds, angels] = process.argv.slice(2).map(Number);
const KINDS =
  'DamageAngel DarkAngel Dracula GoodBoy LevelUpAngel LifeGiver SmallAngel Spawner TheDoomer XPAngel'.split(
    ' ',
  );

let state = 1;
function draw(n) {
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), 1 | state);
  t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
  return Math.floor((((t ^ (t >>> 14)) >>> 0) / 2 ** 32) * n);
}
const pick = (from) => from[draw(from.length)];
const list = (n, make) => Array.from({ length: n }, make);
const margin = Math.min(side >> 2, 120); // keeps random walks on the map
const inner = () => margin + draw(side - 2 * margin);

const lines = [
  `${side} ${side}`,
  ...list(side, () => list(side, () => pick('LVDW')).join('')),
  heroes,
  ...list(heroes, () => `${pick('KPRW')} ${inner()} ${inner()}`),
  rounds,
  ...list(rounds, () => list(heroes, () => pick('UDLR_')).join('')),
  ...list(rounds, () => [angels, ...list(angels, () => `${pick(KINDS)},${inner()},${inner()}`)].join(' ')),
];
process.stdout.write(lines.join('\n') + '\n');
