import { InputError } from '../../core/input-error.ts';
import { Random } from '../../core/random.ts';
import { settingsOf } from '../../core/rule-table.ts';
import { memoryHost } from '../../testing/host.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { loadMagics } from './cards/magic-file.ts';
import { loadMonsters } from './monster-file.ts';
import type { Element, Monster } from './monster.ts';
import { DuelPosition } from './position.ts';
import { DUEL_RULES, type DuelRules } from './rules.ts';
import { MAGIC_FILE, MONSTER_FILE } from './side-files.ts';
import { Source } from './source.ts';
import { startState, type Content } from './state.ts';
import { beginTurn } from './turn.ts';

export const rulesWith = (changes: Partial<DuelRules> = {}) => DUEL_RULES.resolve(settingsOf(changes));

/** A card whose code is line 2 of its file. */
export const cardText = (code: string, name = 'X') =>
  `Card '${name}' { description = 'd'; image = 'i';\n${code}\n};\n`;

export const deckOf = (text: string, host = memoryHost()) =>
  loadMagics(new Source({ name: 'cards.txt', text }, host), 3);

export const monstersOf = (text: string) =>
  loadMonsters(new Source({ name: 'monsters.txt', text }, memoryHost()));

export function warningsOn(text: string) {
  const host = memoryHost();
  deckOf(text, host);
  return host.warnings;
}

/** The message of the input error or the illegal move that an action throws. */
export function messageOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError || error instanceof IllegalMove) return error.message;
    throw error;
  }
  throw new Error('nothing was refused');
}

/** An error's `line:column: reason`, without the file's name and the excerpt. */
export const headlineOf = (action: () => unknown) => /^\w+\.txt:(.*)/.exec(messageOf(action))![1];
export const fileError = (text: string) => headlineOf(() => deckOf(text));
export const codeError = (code: string) => fileError(cardText(code));

export interface MonsterPlan {
  atk?: number;
  def?: number;
  hp?: number;
  element?: Element;
  inHand?: boolean;
}

export const HAND: MonsterPlan = { inHand: true };
export const FIELD: MonsterPlan = {};
export const DEAD: MonsterPlan = { hp: 0 };

export function monster({ atk = 55, def = 30, hp = 100, element = 'Dark' }: MonsterPlan = {}): Monster {
  const species = { name: 'Newt', description: 'Small', image: 'newt.png' };
  return { breed: { species, price: 1, atk, def, element }, hp, atk, def };
}

export interface Setting {
  rules?: Partial<DuelRules>;
  magics?: string;
  seed?: number;
}

export const contentOf = ({ rules, magics = MAGIC_FILE.standard.text }: Setting = {}): Content => ({
  rules: rulesWith(rules),
  monsters: monstersOf(MONSTER_FILE.standard.text),
  deck: deckOf(magics),
});

/** A game at its start, which keeps its log. */
export function newGame(setting: Setting = {}) {
  const log: string[] = [];
  const state = startState(contentOf(setting), new Random(setting.seed ?? 1), (line) => log.push(line));
  const position = new DuelPosition(state);
  return {
    position,
    state,
    log,
    /** Returns the last line of the log. */
    play: (...moves: string[]) => {
      for (const text of moves) position.apply(position.parse(text));
      return log.at(-1);
    },
    legal: () => position.legalMoves().map((move) => position.print(move)),
    refusal: (text: string) => messageOf(() => position.parse(text)),
  };
}

/** A battle at turn 1. A team's slots that are not planned are in hand, and `offer` names the cards offered. */
export function battle(
  first: MonsterPlan[],
  second: MonsterPlan[],
  { offer, seat = 0, ...setting }: Setting & { offer?: string[]; seat?: number } = {},
) {
  const game = newGame(setting);
  const { state } = game;
  [first, second].forEach((plans, at) => {
    const team = state.teams[at]!;
    for (let slot = 0; slot < state.rules.monsters_per_player; slot++) {
      const plan = plans[slot] ?? HAND;
      team.add(monster(plan));
      if (!plan.inHand) team.summon(slot);
      team.bury(slot);
    }
  });
  state.phase = 'battle';
  beginTurn(state, seat);
  if (offer) state.offer = offer.map((wanted) => state.deck.findIndex(({ name }) => name === wanted));
  return game;
}
