export const AMOUNTS = ['shift', 'hp', 'xp'] as const;
export type Amount = (typeof AMOUNTS)[number];

/** One amount for each class: Knight, Pyromancer, Rogue and Wizard. */
type Amounts = readonly number[];

export const VERBS = ['helped', 'hit'] as const;
export type Verb = (typeof VERBS)[number];

export interface AngelDefinition extends Partial<Record<Amount, Amounts>> {
  readonly verb: Verb;
  readonly power?: 'kill' | 'revive' | 'promote';
}

const DEFINITIONS = {
  DamageAngel: { verb: 'helped', shift: [0.15, 0.2, 0.3, 0.4] },
  DarkAngel: { verb: 'hit', hp: [-40, -30, -10, -20] },
  Dracula: { verb: 'hit', shift: [-0.2, -0.3, -0.1, -0.4], hp: [-60, -40, -35, -20] },
  GoodBoy: { verb: 'helped', shift: [0.4, 0.5, 0.4, 0.3], hp: [20, 30, 40, 50] },
  LevelUpAngel: { verb: 'helped', power: 'promote', shift: [0.1, 0.2, 0.15, 0.25] },
  LifeGiver: { verb: 'helped', hp: [100, 80, 90, 120] },
  SmallAngel: { verb: 'helped', shift: [0.1, 0.15, 0.05, 0.1], hp: [10, 15, 20, 25] },
  Spawner: { verb: 'helped', power: 'revive', hp: [200, 150, 180, 120] },
  TheDoomer: { verb: 'hit', power: 'kill' },
  XPAngel: { verb: 'helped', xp: [45, 50, 40, 60] },
} satisfies Record<string, AngelDefinition>;

/** One of the course's angels, or one that a rule table adds. */
export type AngelKind = keyof typeof DEFINITIONS | (string & {});

export const STANDARD_ANGELS: ReadonlyMap<AngelKind, AngelDefinition> = new Map(Object.entries(DEFINITIONS));
export const STANDARD_KINDS: readonly AngelKind[] = [...STANDARD_ANGELS.keys()];

/** An angel that a rule file adds has no power. */
export const findPower = (kind: AngelKind): AngelDefinition['power'] => STANDARD_ANGELS.get(kind)?.power;
