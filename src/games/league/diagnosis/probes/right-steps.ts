import { remember } from '../../../../core/lists.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';
import type { Pattern, Sample } from './patterns.ts';

/** The steps that a program got right in one game. */
interface PassedGame {
  readonly passed: readonly TraceStep[];
  /** True if the game was played in a pack. */
  readonly isPacked?: boolean;
}

interface RightSample extends Sample {
  /** The index of each game that has such a step. */
  readonly games: number[];
}

/** Lists the words of a step's conditions, without those that do not hold in a pack if it was played in one. */
const listWords = (conditions: readonly Tag[], isPacked = false): string[] =>
  conditions.filter((tag) => !(isPacked && tag.needsOwnMap)).map(({ words }) => words);

/** The steps that a program got right, with which its wrong steps are compared. */
export class RightSteps {
  private readonly samples = new Map<string, RightSample[]>();

  constructor(readonly games: readonly PassedGame[]) {}

  listSamples(subject: Tag): readonly RightSample[] {
    return remember(this.samples, subject.words, () => this.collectSamples(subject));
  }

  /** Counts the games that have a right step of this pattern. */
  countGames(pattern: Pattern): number {
    const counted = new Set<number>();
    for (const { games } of this.listMatching(pattern)) for (const game of games) counted.add(game);
    return counted.size;
  }

  has(pattern: Pattern): boolean {
    return this.listMatching(pattern).length > 0;
  }

  /**
   * Whether a right step differs from a wrong one in just this condition, of those that are `compared`. It may also lack
   * what never comes without that condition, as a level from XPAngel never comes without a level.
   */
  hasTwin(subject: Tag, condition: Tag, compared: readonly Tag[]): boolean {
    const without = this.listSamples(subject).filter(({ holds }) => !holds.has(condition.words));
    const others = compared.filter(
      ({ words, isOfRounding }) => !isOfRounding && without.some(({ holds }) => holds.has(words)),
    );
    return without.some(({ holds }) => others.every(({ words }) => holds.has(words)));
  }

  private listMatching({ subject, conditions }: Pattern): RightSample[] {
    return this.listSamples(subject).filter(({ holds }) => conditions.every(({ words }) => holds.has(words)));
  }

  private collectSamples(subject: Tag): RightSample[] {
    const byWords = new Map<string, RightSample>();
    // The steps of probes share their lists of conditions, so the words of each list are joined only once.
    const byList = [new Map<readonly Tag[], RightSample>(), new Map<readonly Tag[], RightSample>()];
    this.games.forEach(({ passed, isPacked = false }, game) => {
      for (const step of passed) {
        if (step.subject.words !== subject.words) continue;
        const sample = remember(byList[Number(isPacked)]!, step.conditions, () => {
          const words = listWords(step.conditions, isPacked);
          return remember(byWords, words.join(), () => ({ holds: new Set(words), games: [] }));
        });
        if (sample.games.at(-1) !== game) sample.games.push(game);
      }
    });
    return [...byWords.values()];
  }
}
