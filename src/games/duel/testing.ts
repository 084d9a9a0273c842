import { InputError } from '../../core/input-error.ts';
import { Random } from '../../core/random.ts';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { memoryHost } from '../../testing/host.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { loadMagics } from './content/load.ts';
import { loadMonsters, type Element, type Monster } from './content/monsters.ts';
import { SourceFile } from './content/source-file.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, beginTurn, start } from './engine/play.ts';
import { setUp } from './engine/state.ts';
import { parse, print } from './notation.ts';
import { RULES, type Rules } from './rules.ts';

export const rulesWith = (changes: Partial<Rules> = {}) => RULES.resolve(toSettings(changes));

/** A card whose code is line 2 of its file. */
export const cardText = (code: string, name = 'X') =>
  `Card '${name}' { description = 'd'; image = 'i';\n${code}\n};\n`;

export const loadDeck = (text: string, host = memoryHost()) =>
  loadMagics(new SourceFile({ name: 'cards.txt', text }, host), 3);

export const readMonsters = (text: string) =>
  loadMonsters(new SourceFile({ name: 'monsters.txt', text }, memoryHost()));

export function warningsOn(text: string) {
  const host = memoryHost();
  loadDeck(text, host);
  return host.warnings;
}

/** The message of the input error or the illegal move that an action throws. */
export function catchMessage(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError || error instanceof IllegalMove) return error.message;
    throw error;
  }
  throw new Error('nothing was refused');
}

/** An error's `line:column: reason`, without the file's name and the excerpt. */
export const catchFirstLine = (action: () => unknown) => /^\w+\.txt:(.*)/.exec(catchMessage(action))![1];
export const fileError = (text: string) => catchFirstLine(() => loadDeck(text));
export const codeError = (code: string) => fileError(cardText(code));

export interface MonsterFixture {
  atk?: number;
  def?: number;
  hp?: number;
  element?: Element;
  inHand?: boolean;
}

export const HAND: MonsterFixture = { inHand: true };
export const FIELD: MonsterFixture = {};
export const DEAD: MonsterFixture = { hp: 0 };

export function monster({ atk = 55, def = 30, hp = 100, element = 'Dark' }: MonsterFixture = {}): Monster {
  const species = { name: 'Newt', description: 'Small', image: 'newt.png', fixed: {} };
  return { template: { species, hp: 100, price: 1, atk, def, element }, hp, atk, def };
}

export interface Fixture {
  rules?: RuleValues;
  magics?: string;
  monsters?: string;
  seed?: number;
}

export function buildSetup({ rules, magics, monsters }: Fixture = {}) {
  const options = { magics: magics && 'cards.txt', monsters: monsters && 'monsters.txt' };
  const host = memoryHost({ 'cards.txt': magics ?? '', 'monsters.txt': monsters ?? '' });
  const settings = toSettings(rules);
  const table = RULES.forRun({ settings, options, host });
  return setUp({ rules: table.resolve(settings), options, seats: [], placeOf: () => undefined }, host);
}

/** A game at its start, which keeps its log. */
export function newGame(fixture: Fixture = {}) {
  const log: string[] = [];
  const state = start(buildSetup(fixture), new Random(fixture.seed ?? 1), (line) => log.push(line));
  return {
    state,
    log,
    /** Returns the last line of the log. */
    play: (...moves: string[]) => {
      for (const text of moves) apply(state, parse(state, text));
      return log.at(-1);
    },
    legal: () => legalMoves(state).map((move) => print(state, move)),
    refusal: (text: string) => catchMessage(() => parse(state, text)),
  };
}

/** A battle at turn 1. A team's slots that are not given are in hand, and `offer` names the cards offered. */
export function battle(
  first: MonsterFixture[],
  second: MonsterFixture[],
  { offer, seat = 0, ...fixture }: Fixture & { offer?: string[]; seat?: number } = {},
) {
  const game = newGame(fixture);
  const { state } = game;
  [first, second].forEach((members, at) => {
    const team = state.teams[at]!;
    for (let slot = 0; slot < state.setup.rules.monsters_per_player; slot++) {
      const member = members[slot] ?? HAND;
      team.add(monster(member));
      if (!member.inHand) team.summon(slot);
      team.removeIfDead(slot);
    }
  });
  state.phase = 'battle';
  beginTurn(state, seat);
  if (offer) state.offer = offer.map((wanted) => state.setup.deck.findIndex(({ name }) => name === wanted));
  return game;
}
