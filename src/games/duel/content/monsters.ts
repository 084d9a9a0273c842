export const ELEMENTS = ['Water', 'Fire', 'Rock', 'Flying', 'Dark'] as const;
export type Element = (typeof ELEMENTS)[number];

/** One line of the monster file. */
export interface Species {
  readonly name: string;
  readonly description: string;
  readonly image: string;
}

/** A species with the numbers that it rolled for one game. */
export interface MonsterTemplate {
  readonly species: Species;
  readonly price: number;
  readonly atk: number;
  readonly def: number;
  readonly element: Element;
}

/** One copy of a template, in a team. It is dead at 0 HP. */
export interface Monster {
  readonly template: MonsterTemplate;
  hp: number;
  atk: number;
  def: number;
}

export type Stat = 'hp' | 'atk' | 'def';

export const createMonster = (template: MonsterTemplate, hp: number): Monster => ({
  template,
  hp,
  atk: template.atk,
  def: template.def,
});
