import { listed, quote, unknown } from '../../core/wording.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { describeKind, isGear, isTwoHanded, SLOTS, type Item } from './content/items.ts';
import { DIRECTIONS } from './content/map.ts';
import { heroName } from './engine/fighters.ts';
import { whyIllegal, type Move, type Verb } from './engine/moves.ts';
import { findEnd, type State } from './engine/state.ts';

type Operand = 'DIRECTION' | 'HERO' | 'ITEM' | 'SLOT' | 'MONSTER';
type Forms = Partial<Record<Verb, readonly Operand[]>>;

const VERBS: readonly Verb[] = ['move', 'buy', 'sell', 'equip', 'drink', 'attack', 'cast', 'flee'];

const ON_MAP: Forms = {
  move: ['DIRECTION'],
  buy: ['HERO', 'ITEM'],
  sell: ['HERO', 'ITEM'],
  equip: ['HERO', 'ITEM', 'SLOT'],
  drink: ['HERO', 'ITEM'],
};

const IN_BATTLE: Forms = {
  attack: ['MONSTER'],
  cast: ['ITEM', 'MONSTER'],
  drink: ['ITEM'],
  equip: ['ITEM', 'SLOT'],
  flee: [],
};

export function print({ battle }: State, move: Move): string {
  if (move.verb === 'flee') return 'flee';
  if (move.verb === 'move') return `move ${move.direction}`;
  const start = battle ? move.verb : `${move.verb} ${move.hero + 1}`;
  switch (move.verb) {
    case 'attack':
      return `${start} ${move.monster + 1}`;
    case 'cast':
      return `${start} ${move.item.id} ${move.monster + 1}`;
    case 'equip':
      return `${start} ${move.item.id} ${move.slot + 1}`;
    default:
      return `${start} ${move.item.id}`;
  }
}

function refuse(reason: string): never {
  throw new IllegalMove(reason);
}

function readWord<Word extends string>(what: string, word: string, words: readonly Word[]): Word {
  return words.find((known) => known === word) ?? refuse(unknown(what, word, words));
}

function readIndex(group: readonly unknown[], what: string, word: string): number {
  const numbers = group.map((_, at) => String(at + 1));
  if (numbers.includes(word)) return numbers.indexOf(word);
  return refuse(`the ${what} must be ${listed(numbers)}, not ${quote(word)}`);
}

function refuseItem(item: Item, expected: string): never {
  return refuse(`${item.id} is ${describeKind(item)}, not ${expected}`);
}

/** Checks a command's words against its form in the present phase, and finds them by field. */
function matchOperands(state: State, verb: Verb, words: readonly string[]): (field: Operand) => string {
  const { battle, heroes } = state;
  const phase = battle ? `in a battle, on ${heroName(heroes[battle.actor]!)}'s turn` : 'outside a battle';
  const form = (battle ? IN_BATTLE : ON_MAP)[verb] ?? refuse(`there is no "${verb}" ${phase}`);
  if (words.length !== form.length) refuse(`${phase}, write "${[verb, ...form].join(' ')}"`);
  return (field) => words[form.indexOf(field)]!;
}

function readMove(state: State, text: string): Move {
  const [first = '', ...words] = text.trim().toLowerCase().split(/\s+/);
  const verb = readWord('command', first, VERBS);
  const field = matchOperands(state, verb, words);
  if (verb === 'flee') return { verb };
  if (verb === 'move') return { verb, direction: readWord('direction', field('DIRECTION'), DIRECTIONS) };

  const { battle, heroes } = state;
  const { catalogue } = state.setup;
  const hero = battle?.actor ?? readIndex(heroes, 'hero', field('HERO'));
  const target = (): number => readIndex(battle!.monsters, 'monster', field('MONSTER'));
  if (verb === 'attack') return { verb, hero, monster: target() };

  const item = catalogue.find(field('ITEM')) ?? refuse(catalogue.describeUnknown(field('ITEM')));
  switch (verb) {
    case 'buy':
    case 'sell':
      return { verb, hero, item };
    case 'drink':
      return item.kind === 'potion' ? { verb, hero, item } : refuseItem(item, 'a potion');
    case 'cast':
      return item.kind === 'spell' ? { verb, hero, item, monster: target() } : refuseItem(item, 'a spell');
    case 'equip': {
      if (!isGear(item)) refuseItem(item, 'a weapon or an armour');
      const slot = SLOTS[readIndex(SLOTS, 'slot', field('SLOT'))]!;
      return { verb, hero, item, slot: isTwoHanded(item) ? 0 : slot };
    }
  }
}

export function parse(state: State, text: string): Move {
  if (findEnd(state)) refuse('the run is over');
  const move = readMove(state, text);
  const reason = whyIllegal(state, move);
  return reason === undefined ? move : refuse(reason);
}
