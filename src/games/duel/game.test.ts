import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'simple-statistics';
import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../core/rule-table.ts';
import { sim, workspace } from '../../testing/command.ts';
import { memoryHost } from '../../testing/host.ts';
import { samplerOf } from '../../testing/sampling.ts';
import { sharedCases } from '../../testing/shared-cases.ts';
import { checkContract, playJson, playText } from '../../turns/testing.ts';
import { MAGIC_FILE, MONSTER_FILE } from './content/side-files.ts';
import { duel } from './game.ts';
import type { DuelDetails } from './report.ts';
import { cardText, loadDeck, readMonsters } from './testing.ts';

const GREEDY_SEATS = 'seats: [{ bot: greedy }, { bot: greedy }]';

const WILD_CARDS = [
  cardText('$DecrementHP(1, 60); $DecrementHP(2, 60)', '__proto__'),
  cardText('while (True) { $IncrementDEF(1, 1) }', 'constructor'),
  cardText('$IncrementATK(2, 10 / (position - 1))', 'Gamble'),
  cardText('', 'Idle'),
].join('');

describe('the contract', () => {
  it.each<RuleValues>([
    { reverse_attack: 1, use_elements: 1, heal_cap: 0, bot_by_hp: 1, defense_max: 70 },
    { monsters_per_player: 1, public_monsters: 1, magics_offered: 0, shop_cap: 0, turn_cap: 1 },
    { monsters_per_player: 30, magics_offered: 100, start_coins: 0, turn_cap: 20 },
  ])('holds with %j', (rules) => checkContract(duel, { rules, games: 1 }));

  it('holds with cards that fizzle, choose their slot and kill their caster', () => {
    const files = { cards: WILD_CARDS, monsters: 'Only - one - only.png' };
    checkContract(duel, { options: { magics: 'cards', monsters: 'monsters' }, files, games: 2 });
  });
});

it('between naive bots reaches the turn cap about 7 times in 100, and otherwise takes about 34 turns', () => {
  const games = Array.from({ length: 600 }, (_, seed) =>
    playJson(duel, `game: duel\nseed: ${seed}\nseats: [{ bot: naive }, { bot: naive }]`),
  );
  const decided = games
    .filter(({ end }) => end === 'knockout')
    .map(({ details }) => (details as DuelDetails).turns);
  expect(1 - decided.length / games.length).toSatisfy((share: number) => share > 0.04 && share < 0.1);
  expect(median(decided)).toSatisfy((turns: number) => Math.abs(turns - 34) <= 2);
});

describe('a stall behind a DEF that no ATK can pass', () => {
  const measureDraws = (bot: string, games: number, rules: RuleValues) =>
    samplerOf(duel, { bots: [bot] }, rules).means(1, games)['rates/draw/rate'];

  it.each([
    ['greedy', 40],
    ['search:8', 4],
  ])('draws the games of two %s bots, until min_damage outruns the healing', (bot, games) => {
    expect(measureDraws(bot, games, {})).toBeGreaterThan(0.7);
    // Amber Draught heals 50 HP on three turns in seven.
    expect(measureDraws(bot, games, { min_damage: 30 })).toBeLessThan(0.3);
  });
});

it('shows the vault to a script that stops before the battle', () => {
  const text = playText(duel, 'game: duel\nrules: { price_max: 1 }\nseats: [{ moves: [buy 0] }, {}]');
  expect(text).toMatch(/\npublic +6 +Brass Mantis +1 +5\d +[23]\d +\w+\nmarket +0 +Hollow Stag/);
  expect(text).toContain('The vault holds 49 coins.');
});

describe('inspecting', () => {
  const inspect = (kind: typeof MAGIC_FILE, text: string) =>
    kind.inspect({ name: 'file', text }, memoryHost(), [{ key: 'public_monsters', value: 1 }]);

  it("shows each card's info, slot and targets", () => {
    const cards =
      cardText('position = 1; price = 5; $DecrementHP(2, $GetHP(1))', 'Both') + cardText('', 'Idle');
    expect(inspect(MAGIC_FILE, cards)).toMatch(
      /\nBoth +d +1 +own and enemy +5 +i\nIdle +d +any +- +0 +i\n\n2 cards\.\n$/,
    );
  });

  it("shows each monster's info, and the list that it starts in", () => {
    expect(inspect(MONSTER_FILE, 'A - a - a.png\nB - b - b.png')).toMatch(
      /\nA +a +public +a.png\nB +b +market +b.png\n\n2 monsters.* 100 HP.* ATK 50-59, DEF 25-39, price 1-7/,
    );
  });
});

it('stops a run at a bad card with exit code 2, the line and a caret', () => {
  const { sim } = workspace({
    'in/game.yaml': `game: duel\nmagics: cards.txt\n${GREEDY_SEATS}`,
    'in/cards.txt': cardText('if (3) { };'),
  });
  expect(sim('in/game.yaml')).toEqual({
    status: 2,
    stdout: '',
    stderr: `${join('in', 'cards.txt')}:2:5: a condition must be a bool, but this is a number\nif (3) { };\n    ^\n`,
  });
});

describe("the original's files", () => {
  it('hold 16 monsters, and 7 cards that do what the standard ones do', (test) => {
    const read = (name: string) => readFileSync(join(sharedCases(test, 'duel'), name), 'utf8');
    const workings = (text: string) =>
      loadDeck(text).map(({ price, position, code }) => ({ price, position, code }));
    expect(readMonsters(read('Monstruos.data'))).toHaveLength(16);
    expect(workings(read('Magics.txt'))).toEqual(workings(MAGIC_FILE.standard.text));
  });

  it('play with one warning, on stderr, at 29:16', (test) => {
    const [monsters, magics] = ['Monstruos.data', 'Magics.txt'].map((name) =>
      join(sharedCases(test, 'duel'), name),
    );
    const scenario = { game: 'duel', monsters, magics, seats: [{ bot: 'greedy' }, { bot: 'greedy' }] };
    const { status, stdout, stderr } = sim([
      workspace({ 'game.json': JSON.stringify(scenario) }).path('game.json'),
    ]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/\nEND /)]);
    expect(stderr).toMatch(/^warning: .*Magics\.txt:29:16: [^\n]*\n$/);
  });
});
