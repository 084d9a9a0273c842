import { counted } from '../../core/wording.ts';
import { formatTable, type Sheet, type SheetCell } from '../../reports/table.ts';
import type { Outcome } from '../../turns/contract.ts';
import type { CastResult } from './content/cards/interpreter.ts';
import type { Card } from './content/cards/syntax.ts';
import { createMonster, type Element, type Monster, type MonsterTemplate } from './content/monsters.ts';
import { evaluation, type Hit } from './engine/combat.ts';
import type { Verb } from './engine/moves.ts';
import type { Phase, State, Zone } from './engine/state.ts';
import { NO_LIMIT } from './rules.ts';

const formatSeat = (seat: number): string => `P${seat + 1}`;

export const tellTrade = (
  verb: Verb,
  index: number,
  { species, price }: MonsterTemplate,
  coins: number,
): string => `${formatSeat(0)} ${verb} ${index} ${species.name} price ${price} coins ${coins}`;

export const tellPick = (
  seat: number,
  index: number,
  { species, atk, def, element }: MonsterTemplate,
  slot: number,
): string =>
  `${formatSeat(seat)} pick ${index} ${species.name} slot ${slot} ATK ${atk} DEF ${def} ${element}`;

export const tellTurn = ({ turns, seat }: State, action: string): string =>
  `T${turns} ${formatSeat(seat)} ${action}`;

export const tellSummons = (slot: number, { template }: Monster): string =>
  `summon ${slot} ${template.species.name}`;

export const tellAttack = (from: number, to: number, { damage, recoil }: Hit, defender: Monster): string =>
  `attack ${from} ${to} damage ${damage} hp ${defender.hp}${recoil > 0 ? ` recoil ${recoil}` : ''}`;

export function tellCast({ name }: Card, slot: number, { changes, fault }: CastResult): string {
  const effects = changes.map(({ side, stat, from, to }) => ` ${side}.${stat.toUpperCase()} ${from}->${to}`);
  return `cast ${name} slot ${slot}${fault ? ` fizzled ${fault}` : effects.join('')}`;
}

export const tellDeath = (seat: number, slot: number): string => ` dead ${formatSeat(seat)}.${slot}`;

export function tellEnd({ end, results }: Outcome): string {
  if (end === 'knockout') return `END ${formatSeat(results.indexOf('win'))} wins`;
  return end === 'turn_cap' ? 'END draw cap' : 'END draw both';
}

/** What a player may ask of any card at no cost. A magic card has only a name and a description. */
export interface CardInfo {
  readonly name: string;
  readonly description: string;
  readonly hp?: number;
  readonly maxHp?: number;
  readonly atk?: number;
  readonly def?: number;
  readonly element?: Element;
}

const viewMagic = ({ name, description }: Card): CardInfo => ({ name, description });

const viewMonster = ({ template, hp, atk, def }: Monster): CardInfo => ({
  name: template.species.name,
  description: template.species.description,
  hp,
  maxHp: template.hp,
  atk,
  def,
  element: template.element,
});

type VaultMonster = CardInfo & { readonly price: number };
type TeamMonster = CardInfo & { readonly place: Zone };

/** The whole state as plain data. In every list, an entry's index is its number in moves. */
export interface DuelDetails {
  readonly phase: Phase;
  readonly turns: number;
  readonly trades: number;
  readonly coins: number;
  readonly public: readonly VaultMonster[];
  readonly market: readonly VaultMonster[];
  readonly teams: readonly (readonly TeamMonster[])[];
  /** The offer of the seat to move. */
  readonly offer: readonly (CardInfo & { readonly position: number })[];
  /** One for each seat. */
  readonly evaluation: readonly number[];
  /** One a seat, where `magics_per_player` sets a limit. */
  readonly castsLeft?: readonly number[];
}

export function details(state: State): DuelDetails {
  const { phase, turns, trades, vault, teams, offer } = state;
  const { deck, rules } = state.setup;
  const entry = (template: MonsterTemplate): VaultMonster => ({
    ...viewMonster(createMonster(template)),
    price: template.price,
  });
  return {
    phase,
    turns,
    trades,
    coins: vault.coins,
    public: vault.public.map(entry),
    market: vault.market.map(entry),
    teams: teams.map((team) =>
      team.monsters.map((monster, slot) => ({ ...viewMonster(monster), place: team.findZone(slot) })),
    ),
    offer: offer.map((card) => ({ ...viewMagic(deck[card]!), position: deck[card]!.position })),
    evaluation: teams.map((_, seat) => evaluation(state, seat)),
    ...(rules.magics_per_player < NO_LIMIT && {
      castsLeft: teams.map(({ casts }) => rules.magics_per_player - casts),
    }),
  };
}

/** The details without the enemy's monsters in hand and the enemy's offer. */
export function view(state: State, viewer: number): object {
  const whole = details(state);
  return {
    ...whole,
    teams: whole.teams.map((team, seat) =>
      team.map((entry) => (seat !== viewer && entry.place === 'hand' ? { place: 'hand' } : entry)),
    ),
    offer: state.seat === viewer ? whole.offer : [],
  };
}

const INFO_COLUMNS = ['name', 'description', 'hp', 'max_hp', 'atk', 'def', 'element'];

/** One cell for each of `INFO_COLUMNS`, with `blank` for a field that the card lacks. */
const toInfoCells = (
  { name, description, hp, maxHp, atk, def, element }: CardInfo,
  blank: SheetCell,
): SheetCell[] => [name, description, hp, maxHp, atk, def, element].map((field) => field ?? blank);

/** The card info of both teams and, in an unfinished battle, of the offer. */
function buildCardSheet(state: State, blank: SheetCell): Sheet {
  const { teams, offer } = details(state);
  const monsters = teams.flatMap((team, seat) =>
    team.map((entry, slot) => [seat + 1, entry.place, slot, ...toInfoCells(entry, blank)]),
  );
  const magics = offer.map((entry, index) => [state.seat + 1, 'offer', index, ...toInfoCells(entry, blank)]);
  return { header: ['seat', 'place', 'index', ...INFO_COLUMNS], rows: [...monsters, ...magics] };
}

export const sheet = (state: State): Sheet => buildCardSheet(state, null);

function buildVaultSheet(state: State): Sheet {
  const rows = (['public', 'market'] as const).flatMap((list) =>
    state.vault[list].map(({ species, price, atk, def, element }, index) => [
      list,
      index,
      species.name,
      price,
      atk,
      def,
      element,
    ]),
  );
  return { header: ['list', 'index', 'name', 'price', 'atk', 'def', 'element'], rows };
}

/** Shows what someone who writes the next move of a script needs to know. */
export function summary(state: State): string {
  const coins = `The vault holds ${counted(state.vault.coins, 'coin')}.`;
  if (state.phase === 'shop' || state.phase === 'pick')
    return `${formatTable(buildVaultSheet(state))}\n${coins}`;
  const standing =
    state.phase === 'battle' ? ` Evaluation for ${formatSeat(0)}: ${evaluation(state, 0)}.` : '';
  return `${formatTable(buildCardSheet(state, '-'))}\n${coins}${standing}`;
}
