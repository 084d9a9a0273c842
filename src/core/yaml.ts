import {
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAML11_SCHEMA,
  YAMLException,
  type Event,
} from 'js-yaml';
import { Fields, type Path } from './fields.ts';
import { InputError } from './input-error.ts';
import { placeAt, withLineFeeds, type TextFile } from './text-file.ts';
import { grouped } from './wording.ts';

/** Far above any real scenario, and low enough for the parser to stay within a second or two. */
const MAX_LENGTH = 4 * 2 ** 20;
/** Checking a file copies what each alias stands for. */
const MAX_ALIASES = 1000;

/** A file's syntax. A value is named by the index of its first event, and that of the whole file is 1. */
class Syntax {
  private readonly events: Event[];

  constructor(private readonly text: string) {
    this.events = parseEvents(text, {});
  }

  /** The data of the first document. */
  data(): unknown {
    const { events, text } = this;
    const [start] = events;
    if (start?.type !== EVENT_ID.DOCUMENT) return undefined;
    events.length = this.findEnd(0);
    for (const at of events.keys()) {
      // A key is text, so that a variant named `1.50` is not taken for the number 1.5.
      for (const key of this.listKeys(at).map((keyAt) => events[keyAt]!))
        if (key.type === EVENT_ID.SCALAR && /^[\w.+~-]+$/.test(text.slice(key.valueStart, key.valueEnd)))
          key.style = SCALAR_STYLE.SINGLE_QUOTED;
    }
    const isOld = start.directives.some((each) => each.kind === 'yaml' && each.version === '1.1');
    const schema = isOld ? YAML11_SCHEMA : CORE_SCHEMA;
    return constructFromEvents(events, { source: text, schema, maxAliases: MAX_ALIASES })[0];
  }

  /** Follows a path as far as the file does. */
  findOffset([step, ...rest]: Path, part?: 'key' | 'value', at = 1): number {
    const key = this.listKeys(at).find((keyAt) => this.scalarAt(keyAt) === step);
    if (key !== undefined) {
      const isMeant = (rest.length === 0 && part === 'key') || this.findStart(key + 1) < 0;
      return isMeant ? this.findStart(key) : this.findOffset(rest, part, key + 1);
    }
    const isItem = this.events[at]?.type === EVENT_ID.SEQUENCE && typeof step === 'number';
    const item = isItem ? this.listEntries(at)[step] : undefined;
    if (item !== undefined && this.findStart(item) >= 0) return this.findOffset(rest, part, item);
    return Math.max(this.findStart(at), 0);
  }

  /** Below 0 for an empty value, which has no text. */
  private findStart(at: number): number {
    const event = this.events[at];
    if (event?.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
    if (event?.type !== EVENT_ID.SCALAR) return event && 'start' in event ? event.start : -1;
    return event.valueStart - Number(/['"]/.test(this.text.charAt(event.valueStart - 1)));
  }

  private scalarAt(at: number): string | null {
    const event = this.events[at];
    return event?.type === EVENT_ID.SCALAR ? getScalarValue(this.text, event) : null;
  }

  private listKeys(at: number): number[] {
    if (this.events[at]?.type !== EVENT_ID.MAPPING) return [];
    return this.listEntries(at).filter((_entry, index) => index % 2 === 0);
  }

  private listEntries(at: number): number[] {
    const entries = [];
    for (let entry = at + 1; this.events[entry]!.type !== EVENT_ID.POP; entry = this.findEnd(entry))
      entries.push(entry);
    return entries;
  }

  private findEnd(at: number): number {
    let depth = 0;
    do {
      const { type } = this.events[at++]!;
      if (type === EVENT_ID.POP) depth--;
      else if (type !== EVENT_ID.SCALAR && type !== EVENT_ID.ALIAS) depth++;
    } while (depth > 0);
    return at;
  }
}

/** Reads a YAML or JSON file. */
export function readYaml(source: TextFile): Fields {
  const { name, text } = withLineFeeds(source);
  if (text.length > MAX_LENGTH) {
    const reason = `longer than the limit of ${grouped(MAX_LENGTH)} characters for YAML and JSON`;
    throw new InputError(reason, { file: name });
  }
  // People close a bracket right below the key that opened it, one space further left than YAML allows.
  const file = { name, text: text.replace(/^ *(?=[\]}])/gm, '$& ') };
  try {
    const syntax = new Syntax(file.text);
    const data = syntax.data() ?? {};
    // The field is for editors alone.
    if (data instanceof Object) Reflect.deleteProperty(data, '$schema');
    return new Fields(data, (path, part) => placeAt(file, syntax.findOffset(path, part)));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // Text that is pasted from a web page often has these, and they look like spaces.
    const noBreak = file.text.search(/(?<=[:-]|^)\u00a0/m);
    if (noBreak !== -1)
      throw new InputError(
        'not valid YAML or JSON: this is a no-break space; type a plain one',
        placeAt(file, noBreak),
      );
    throw new InputError(`not valid YAML or JSON: ${error.reason}`, placeAt(file, error.mark?.position ?? 0));
  }
}
