export type Amount = 'shift' | 'hp' | 'xp';

type Amounts = readonly [knight: number, pyromancer: number, rogue: number, wizard: number];

export interface AngelDefinition extends Partial<Record<Amount, Amounts>> {
  readonly verb: 'helped' | 'hit';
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

export type AngelKind = keyof typeof DEFINITIONS;
export const ANGELS: Readonly<Record<AngelKind, AngelDefinition>> = DEFINITIONS;
export const ANGEL_KINDS = Object.keys(DEFINITIONS) as readonly AngelKind[];
