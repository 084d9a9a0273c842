import { remember } from '../../../../core/lists.ts';
import type { GameRecord, LogLine } from './record.ts';
import type { Tag } from './recorder.ts';

/** A pool with more entries starts anew. The probes of the right rules need about a third of this. */
const MOST_ENTRIES = 60_000;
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
  private readonly events = new Map<string, readonly string[]>();
  /** The lines that have each text. */
  private readonly lines = new Map<string, LogLine[]>();
  private entries = 0;

  compact({ steps, events, log, results }: GameRecord): GameRecord {
    if (this.entries > MOST_ENTRIES) {
      for (const known of [this.subjects, this.events, this.lines]) known.clear();
      this.entries = 0;
    }
    return {
      steps: steps.map((step) => ({
        ...step,
        conditions: this.shareConditions(step.subject.words, step.conditions),
        working: undefined,
      })),
      events: events.map((ofPart) => remember(this.events, ofPart.join(), () => this.count(ofPart))),
      // A fault points to a line of the last part, so each of those stays an object of its own.
      log: log.map((line) =>
        line.part < events.length - 1 ? this.shareLine(line) : { ...this.shareLine(line) },
      ),
      results,
    };
  }

  private count<Entry>(entry: Entry): Entry {
    this.entries++;
    return entry;
  }

  private shareLine(line: LogLine): LogLine {
    const alike = remember(this.lines, line.text, () => []);
    const conditions = this.shareConditions(LOG, line.conditions);
    const known = alike.find((other) => other.part === line.part && other.conditions === conditions);
    if (!known) alike.push(this.count({ ...line, conditions }));
    return known ?? alike.at(-1)!;
  }

  private shareConditions(subject: string, conditions: readonly Tag[]): readonly Tag[] {
    const { ids, tags, lists } = remember(this.subjects, subject, (): SubjectPool => ({
      ids: new Map(),
      tags: [],
      lists: new Map(),
    }));
    const own = conditions.map((tag) => remember(ids, tag.words, () => tags.push(tag) - 1));
    return remember(lists, String.fromCharCode(...own), () => this.count(own.map((id) => tags[id]!)));
  }
}
