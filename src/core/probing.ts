import type { Options } from './game-input.ts';

/** Something that is true of a step. Two tags with the same words are the same. */
export interface Tag {
  /** A condition's words follow "when". A subject's are a sentence, without its full stop, on what goes wrong. */
  readonly words: string;
  /** The rule that it brings into play, as a sentence. */
  readonly rule?: string | undefined;
  /** It could account for a slight fault, which most conditions could only go along with by chance. */
  readonly bearsOnRounding?: boolean;
  /** It could account for nothing but a slight fault. */
  readonly isOfRounding?: boolean;
  /** A condition that holds wherever this one does, and that a finding names unless the probes tell the two apart. */
  readonly broader?: Tag | undefined;
  /** It is what the catalogue's twins try. */
  readonly isOfTwins?: boolean;
  /** As a subject, it is a part of another, which speaks for a mistake that shows in both. */
  readonly isSpecialCase?: boolean;
  /** It is true only while its probe has an input to itself. */
  readonly isLostInPack?: boolean;
}

/** One use of a rule in a game, such as a move or a line of the log. */
export interface Step {
  readonly kind: 'rule' | 'text';
  readonly subject: Tag;
  /** Those that would say most about a mistake come first. */
  readonly conditions: readonly Tag[];
  /** A mistake in it may not show, because what it sets is lost or set again. */
  readonly isMasked?: boolean;
  /** Its arithmetic, in a few lines. */
  readonly working?: (() => string[]) | undefined;
}

/** One thing that is wrong in an output, and is not merely the result of another that can be seen there. */
export interface Fault {
  /** What it is about. It is the same under any rules. */
  readonly key: string;
  /** Those that set the wrong value. */
  readonly steps: readonly Step[];
  /** Those of them that simpler probes do not try, and so are the first to be suspected. */
  readonly blamed: readonly Step[];
  /** The steps, and the earlier ones that led to them and that neither this probe nor a shorter one shows to be right. */
  readonly causes: readonly Step[];
  /** The right line and the program's. One is missing where there is no such line. */
  readonly expected: string | undefined;
  readonly actual: string | undefined;
  /** The difference, with its field named. */
  readonly note?: string | undefined;
  /** It is as small as an error of rounding. */
  readonly isSlight?: boolean;
}

export interface Examination {
  readonly faults: readonly Fault[];
  /** The steps that the output shows to be right. */
  readonly passed: readonly Step[];
  /** The game ends in the right state, whatever its text, so a longer game that begins with it can be judged. */
  readonly isOnTrack: boolean;
}

/** A game as a right program plays it, step by step. */
export interface Trace {
  /** What happens, in words to follow "when": a list for each part of the game. */
  readonly events: readonly (readonly string[])[];
  readonly allEvents: ReadonlySet<string>;
  /** Judges the last part of the game, on the ground that the program is on track until then. */
  examine(output: string): Examination;
}

/** A tiny game, of which only the last part is new. */
export interface Probe<Script = unknown> {
  readonly script: Script;
  /** The probes that play the rest of it. */
  readonly parents: readonly Probe<Script>[];
  /** Probes can share an input if this is the same. One without it needs an input to itself. */
  readonly group: number | undefined;
  /** The one open rule that it leans on, if it is not fair. */
  readonly openRule: string | undefined;
}

/** Probes side by side in one input. */
export interface Pack<Script = unknown> {
  readonly script: Script;
  /** How many probes it holds. */
  readonly size: number;
  /** What the program would have printed for each alone. Undefined if the output is incomplete. */
  unpack(output: string): string[] | undefined;
}

/** A shape of input that some programs cannot read. */
export interface Shape<Script = unknown> extends Tag {
  /** The sample, laid out in this shape. */
  readonly trials: readonly Pack<Script>[];
  /** Trials for a program that has failed on a shape that `hidesLater`. */
  readonly fallback?: readonly Pack<Script>[];
  /** If the program fails on this shape, it fails the usual trials of the later ones too. */
  readonly hidesLater?: boolean;
  /** No way of packing avoids it, so only the probes without it can be played, one at a time. */
  readonly isInPacks?: boolean;
  isIn(script: Script): boolean;
}

export interface Catalogue<Script = unknown> {
  /** Parents before their children, and the simplest first. */
  readonly probes: readonly Probe<Script>[];
  /** The one of them in which nothing happens. */
  readonly idle: Probe<Script>;
  /** A game with something of everything in each round, for a program that cannot play `idle`. It is none of them. */
  readonly busy: Probe<Script>;
  /** The one that is laid out in other shapes. */
  readonly sample: Probe<Script>;
  /** Probes to be run alone where packs and probes alone disagree. They show state that is shared by mistake. */
  readonly twins: readonly Probe<Script>[];
  /** The sample as it is when alone. */
  readonly home: Pack<Script>;
  /** The sample in several shapes at once. A program that plays these needs no trial of each. */
  readonly allShapes: readonly Pack<Script>[];
  readonly shapes: readonly Shape<Script>[];
  /** By each of the suite's cases that is small enough, the probe that plays as much of it as is fair. */
  readonly ofCases: ReadonlyMap<Script, Probe<Script>>;
  /** Games can share an input if this is the same. */
  groupOf(script: Script): number;
  /** Packs as many of these as fit, from the first on and at least one, in none of the shapes to avoid. */
  pack(scripts: readonly Script[], avoid: readonly Shape<Script>[]): Pack<Script>;
  /** A probe as an input of its own. */
  alone(script: Script): Script;
}

/** The games in which a rule may play a part, as far as a glance tells. */
export interface Reach<Script = unknown> {
  has(script: Script): boolean;
}

/** How to question a program about a game under one rule table. */
export interface Probing<Script = unknown> {
  /** Those of `cases` that are small enough become probes as well. */
  catalogue(options: Options, cases: readonly Script[]): Catalogue<Script>;
  trace(script: Script): Trace;
  /** Every step of a whole game that can have led to something wrong in its output, or to a crash if it has none. */
  stepsBehind(output: string | undefined, script: Script): Step[];
  /** How the game of an output ends for each player, whatever its wording. */
  endOf(output: string, script: Script): string[] | undefined;
  reachOf(key: string): Reach<Script>;
  /** More on a rule than the advice of a reading says, where a student who follows only that would go wrong again. */
  remarkOn(key: string): string | undefined;
  /** An open rule, in words to follow "when". */
  wordsFor(openRule: string): string;
}
