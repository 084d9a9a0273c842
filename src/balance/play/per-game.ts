import { createHash } from 'node:crypto';
import { appendFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { Draft } from '../../core/drafts.ts';
import { onPath, readInPieces, statEntry } from '../../core/files.ts';
import type { Sampler } from '../../core/sampler.ts';
import { formatCsv } from '../../reports/csv.ts';
import type { SheetCell } from '../../reports/table.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { FILES } from '../report/folder.ts';
import { readSweptValue } from '../results/results.ts';
import { Aggregator, measureId, type GameListener } from '../statistics/aggregator.ts';

type SheetLayout = Pick<Experiment, 'variants' | 'sweep'>;

/** Makes names that pandas and R take without quotes. A repeated name gets a number. */
function nameColumns(texts: readonly string[]): string[] {
  const names = new Set<string>();
  for (const text of texts) {
    const plain = text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, '_');
    let name = plain;
    for (let copy = 2; names.has(name); copy++) name = `${plain}_${copy}`;
    names.add(name);
  }
  return [...names];
}

const formatCell = (cell: SheetCell): string => formatCsv({ header: [], rows: [[cell]] }).slice(1, -1);

/** Turns games into the lines of `per-game.csv`. Each figure has two columns: its value in the game, and its base. */
export class PerGameSheet {
  readonly header: string;
  /** For each variant: its cells before and after the game's number, and each figure's index in its measures. */
  private readonly variants: { name: string; swept: string; places: (number | undefined)[] }[];
  private rows: string[] = [];

  constructor({ variants, sweep }: SheetLayout, samplers: readonly Sampler[]) {
    const figures = new Map(samplers.flatMap(({ measures }) => measures.map((one) => [measureId(one), one])));
    const names = nameColumns([
      'variant',
      'game',
      ...sweep.map(({ key }) => key),
      ...[...figures.values()].flatMap(({ table, row, column }) =>
        ['', ' base'].map((part) => `${table} ${row} ${column}${part}`),
      ),
    ]);
    this.header = formatCsv({ header: names, rows: [] });
    this.variants = variants.map((variant, at) => {
      const places = new Map(samplers[at]!.measures.map((one, place) => [measureId(one), place]));
      const swept = sweep.map(({ key }) => (variant.kind === 'sweep' ? readSweptValue(variant, key) : null));
      return {
        name: formatCell(variant.name),
        swept: swept.map((cell) => `,${formatCell(cell)}`).join(''),
        places: [...figures.keys()].map((key) => places.get(key)),
      };
    });
  }

  readonly add: GameListener = (variant, number, amounts, bases) => {
    const { name, swept, places } = this.variants[variant]!;
    const cells = places.map((at) =>
      at === undefined ? ',' : bases[at] === 0 ? ',0' : `${amounts[at]! / bases[at]!},${bases[at]!}`,
    );
    this.rows.push(`${name},${number}${swept},${cells.join(',')}\n`);
  };

  /** The lines of the games that were added since the last call. */
  takeRows(): string {
    return this.rows.splice(0).join('');
  }
}

/** The length and digest of `per-game.csv` at some moment. */
export interface RowMark {
  readonly bytes: number;
  readonly digest: string;
}

/** The draft of `per-game.csv`. The rows of an interrupted run are kept, as far as their digest matches. */
export class PerGameFile {
  private readonly path: string;
  private digest = createHash('sha256');
  private bytes = 0;

  constructor(folder: string) {
    this.path = join(folder, FILES.perGame);
    onPath('write', this.path, () => {
      if (statEntry(this.path)?.isSymbolicLink()) rmSync(this.path);
      appendFileSync(this.path, '');
    });
  }

  /** Writes the header and, unless this is a later shard, the exact variants' games. Returns the bytes written. */
  begin(layout: SheetLayout, samplers: readonly Sampler[], { isFirst = true } = {}): number {
    const sheet = new PerGameSheet(layout, samplers);
    if (isFirst) new Aggregator(samplers).playExact(sheet.add);
    const opening = Buffer.from(sheet.header + sheet.takeRows());
    const digest = createHash('sha256').update(opening).digest('hex');
    if (!this.takeOver({ bytes: opening.length, digest })) this.append(opening);
    return this.bytes;
  }

  append(rows: string | Uint8Array): void {
    onPath('write', this.path, () => {
      truncateSync(this.path, this.bytes);
      appendFileSync(this.path, rows);
    });
    this.digest.update(rows);
    this.bytes += Buffer.byteLength(rows);
  }

  copy(path: string, start?: number): void {
    for (const piece of readInPieces(path, start)) this.append(piece);
  }

  mark(): RowMark {
    return { bytes: this.bytes, digest: this.digest.copy().digest('hex') };
  }

  /** Continues from a mark that an earlier run saved. Returns false if the file's content does not match the mark. */
  takeOver(mark: RowMark): boolean {
    const digest = this.digest.copy();
    for (const piece of readInPieces(this.path, this.bytes, mark.bytes)) digest.update(piece);
    if (digest.copy().digest('hex') !== mark.digest) return false;
    [this.digest, this.bytes] = [digest, mark.bytes];
    return true;
  }

  finish(): Draft {
    // Another experiment may have left a longer file.
    this.append('');
    return { name: FILES.perGame, path: this.path, digest: this.mark().digest };
  }
}
