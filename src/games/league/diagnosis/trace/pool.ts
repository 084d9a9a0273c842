import { remember } from '../../../../core/lists.ts';
import type { GameRecord } from './record.ts';
import type { Tag } from './recorder.ts';

/** A pool with more entries starts anew. The probes of the right rules need about a quarter of this. */
const MOST_ENTRIES = 40_000;
/** The conditions of the log's lines are pooled under this name, as a line has no one subject. */
const LOG = 'log';

/** The tags and the lists of conditions of one subject. Under another subject, the same words may state another rule. */
interface SubjectPool {
  readonly ids: Map<string, number>;
  readonly tags: Tag[];
  readonly lists: Map<string, readonly Tag[]>;
}

/**
 * Makes records small enough to keep one for every probe. Thousands of records repeat a few hundred tags and lines, so
 * those are stored once. The steps lose their `working`, which would keep the whole game alive.
 */
export class RecordPool {
  private readonly subjects = new Map<string, SubjectPool>();
  private readonly texts = new Map<string, string>();
  private lists = 0;

  compact({ steps, events, log, results }: GameRecord): GameRecord {
    if (this.lists + this.texts.size > MOST_ENTRIES) {
      this.subjects.clear();
      this.texts.clear();
      this.lists = 0;
    }
    return {
      steps: steps.map((step) => ({
        ...step,
        conditions: this.shareConditions(step.subject.words, step.conditions),
        working: undefined,
      })),
      events: events.map((ofPart) => ofPart.map((words) => this.shareText(words))),
      log: log.map(({ text, kind, part, conditions }) => ({
        text: this.shareText(text),
        kind,
        part,
        conditions: this.shareConditions(LOG, conditions),
      })),
      results,
    };
  }

  private shareText(text: string): string {
    return remember(this.texts, text, () => text);
  }

  private shareConditions(subject: string, conditions: readonly Tag[]): readonly Tag[] {
    const { ids, tags, lists } = remember(this.subjects, subject, (): SubjectPool => ({
      ids: new Map(),
      tags: [],
      lists: new Map(),
    }));
    const own = conditions.map((tag) => remember(ids, tag.words, () => tags.push(tag) - 1));
    return remember(lists, String.fromCharCode(...own), () => {
      this.lists++;
      return own.map((id) => tags[id]!);
    });
  }
}
