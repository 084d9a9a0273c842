export const ELEMENTS = ['Water', 'Fire', 'Rock', 'Flying', 'Dark'] as const;
export type Element = (typeof ELEMENTS)[number];

/** The numbers and the element with which a monster enters a game. */
interface StartingStats {
  /** Also its maximum. */
  readonly hp: number;
  readonly price: number;
  readonly atk: number;
  readonly def: number;
  readonly element: Element;
}

/** One line of the monster file. */
export interface Species {
  readonly name: string;
  readonly description: string;
  readonly image: string;
  /** The stats that are the same in every game. */
  readonly fixed: { readonly [Name in keyof StartingStats]?: StartingStats[Name] | undefined };
}

/** A species with the numbers that it rolled for one game. */
export interface MonsterTemplate extends StartingStats {
  readonly species: Species;
}

/** One copy of a template, in a team. It is dead at 0 HP. */
export interface Monster {
  readonly template: MonsterTemplate;
  hp: number;
  atk: number;
  def: number;
}

export type Stat = 'hp' | 'atk' | 'def';

export const createMonster = (template: MonsterTemplate): Monster => ({
  template,
  hp: template.hp,
  atk: template.atk,
  def: template.def,
});

/** V8 gives each spread copy a shape of its own, which slows all code that reads it. So copies name every field. */
export const copyMonster = ({ template, hp, atk, def }: Monster): Monster => ({ template, hp, atk, def });
