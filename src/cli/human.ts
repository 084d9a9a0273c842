// The seat of the person at the terminal: it shows them each turn in few lines, and asks for their move.
import { existsSync, readSync, rmSync } from 'node:fs';
import { format, parse } from 'node:path';
import { isatty } from 'node:tty';
import { dump } from 'js-yaml';
import type { HumanPlayer } from '../commands/command.ts';
import { writeText } from '../core/files.ts';
import { InputError } from '../core/input-error.ts';
import { distinct } from '../core/lists.ts';
import { shellWord } from '../core/shell-word.ts';
import { toJson } from '../loader/plain-data.ts';
import { printable } from '../reports/printable.ts';
import { HUMAN, type MatchInfo } from '../turns/bots.ts';
import type { Policy, TurnGame } from '../turns/contract.ts';
import { CodeFault, listLegalTexts, readMove } from '../turns/match.ts';

const WIDTH = 80;
const MOST_MOVES_IN_ONE_COLUMN = 10;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** The value on one line, unless it is long and has parts that deserve their own. */
function formatInline(value: unknown): string | undefined {
  const text = dump(value, { flowLevel: 0, lineWidth: -1 }).trimEnd();
  return text.length > WIDTH && isNested(value) && Object.values(value).some(isNested) ? undefined : text;
}

/** A list has a line for each item, and the fields of a record share their lines. */
function formatLines(data: unknown): string[] {
  if (Array.isArray(data))
    return data.flatMap((item: unknown) => {
      const text = formatInline(item);
      return text === undefined
        ? formatLines(item).map((line, at) => `${at === 0 ? '-' : ' '} ${line}`)
        : `- ${text}`;
    });
  const lines: string[] = [];
  let room = 0;
  for (const [key, value] of Object.entries(data as object)) {
    const text = formatInline(value);
    if (text === undefined) {
      lines.push(`${key}:`, ...formatLines(value).map((line) => `  ${line}`));
      room = 0;
    } else {
      const field = `${key}: ${text}`;
      lines.push(field.length + 2 <= room ? `${lines.pop()!}, ${field}` : field);
      room = WIDTH - lines.at(-1)!.length;
    }
  }
  return lines;
}

export const formatView = (view: object): string => `${formatLines(JSON.parse(toJson(view))).join('\n')}\n`;

export function formatMoves(moves: readonly string[], isNumbered: boolean): string {
  const cells = moves.map((move, at) => `${isNumbered ? `${String(at + 1).padStart(3)}.` : ' '} ${move}`);
  const width = cells.reduce((widest, { length }) => Math.max(widest, length), 0) + 1;
  const columns = moves.length > MOST_MOVES_IN_ONE_COLUMN ? Math.max(Math.floor(WIDTH / width), 1) : 1;
  const endsRow = (at: number): boolean => (at + 1) % columns === 0 || at + 1 === cells.length;
  return cells.map((cell, at) => (endsRow(at) ? `${cell}\n` : cell.padEnd(width))).join('');
}

const LEAVE = /^(q|quit|exit)$/i;
const RETRY_MILLISECONDS = 20;

const tell = (text: string): void => void process.stderr.write(printable(text));

/** Reads a byte at a time, so that nothing beyond the line is taken from stdin. Returns undefined at its end. */
function readLine(): string | undefined {
  const bytes: number[] = [];
  for (const byte = Buffer.alloc(1); byte[0] !== 0x0a;) {
    try {
      if (readSync(0, byte) === 0) break;
      bytes.push(byte[0]!);
    } catch (error) {
      // Stdin does not block if it is the same terminal as stderr, so the read is tried again.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
  return bytes.length > 0 ? Buffer.from(bytes).toString().trim() : undefined;
}

/** Shows the turn, and asks until the answer is a legal move. */
function ask(game: TurnGame, state: unknown, name: string): { move: unknown } | 'left' | 'ended' {
  const moves = distinct(listLegalTexts(game, state));
  // Moves that are themselves numbers are not numbered, since an answer could then mean two of them.
  const isNumbered = !moves.some((move, at) => /^\d+$/.test(move) && move !== String(at + 1));
  const view = formatView(game.view(state, game.turn(state)!));
  tell(`\n== ${name} to move\n${view}\n${formatMoves(moves, isNumbered)}`);
  for (;;) {
    tell(`Your move${isNumbered ? ', or its number' : ''} (quit saves the game): `);
    const answer = readLine();
    // A terminal has echoed the line's end.
    if (!isatty(0)) tell('\n');
    if (answer === undefined) return 'ended';
    if (LEAVE.test(answer) && !moves.includes(answer)) return 'left';
    const chosen = isNumbered && /^\d+$/.test(answer) ? moves[Number(answer) - 1] : undefined;
    try {
      return { move: readMove(game, state, chosen ?? answer, name) };
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof CodeFault) throw error;
      tell(`${error.reason}\n`);
    }
  }
}

/** A path that no file has yet. It is beside the scenario, so that the saved game finds the same side files. */
function findFreePath(scenario: string): string {
  const { dir, name } = parse(scenario);
  for (let number = 1; ; number++) {
    const path = format({
      dir,
      name: `${name.replace(/-saved(-\d+)?$/, '')}-saved${number > 1 ? `-${number}` : ''}`,
      ext: '.yaml',
    });
    if (!existsSync(path)) return path;
  }
}

/** The person at the terminal. `flags` are those that a saved scenario needs to go on. */
export class Human implements HumanPlayer {
  readonly name = HUMAN;
  hasLeft = false;
  private savedAs: string | undefined;

  constructor(
    private readonly scenario: string,
    private readonly flags: readonly string[] = [],
  ) {}

  policy(game: TurnGame, _setup: unknown, { names, scenarioSoFar }: MatchInfo): Policy {
    const save = (): void => writeText((this.savedAs ??= findFreePath(this.scenario)), scenarioSoFar!());
    return (state) => {
      // Ctrl-C cannot be caught while this thread waits, so the game is saved ahead of it.
      if (isatty(0)) save();
      const answer = ask(game, state, names[game.turn(state)!]!);
      if (typeof answer === 'object') return answer.move;
      this.hasLeft = answer === 'left' || isatty(0);
      if (this.hasLeft) save();
      return undefined;
    };
  }

  finish(): void {
    if (this.savedAs === undefined) return;
    if (this.hasLeft)
      tell(`\nSaved. To go on: ${['sim', 'run', this.savedAs, ...this.flags].map(shellWord).join(' ')}\n`);
    else rmSync(this.savedAs, { force: true });
  }
}
