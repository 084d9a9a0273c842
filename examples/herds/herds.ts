// Herds: two herds fight over a pasture. The animals charge in turn, and the last herd on the field wins.
import type { GameModule } from 'league-sim';

/** A row of animals.csv. */
interface Card {
  name: string;
  herd: string;
  count: number;
  health: number;
  /** A charge does from 1 up to this much damage. */
  horns: number;
  /** What is taken off each charge that hits the animal. */
  hide: number;
}

interface Animal extends Card {
  seat: number;
}

/** The animals on the field, in the order in which they charge. */
type Field = Animal[];

const listRivals = (field: Field): Animal[] => field.filter(({ seat }) => seat !== field[0]!.seat);
const findWeakest = (animals: Animal[]): Animal => animals.reduce((a, b) => (b.health < a.health ? b : a));

export default {
  name: 'herds',
  seats: 2,
  factions: ['ox', 'elk', 'ram'],
  content: { animals: 'animals.csv' },

  start({ factions, content, random }) {
    const field: Field = [];
    for (const [at, faction] of factions.entries())
      for (const card of content.animals.filter(({ herd }) => herd === faction))
        for (let copy = 0; copy < card.count; copy++)
          field.splice(Math.floor(random() * (field.length + 1)), 0, { ...card, seat: at + 1 });
    return field;
  },
  turn: (field) => (listRivals(field).length > 0 ? field[0]!.seat : undefined),
  // A move names a kind of animal, and the charge goes at the weakest of that kind.
  moves: (field) => [...new Set(listRivals(field).map(({ name }) => name))],
  apply(field, move, { random }) {
    const target = findWeakest(listRivals(field).filter(({ name }) => name === move));
    const charger = field.shift()!;
    target.health -= Math.max(1, 1 + Math.floor(random() * charger.horns) - target.hide);
    if (target.health <= 0) field.splice(field.indexOf(target), 1);
    field.push(charger);
  },
  winners: (field) => [field[0]!.seat],

  bots: { greedy: ({ view }) => findWeakest(listRivals(view)).name },
} satisfies GameModule<Field, object, Field, { animals: Card[] }>;
