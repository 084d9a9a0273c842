import { capitalised } from '../../../../core/wording.ts';
import type { Hero } from '../../engine/hero.ts';

/** A statement about a step, in the words of a finding. Two tags with the same words are the same. */
export interface Tag {
  /** For a subject, a sentence on what goes wrong, without its full stop. For a condition, words to follow "when". */
  readonly words: string;
  /** The rule that the tag brings into play, as a sentence. */
  readonly rule?: string | undefined;
  /** True if the condition could account for a slight fault. Most conditions could go with one only by chance. */
  readonly bearsOnRounding?: boolean;
  /** True if the condition could account for nothing but a slight fault. */
  readonly isOfRounding?: boolean;
  /** A condition that holds wherever this one does. A finding names it instead, unless the probes tell the two apart. */
  readonly broader?: Tag | undefined;
  /** True if the probes for state that heroes share by mistake use this tag. */
  readonly showsSharedState?: boolean;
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
export type Field = (typeof FIELDS)[number];

/** A step that sets a field of a hero, or must leave it alone. */
export interface HeroStep extends TraceStep {
  readonly hero: number;
  readonly field: Field;
  /** The part of the game that holds it: a round up to its angels, or a run of like angels on one cell. */
  readonly part: number;
  /** Another hero that it depends on, as that hero was after so many steps. */
  readonly source?: { readonly hero: number; readonly steps: number } | undefined;
  /** It should change nothing. */
  readonly isIdle?: boolean;
  /** It decides only whether the hero lives. */
  readonly isLifeOrDeath?: boolean;
  isMasked?: boolean;
}

/** A condition, or nothing where it does not hold. */
export type Condition = Tag | string | false | undefined;

export function tagsOf(conditions: readonly Condition[]): Tag[] {
  const tags: Tag[] = [];
  for (const one of conditions) if (one) tags.push(typeof one === 'string' ? { words: one } : one);
  return tags;
}

export const classOf = (hero: Hero): string => capitalised(hero.kind.name);

/** What has happened to a hero that its result line does not show, and that a program may yet have got wrong. */
export class Past {
  /** Each as the subject of a sentence, such as `XPAngel` or `a kill`. */
  readonly levelsFrom = new Set<string>();
  readonly shiftsFrom = new Set<string>();
  /** The amount of each, in order. */
  readonly shifts: number[] = [];
  hasFoughtOutsideWoods = false;
  killedBy: string | undefined;
  wasRevived = false;
  /** Its script has moved it while it lay dead. */
  hasLostMoves = false;
  /** The conditions under which it got its effect. */
  effect: Condition[] = [];
  /** What is going on around it in this part of the game. */
  context: Condition[] = [];
}

type Details = Pick<HeroStep, 'source' | 'isIdle' | 'isLifeOrDeath' | 'isMasked' | 'working'>;

/** What the observers of one game write down. */
export class Recorder {
  readonly steps: HeroStep[] = [];
  readonly events: string[][] = [];
  private readonly pasts: Past[] = [];
  /** Steps are not kept while this holds. Most of a probe is angels, which its parents have already tried. */
  isSkimming = false;

  get part(): number {
    return this.events.length - 1;
  }

  pastOf({ id }: Hero): Past {
    return (this.pasts[id] ??= new Past());
  }

  add(hero: Hero, field: Field, subject: Tag, conditions: readonly Condition[], details?: Details): void {
    if (this.isSkimming) return;
    const { part } = this;
    this.steps.push({
      kind: 'rule',
      subject,
      conditions: tagsOf(conditions),
      hero: hero.id,
      field,
      part,
      ...details,
    });
  }

  note(...events: readonly string[]): void {
    const noted = this.events.at(-1)!;
    noted.push(...events.filter((event) => !noted.includes(event)));
  }

  stepsOfPart(): HeroStep[] {
    return this.steps.slice(this.steps.findLastIndex(({ part }) => part < this.part) + 1);
  }

  /** The conditions that any step of a hero has. `role` is what a finding calls it, such as `the victim`. */
  describe(hero: Hero, role = 'the hero'): Condition[] {
    if (this.isSkimming) return [];
    const { levelsFrom, wasRevived, killedBy } = this.pastOf(hero);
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
      `${role} is a ${classOf(hero)}`,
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
