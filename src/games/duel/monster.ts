export const ELEMENTS = ['Water', 'Fire', 'Rock', 'Flying', 'Dark'] as const;
export type Element = (typeof ELEMENTS)[number];

/** One line of the monster file. */
export interface Species {
  readonly name: string;
  readonly description: string;
  readonly image: string;
}

/** A species with the numbers that it rolled for one game. */
export interface Breed {
  readonly species: Species;
  readonly price: number;
  readonly atk: number;
  readonly def: number;
  readonly element: Element;
}

/** One copy of a breed, in a team. It is dead at 0 HP. */
export interface Monster {
  readonly breed: Breed;
  hp: number;
  atk: number;
  def: number;
}

export type Stat = 'hp' | 'atk' | 'def';

export const hatch = (breed: Breed, hp: number): Monster => ({ breed, hp, atk: breed.atk, def: breed.def });
