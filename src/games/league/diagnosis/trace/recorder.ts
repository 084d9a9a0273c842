import { capitalised } from '../../../../core/wording.ts';
import type { Hero } from '../../engine/hero.ts';
import type { READINGS } from '../../rules/readings.ts';
import type { Terrain } from '../../vocabulary.ts';

/** A statement about a step, in the words of a finding. Two tags with the same words are the same. */
export interface Tag {
  /** For a subject, a sentence on what goes wrong, without its full stop. For a condition, words to follow "when". */
  readonly words: string;
  /** The rule that the tag brings into play, as a sentence. A key in braces stands for its right value. */
  readonly rule?: string | undefined;
  /** A reading on which that sentence depends. Where a course reads it otherwise, the sentence is not quoted. */
  readonly assumes?: keyof typeof READINGS;
  /** True if the condition could account for a slight fault. Most conditions could go with one only by chance. */
  readonly bearsOnRounding?: boolean;
  /** True if the condition could account for nothing but a slight fault. */
  readonly isOfRounding?: boolean;
  /** A condition that holds wherever this one does. A finding names it instead, unless the probes tell the two apart. */
  readonly broader?: Tag | undefined;
  /** True if a program has code of its own for the condition, as it has for each class, ability and angel. */
  readonly hasOwnCode?: boolean;
  /** True if the subject is part of a wider one, as a Wizard's attack is. A mistake in both is told as the wider. */
  readonly isSpecialCase?: boolean;
  /** True if the condition stops holding in a pack, as "the hero moves to the edge of the map" does. */
  readonly needsOwnMap?: boolean;
}

/** One use of a rule in a game, such as a move, an attack or a line of the log. */
export interface TraceStep {
  readonly kind: 'rule' | 'text';
  readonly subject: Tag;
  /** Sorted by how much each would say about a mistake, most first. */
  readonly conditions: readonly Tag[];
  /** True if a mistake in the step may not show, because the value that it sets is lost or set again. */
  readonly isMasked?: boolean;
  /** Gives the step's arithmetic, in a few lines. */
  readonly working?: (() => string[]) | undefined;
}

/** The fields of a result line, in the order in which a wrong one spoils the next. */
export const SHOWN_FIELDS = ['cell', 'hp', 'xp', 'level'] as const;
/** `refill` is HP after a level. */
export const FIELDS = [...SHOWN_FIELDS, 'refill'] as const;
export type ResultField = (typeof FIELDS)[number];

/** A step that sets a field of a hero, or must leave it alone. */
export interface HeroStep extends TraceStep {
  readonly hero: number;
  readonly field: ResultField;
  /**
   * The part of the game that holds the step. A part is a round up to its angels, or a run of like angels on one cell.
   */
  readonly part: number;
  /** Another hero that the step depends on, and how many steps of the game came before that mattered. */
  readonly source?: { readonly hero: number; readonly steps: number } | undefined;
  /** True if the step should change nothing. */
  readonly isIdle?: boolean;
  /** True if the step decides only whether the hero lives. */
  readonly isLifeOrDeath?: boolean;
  isMasked?: boolean;
}

/** A condition, or nothing where it does not hold. */
export type MaybeTag = Tag | string | false | undefined;

export function toTags(conditions: readonly MaybeTag[]): Tag[] {
  const tags: Tag[] = [];
  for (const one of conditions) if (one) tags.push(typeof one === 'string' ? { words: one } : one);
  return tags;
}

export const describeAngel = (kind: string): Tag => ({ words: `the angel is ${kind}`, hasOwnCode: true });

export const nameClass = (hero: Hero): string => capitalised(hero.kind.name);

/** What has happened to a hero that its result line does not show, and that a program may yet have got wrong. */
class Past {
  /** What has given the hero levels, such as `XPAngel` or `a kill`. */
  readonly levelsFrom = new Set<string>();
  readonly shiftsFrom = new Set<string>();
  /** The amount of each shift, in order. */
  readonly shifts: number[] = [];
  firstStrategyRound = Infinity;
  readonly terrainsFought = new Set<Terrain | undefined>();
  killedBy: string | undefined;
  wasRevived = false;
  hasRisenWhileDead = false;
  /** True if the input had moves for the hero while it lay dead. */
  hasLostMoves = false;
  /** The conditions under which the hero got its effect. */
  effect: MaybeTag[] = [];
  /** Gives the arithmetic of the effect's damage. */
  effectWorking: (() => string) | undefined;
  /** What is going on around the hero in this part of the game. */
  context: MaybeTag[] = [];
}

type StepDetails = Pick<HeroStep, 'source' | 'isIdle' | 'isLifeOrDeath' | 'isMasked' | 'working'>;

/** What the observers of one game write down. */
export class Recorder {
  readonly steps: HeroStep[] = [];
  readonly events: string[][] = [];
  private readonly pasts: Past[] = [];
  /** No steps are kept while this is true. Most of a probe is angels, which its parents have already tested. */
  isSkimming = false;

  get part(): number {
    return this.events.length - 1;
  }

  findPast({ id }: Hero): Past {
    return (this.pasts[id] ??= new Past());
  }

  add(
    hero: Hero,
    field: ResultField,
    subject: Tag,
    conditions: readonly MaybeTag[],
    details?: StepDetails,
  ): void {
    if (this.isSkimming) return;
    const { part } = this;
    this.steps.push({
      kind: 'rule',
      subject,
      conditions: toTags(conditions),
      hero: hero.id,
      field,
      part,
      source: details?.source,
      isIdle: details?.isIdle ?? false,
      isLifeOrDeath: details?.isLifeOrDeath ?? false,
      isMasked: details?.isMasked ?? false,
      working: details?.working,
    });
  }

  note(...events: readonly string[]): void {
    const noted = this.events.at(-1)!;
    for (const event of events) if (!noted.includes(event)) noted.push(event);
  }

  stepsOfPart(): HeroStep[] {
    return this.steps.slice(this.steps.findLastIndex(({ part }) => part < this.part) + 1);
  }

  /** The conditions that any step of a hero has. `role` is what a finding calls it, such as `the victim`. */
  describe(hero: Hero, role = 'the hero'): MaybeTag[] {
    if (this.isSkimming) return [];
    const { levelsFrom, wasRevived, killedBy } = this.findPast(hero);
    const sources = [...levelsFrom];
    const rule =
      'A level raises the maximum HP and both abilities, whether it comes from a kill or an angel.';
    const levelled = hero.level > 0 ? { words: `${role} is above level 0` } : undefined;
    const byAngel = sources.some((source) => source !== 'a kill')
      ? { words: `${role} has a level from an angel`, rule, broader: levelled }
      : undefined;
    const revived = wasRevived && {
      words: `${role} has been revived`,
      rule: 'A revived hero plays on with the level, XP, modifiers and count of fights that it died with.',
    };
    return [
      { words: `${role} is a ${nameClass(hero)}`, hasOwnCode: true },
      levelled,
      byAngel,
      ...sources.map((source) => ({
        words: `${role} has a level from ${source}`,
        rule,
        broader: source === 'a kill' ? levelled : byAngel,
      })),
      revived,
      revived &&
        hero.alive && { words: `${role} has been killed by ${killedBy!} and revived`, broader: revived },
    ];
  }
}
